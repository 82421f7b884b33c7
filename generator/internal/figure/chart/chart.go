// Package chart draws figures with gonum/plot as compact SVG, in one visual language: each role has a fixed
// colour, dash and marker. In a page, colours come from the theme's CSS; a standalone file has plain ones.
//
// A [Panel] is a pair of axes with its layers. A [Layer] is one thing drawn on them, and has a file of its own.
// A [Frame] is a figure's panels at one value of a sweep.
//
// Every panel has the same small width, so that two sit side by side on a desktop and one fills a phone.
// No input makes a panel fail: what is undefined or outside the axes is left out.
package chart

import (
	"fmt"
	"html"
	"math"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"urok/generator/internal/base/locale"
)

// Point is a place in the data's coordinates.
type Point struct{ X, Y float64 }

// Zip pairs xs with ys.
func Zip(xs, ys []float64) []Point {
	points := make([]Point, len(xs))
	for i := range points {
		points[i] = Point{xs[i], ys[i]}
	}
	return points
}

// Panel is one pair of axes and what is drawn on them.
type Panel struct {
	// Description is the text alternative.
	Description string
	// The label of Y stands level above the panel, since Chinese does not read well on its side.
	X, Y    Axis
	Aspect  Aspect
	Bare    bool // it has no axes and no grid, only the axes' labels if they have any
	Diagram bool // its coordinates are lengths on the canvas, and stand for no numbers
	Layers  []Layer
	Typeset Typeset
	// Reserve is the widest label that a script may later put on Y.
	Reserve string
}

// Typeset has the labels that hold formulas. Any other label is words alone.
type Typeset map[string]RichText

// Text is a label as it is drawn.
func (t Typeset) Text(label string) RichText {
	if text, ok := t[label]; ok {
		return text
	}
	return Plain(label)
}

// ShareAxes fits the panels to their layers, and gives the same panel of every frame the same ranges.
func ShareAxes(frames []Frame) {
	var x, y []Range
	for _, frame := range frames {
		for i, p := range frame.Panels {
			p = p.fitted()
			if i == len(x) {
				x, y = append(x, p.X.Range), append(y, p.Y.Range)
			}
			x[i], y[i] = x[i].Union(p.X.Range), y[i].Union(p.Y.Range)
		}
	}
	for _, frame := range frames {
		for i := range frame.Panels {
			frame.Panels[i].X.Range, frame.Panels[i].Y.Range = x[i], y[i]
		}
	}
}

// SVG draws the panel for a page. Its data-area is the box of the axes: left, top, width and height.
func (p Panel) SVG(loc *locale.Locale) string {
	c := &canvas{}
	box := p.draw(c, loc)
	area := fmt.Sprintf("%s %s %s %s", unit(box.Min.X), unit(c.height-box.Max.Y), unit(box.Size().X), unit(box.Size().Y))
	const svg = `<svg class="panel" viewBox="0 0 %d %s" role="img" aria-label="%s" data-area="%s" font-size="%g">%s</svg>`
	return fmt.Sprintf(svg, panelWidth, unit(c.height), escape(p.Description), area, fontSize, c)
}

// draw gives the canvas its height, and returns the box of the axes.
func (p Panel) draw(c *canvas, loc *locale.Locale) vg.Rectangle {
	l := p.layout(loc)
	c.height = l.height
	l.writeLabels(c)

	// gonum sees only the unit square, since it panics on extreme ranges, and no text, since it measures Han as nothing.
	g := plot.New()
	g.BackgroundColor = nil
	g.HideY()
	g.X.Min, g.X.Max, g.Y.Min, g.Y.Max = 0, 1, 0, 1
	g.X.Padding, g.Y.Padding = 0, 0
	var marks plot.ConstantTicks
	for _, at := range l.xTicks.at {
		marks = append(marks, plot.Tick{Value: at})
	}
	g.X.Tick.Marker, g.X.Tick.Length = marks, 2*tickLength // a tick without a label is drawn at half its length
	g.X.LineStyle = draw.LineStyle{Color: &ink{role: label}, Width: 1}
	g.X.Tick.LineStyle = draw.LineStyle{Color: &ink{role: label, part: "ticks"}, Width: 1}
	if p.Bare {
		g.HideX()
	}
	texts := &overlay{typeset: p.Typeset}
	g.Add(plotter{l.yTicks.at, p.Layers, painter{x: l.x, y: l.y, loc: loc, overlay: texts}})
	box := draw.Canvas{Canvas: c, Rectangle: l.box}
	g.Draw(draw.Crop(box, 0, 0, l.box.Min.Y-g.DataCanvas(box).Min.Y, 0))

	margin := vg.Point{X: min(panelWidth-1-l.box.Max.X, rightMargin), Y: lineHeight / 2}
	texts.draw(c, vg.Rectangle{Min: l.box.Min, Max: l.box.Max.Add(margin)})
	return l.box
}

func (l layout) writeLabels(c *canvas) {
	across, up := &ink{role: label, part: "x"}, &ink{role: label, part: "y"}
	area := draw.Canvas{Rectangle: l.box}
	for i, lines := range l.xTicks.labels {
		if at := (vg.Point{X: area.X(l.xTicks.at[i]), Y: l.box.Min.Y - tickLength - 0.5}); l.xTicks.slanted {
			c.writeSlanted(across, lines[0], at.Sub(vg.Point{Y: 5}))
		} else {
			c.write(across, lines, at, astride)
		}
	}
	for i, lines := range l.yTicks.labels {
		top := area.Y(l.yTicks.at[i]) + lineHeight*vg.Length(len(lines))/2
		c.write(up, lines, vg.Point{X: l.box.Min.X - gutterGap, Y: top}, toLeft)
	}
	if l.yTitle != nil {
		left := min(l.box.Min.X-gutterGap-max(l.yTicks.width(), minGutter), panelWidth-widest(l.yTitle))
		if l.y.Names != nil {
			left = 0
		}
		c.write(&ink{role: Data}, l.yTitle, vg.Point{X: max(left, 1), Y: l.height}, toRight)
	}
	if l.xTitle != nil {
		middle := min(area.Center().X, panelWidth-widest(l.xTitle)/2)
		c.write(&ink{role: Data}, l.xTitle,
			vg.Point{X: middle, Y: (lineHeight*vg.Length(len(l.xTitle)) + l.xTitleHeight()) / 2}, astride)
	}
}

// plotter draws the grid and the layers.
type plotter struct {
	grid    []float64
	layers  []Layer
	painter painter
}

func (p plotter) Plot(c draw.Canvas, _ *plot.Plot) {
	rules := draw.LineStyle{Color: &ink{role: grid, part: "grid"}, Width: 1}
	for _, at := range p.grid {
		c.StrokeLine2(rules, c.Min.X, c.Y(at), c.Max.X, c.Y(at))
	}
	p.painter.Canvas = c
	for _, layer := range backToFront(p.layers) {
		layer.draw(p.painter.with(layer.Styled()))
	}
}

func finite(x float64) bool {
	return !math.IsNaN(x) && !math.IsInf(x, 0)
}

// escape makes an author's text safe in XML, which has no way to write most control characters.
func escape(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r < ' ' || r == 0xfffe || r == 0xffff {
			return ' '
		}
		return r
	}, text))
}
