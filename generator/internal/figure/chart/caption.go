package chart

import "gonum.org/v1/plot/vg"

// Caption is a text centred on a point. It moves only to keep clear of another.
type Caption struct {
	Style
	At   Point
	Text string
}

// Extent implements [Layer].
func (c Caption) Extent(x, y Axis) Extent { return extentOf([]Point{c.At}, x, y) }

// Depth implements [Layer].
func (Caption) Depth() Depth { return MarkDepth }

// Draw implements [Layer].
func (c Caption) Draw(p Painter) {
	if at, ok := p.Place(c.At); ok {
		p.annotate(c.Text, centred, []vg.Point{at})
	}
}

// Swatch draws nothing.
func (c Caption) Swatch() Layer { return Caption{Style: c.Style} }

// Tabulate implements [Layer].
func (c Caption) Tabulate(_, _ Axis) []Tabulation {
	return []Tabulation{{Points: []Point{c.At}}}
}
