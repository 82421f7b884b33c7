package chart

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"

	plotfont "gonum.org/v1/plot/font"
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

// No chart transforms, or has an image, and text goes through write.
func (*canvas) Rotate(float64)                             {}
func (*canvas) Translate(vg.Point)                         {}
func (*canvas) Scale(_, _ float64)                         {}
func (*canvas) Push()                                      {}
func (*canvas) Pop()                                       {}
func (*canvas) DrawImage(vg.Rectangle, image.Image)        {}
func (*canvas) FillString(plotfont.Face, vg.Point, string) {}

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
	const longest = 5000
	scripted := c.pen.part != "" && c.pen.width != curveWidth // map.js redraws the paths of a mark by their order
	if c.pen.key != "" && !c.standalone && !scripted && c.pen.width <= curveWidth && len(path) < longest {
		c.add(`class="reach" fill="none"`, path) // a line alone is too thin to point at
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
			fmt.Fprintf(b, "M%s %sa%[3]s %[3]s 0 1 0 %[4]s 0a%[3]s %[3]s 0 1 0-%[4]s 0", decimal(toX-r), decimal(toY),
				decimal(r), decimal(2*r))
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

// alignment is the side of its place on which a text lies.
type alignment int

const (
	toLeft alignment = iota - 1
	astride
	toRight
)

// write sets lines of text downwards from a point. The browser aligns them, in whatever font the reader has.
func (c *canvas) write(i *ink, lines []RichText, top vg.Point, align alignment) {
	g := c.group(i)
	g.textAttributes = fmt.Sprintf(` fill="%s" text-anchor="%s"`, c.colour(i),
		[]string{"end", "middle", "start"}[align-toLeft])
	for n, line := range lines {
		fmt.Fprintf(&g.text, `<text x="%s" y="%s">%s</text>`, unit(top.X),
			unit(c.height-top.Y+ascent+vg.Length(n)*lineHeight), line.svg(c.standalone))
	}
}

// writeSlanted sets a line that rises at 45° to end at a point.
func (c *canvas) writeSlanted(i *ink, line RichText, end vg.Point) {
	c.write(i, nil, end, toLeft)
	fmt.Fprintf(&c.group(i).text, `<text transform="translate(%s %s) rotate(-45)" dy="0.35em">%s</text>`, unit(end.X),
		unit(c.height-end.Y), line.svg(c.standalone))
}

// clear paints a box in the colour of the paper, behind the text of an ink.
func (c *canvas) clear(i *ink, box vg.Rectangle) {
	paint := `style="fill:var(--bg)"`
	if c.standalone {
		paint = `fill="#ffffff"`
	}
	fmt.Fprintf(&c.group(i).text, `<rect x="%s" y="%s" width="%s" height="%s" rx="3" %s/>`,
		unit(box.Min.X), unit(c.height-box.Max.Y), unit(box.Size().X), unit(box.Size().Y), paint)
}

// halo sets the text of an ink off from the lines behind it. A file gets none, since programs that do not know
// paint-order would draw it over the letters.
func (c *canvas) halo(i *ink) {
	if !c.standalone {
		c.group(i).textAttributes += ` style="paint-order:stroke;stroke:var(--bg);stroke-width:0.35em;stroke-linejoin:round"`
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
	if tenths < 0 {
		return "-" + decimal(-tenths)
	}
	whole := strconv.Itoa(tenths / 10)
	if tenths%10 == 0 {
		return whole
	}
	return whole + "." + strconv.Itoa(tenths%10)
}

func unit(x vg.Length) string {
	return decimal(tenths(x))
}
