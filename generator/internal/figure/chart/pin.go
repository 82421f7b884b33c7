package chart

import "gonum.org/v1/plot/vg"

// Pin is one marked point, with a text beside it.
type Pin struct {
	Style
	At   Point
	Text string
	Bare bool // it has no marker, and its text is centred on the point unless another text is there
}

// Extent implements [Layer].
func (n Pin) Extent(x, y Axis) Extent { return extentOf([]Point{n.At}, x, y) }

// Depth implements [Layer].
func (Pin) Depth() Depth { return MarkDepth }

// Draw implements [Layer].
func (n Pin) Draw(p Painter) {
	switch at, ok := p.Place(n.At); {
	case !ok || !p.Contains(at):
	case n.Bare:
		p.annotate(n.Text, centred, []vg.Point{at})
	default:
		p.Fill(p.appendMarker(vg.Path{}, at, markerSize), 1)
		p.Annotate(n.Text, at)
	}
}

// Swatch implements [Layer].
func (n Pin) Swatch() Layer { return Pin{Style: n.Style, At: Point{0.5, 0.5}, Bare: n.Bare} }

// Tabulate implements [Layer].
func (n Pin) Tabulate(_, _ Axis) []Tabulation {
	return []Tabulation{{Points: []Point{n.At}}}
}
