// Package chart draws figures with gonum/plot as compact SVG, in one visual language: each role has a fixed
// colour, dash and marker. In a page, colours come from the theme's CSS; a standalone file has plain ones.
//
// A [Panel] is a pair of axes with its layers. A [Layer] is one thing drawn on them, and has a file of its own.
// A [Frame] is a figure's panels at one value of a sweep.
//
// Every panel has the same small size, so that two sit side by side on a desktop and one fills a phone.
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

	"urok/generator/internal/locale"
)

// A panel's size and margins, in SVG units.
const (
	panelWidth  = 340
	panelHeight = 226
	rightMargin = 10
	minGutter   = 28 // for the labels of the vertical axis, so that stacked panels line up
	tickLength  = 4
)

// Point is a place in the data's coordinates.
type Point struct{ X, Y float64 }

// Panel is one pair of axes and what is drawn on them.
type Panel struct {
	// Description is the text alternative.
	Description string
	// The label of Y stands level above the panel, since Chinese does not read well on its side.
	X, Y   Axis
	Layers []Layer
	// Reserve is the widest label that a script may later put on Y.
	Reserve string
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
	c := &canvas{height: panelHeight}
	area := p.draw(c, loc)
	return fmt.Sprintf(`<svg class="panel" viewBox="0 0 %d %d" role="img" aria-label="%s" data-area="%s %s %s %s" font-size="%g">%s</svg>`,
		panelWidth, panelHeight, escape(p.Description),
		unit(area.Min.X), unit(panelHeight-area.Max.Y), unit(area.Size().X), unit(area.Size().Y), fontSize, c)
}

func (p Panel) draw(c *canvas, loc *locale.Locale) (area vg.Rectangle) {
	p = p.fitted()
	x, y := p.X.scale(), p.Y.scale()
	yTicks := y.ticks(loc, 130, func(string) vg.Length { return lineHeight })
	gutter := vg.Length(0)
	for _, tick := range yTicks {
		gutter = max(gutter, textWidth(tick.Label))
	}
	left := max(gutter+1, minGutter, textWidth(p.Reserve))
	length := panelWidth - rightMargin - left - 20
	xTicks := x.ticks(loc, length, textWidth)
	if len(xTicks) > 0 { // gonum makes room for the last label only
		left = max(left, textWidth(xTicks[0].Label)/2-vg.Length(xTicks[0].Value)*length)
	}

	// gonum sees only the unit square: scale has done the logarithms and the extreme ranges, on which it panics.
	g := plot.New()
	g.BackgroundColor = nil
	g.X.Min, g.X.Max, g.Y.Min, g.Y.Max = 0, 1, 0, 1
	g.X.Padding, g.Y.Padding = 0, 5 // a mark on the edge stays clear of the labels
	g.X.Tick.Marker, g.Y.Tick.Marker = plot.ConstantTicks(xTicks), plot.ConstantTicks(yTicks)
	g.X.Tick.Label = c.textStyle(&ink{role: label, part: "x"}, draw.XCenter, draw.YTop)
	g.Y.Tick.Label = c.textStyle(&ink{role: label, part: "y"}, draw.XRight, draw.YCenter)
	g.X.LineStyle = draw.LineStyle{Color: &ink{role: label}, Width: 1}
	g.X.Tick.LineStyle, g.X.Tick.Length = draw.LineStyle{Color: &ink{role: label, part: "ticks"}, Width: 1}, tickLength
	g.Y.Width, g.Y.Tick.Length = 0, 0
	g.X.Label.Text = wrap(p.X.Label, panelWidth-2*left)
	g.X.Label.TextStyle = c.textStyle(&ink{role: Data}, draw.XCenter, draw.YBottom)
	g.Add(plotter{p.Layers, x, y, yTicks})

	whole := draw.NewCanvas(c, panelWidth, panelHeight)
	title := wrap(p.Y.Label, panelWidth-rightMargin)
	titleStyle := c.textStyle(&ink{role: Data}, draw.XLeft, draw.YTop)
	whole.FillText(titleStyle, vg.Point{X: 1, Y: panelHeight}, title)
	top := lineHeight/2 + 2
	if title != "" {
		top += titleStyle.Height(title)
	}
	inner := draw.Crop(whole, left-gutter, -rightMargin, 0, -top)
	g.Draw(inner)
	return g.DataCanvas(inner).Rectangle
}

// plotter draws the grid and the layers, once gonum has placed the axes.
type plotter struct {
	layers []Layer
	x, y   scale
	grid   []plot.Tick
}

func (p plotter) Plot(c draw.Canvas, _ *plot.Plot) {
	var rules vg.Path
	for _, tick := range p.grid {
		rules.Move(vg.Point{X: c.Min.X, Y: c.Y(tick.Value)})
		rules.Line(vg.Point{X: c.Max.X, Y: c.Y(tick.Value)})
	}
	c.SetLineStyle(draw.LineStyle{Color: &ink{role: grid, part: "grid"}, Width: 1})
	c.Stroke(rules)
	for _, layer := range backToFront(p.layers) {
		layer.Draw(newPainter(c, p.x, p.y, layer.Styled()))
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
