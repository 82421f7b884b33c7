package chart

import (
	"gonum.org/v1/plot/vg"
)

// Mark is a marker on a thin stem. With a Y beyond the axis it stands at the edge; with a NaN it is absent.
type Mark struct {
	Style
	At Point
}

func (m Mark) extent(x, y Axis) Extent { return extentOf([]Point{m.At}, x, y) }

func (Mark) depth() depth { return pointDepth }

func (m Mark) draw(p painter) {
	var stem, head vg.Path
	size, dashes := vg.Length(markerSize), []vg.Length(nil)
	if p.look.hollow { // an outline around a solid mark at the same place
		size, dashes = hollowSize, []vg.Length{3, 3}
	}
	if at, ok := p.Place(m.At); ok && p.ContainsX(at.X) {
		at = p.Clamp(at)
		stem = appendLine(nil, []vg.Point{{X: at.X, Y: p.Min.Y}, at})
		head = p.appendMarker(nil, at, size)
	}
	p.Stroke(stem, 1, dashes)
	if p.look.hollow {
		p.Stroke(head, 1.5, nil)
	} else {
		p.Fill(head, 1)
	}
}

func (Mark) swatch() Layer { return Mark{At: Point{0.5, 0.6}} }

func (m Mark) tabulate(_, _ Axis) []Tabulation {
	return []Tabulation{{Points: []Point{m.At}}}
}
