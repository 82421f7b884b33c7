package chart

import "gonum.org/v1/plot/vg"

// Pin is one marked point, with a text beside it.
type Pin struct {
	Style
	At   Point
	Text string
	Bare bool // it has no marker, and its text is centred on the point unless another text is there
}

func (n Pin) extent(x, y Axis) Extent { return extentOf([]Point{n.At}, x, y) }

func (Pin) depth() depth { return markDepth }

func (n Pin) draw(p painter) {
	switch at, ok := p.Place(n.At); {
	case !ok || !p.Contains(at):
	case n.Bare:
		p.annotate(n.Text, centred, at)
	default:
		p.Fill(p.appendMarker(vg.Path{}, at, markerSize), 1)
		p.annotate(n.Text, beside, at)
	}
}

func (n Pin) swatch() Layer { return Pin{At: Point{0.5, 0.5}, Bare: n.Bare} }

func (n Pin) tabulate(_, _ Axis) []Tabulation {
	return []Tabulation{{Points: []Point{n.At}}}
}
