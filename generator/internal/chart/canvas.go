package chart

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// canvas is a vg.Canvas that writes SVG. gonum's own hard-codes colours, and has no place for data-k.
type canvas struct {
	height     vg.Length
	standalone bool // plain colours, and none of the hooks for CSS and scripts

	pen    pen
	groups []*group
}

type pen struct {
	tint
	width  vg.Length
	dashes []vg.Length
}

// group is all that is drawn with one ink. Neighbouring paths that look alike are one element.
type group struct {
	ink            *ink
	paths          []*element
	text           strings.Builder
	textAttributes string
}

type element struct {
	attributes string
	data       strings.Builder
}

func (c *canvas) SetLineWidth(w vg.Length)                    { c.pen.width = w }
func (c *canvas) SetLineDash(dashes []vg.Length, _ vg.Length) { c.pen.dashes = dashes }

func (c *canvas) SetColor(colour color.Color) {
	switch colour := colour.(type) {
	case *ink:
		c.pen.tint = tint{colour, 1}
	case tint:
		c.pen.tint = colour
	}
}

// No chart transforms, or has an image, and text comes through the canvas's own handler.
func (*canvas) Rotate(float64)                         {}
func (*canvas) Translate(vg.Point)                     {}
func (*canvas) Scale(_, _ float64)                     {}
func (*canvas) Push()                                  {}
func (*canvas) Pop()                                   {}
func (*canvas) DrawImage(vg.Rectangle, image.Image)    {}
func (*canvas) FillString(font.Face, vg.Point, string) {}

func (c *canvas) Stroke(path vg.Path) {
	if c.pen.width <= 0 {
		return
	}
	attributes := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%g"`, c.colour(c.pen.ink), c.pen.width)
	if len(c.pen.dashes) > 0 {
		attributes += ` stroke-dasharray="` + strings.Trim(fmt.Sprint(c.pen.dashes), "[]") + `"`
	}
	if c.pen.opacity < 1 {
		attributes += fmt.Sprintf(` stroke-opacity="%g"`, c.pen.opacity)
	}
	if c.pen.width > 1 {
		attributes += ` stroke-linecap="round" stroke-linejoin="round"`
	}
	c.add(attributes, path)
	if c.pen.width == curveWidth && c.pen.key != "" && !c.standalone {
		c.add(`class="reach" fill="none"`, path) // a curve alone is too thin to point at
	}
}

func (c *canvas) Fill(path vg.Path) {
	attributes := `fill="` + c.colour(c.pen.ink) + `"`
	if c.pen.opacity < 1 {
		attributes += fmt.Sprintf(` fill-opacity="%g"`, c.pen.opacity)
	}
	c.add(attributes, path)
}

func (c *canvas) colour(i *ink) string {
	if c.standalone {
		return looks[i.role].colour
	}
	return "currentColor"
}

func (c *canvas) group(i *ink) *group {
	for _, g := range c.groups {
		if g.ink == i {
			return g
		}
	}
	c.groups = append(c.groups, &group{ink: i})
	return c.groups[len(c.groups)-1]
}

func (c *canvas) add(attributes string, path vg.Path) {
	if len(path) == 0 && (c.pen.part == "" || c.standalone) {
		return
	}
	g := c.group(c.pen.ink)
	if len(g.paths) == 0 || g.paths[len(g.paths)-1].attributes != attributes {
		g.paths = append(g.paths, &element{attributes: attributes})
	}
	c.writePath(&g.paths[len(g.paths)-1].data, path)
}

// writePath writes steps between rounded points, which are shorter than the points and add no error.
func (c *canvas) writePath(b *strings.Builder, path vg.Path) {
	var x, y int
	for _, step := range path {
		toX, toY := tenths(step.Pos.X), tenths(c.height-step.Pos.Y)
		switch {
		case step.Type == vg.MoveComp:
			b.WriteString("M" + decimal(toX) + " " + decimal(toY))
		case step.Type == vg.CloseComp:
			b.WriteByte('z')
		case step.Type == vg.ArcComp: // always a whole circle
			r := tenths(step.Radius)
			fmt.Fprintf(b, "M%s %sa%[3]s %[3]s 0 1 0 %[4]s 0a%[3]s %[3]s 0 1 0-%[4]s 0", decimal(toX-r), decimal(toY), decimal(r), decimal(2*r))
		case toY == y:
			b.WriteString("h" + decimal(toX-x))
		case toX == x:
			b.WriteString("v" + decimal(toY-y))
		default:
			b.WriteString("l" + decimal(toX-x) + " " + decimal(toY-y))
		}
		x, y = toX, toY
	}
}

// String is the SVG of all that was drawn.
func (c *canvas) String() string {
	var b strings.Builder
	for _, g := range c.groups {
		b.WriteString("<g")
		if !c.standalone {
			fmt.Fprintf(&b, ` class="ink-%s"`, g.ink.role)
			if g.ink.key != "" {
				fmt.Fprintf(&b, ` data-k="%s"`, escape(g.ink.key))
			}
			if g.ink.part != "" {
				fmt.Fprintf(&b, ` data-part="%s"`, g.ink.part)
			}
		}
		b.WriteString(g.textAttributes + ">")
		for _, p := range g.paths {
			fmt.Fprintf(&b, `<path %s d="%s"/>`, p.attributes, p.data.String())
		}
		b.WriteString(g.text.String() + "</g>")
		if c.standalone {
			b.WriteByte('\n')
		}
	}
	return b.String()
}

// Round data often land exactly on a tie of rounding, where the last bit, which differs between processors,
// would decide. The nudge moves the tie to where data do not land.
const nudge = 0.000137

// tenths rounds a coordinate.
func tenths(x vg.Length) int {
	return int(math.Floor(float64(x)*10 + 0.5 + nudge))
}

func decimal(tenths int) string {
	return strconv.FormatFloat(float64(tenths)/10, 'f', -1, 64)
}

func unit(x vg.Length) string {
	return decimal(tenths(x))
}
