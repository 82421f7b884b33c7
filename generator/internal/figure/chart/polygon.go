package chart

import (
	"cmp"

	"gonum.org/v1/plot/vg"
)

// Polygon is a filled shape with a thin outline. Shapes that lie one within another get darker inwards.
type Polygon struct {
	Style
	Rings   [][]Point // a hole winds the other way
	Opacity float64   // 0 for the usual
}

// Extent implements [Layer].
func (g Polygon) Extent(x, y Axis) Extent {
	e := Extent{Span(), Span()}
	for _, ring := range g.Rings {
		e = e.Union(extentOf(ring, x, y))
	}
	return e
}

// Depth implements [Layer].
func (Polygon) Depth() Depth { return AreaDepth }

// Draw implements [Layer].
func (g Polygon) Draw(p Painter) {
	p.Fill(p.polygon(g.Rings), cmp.Or(g.Opacity, areaOpacity))
	var outline vg.Path
	for _, ring := range g.Rings {
		if len(ring) > 0 {
			outline = append(outline, p.Polyline(append(ring[:len(ring):len(ring)], ring[0]))...)
		}
	}
	p.Stroke(outline, thinWidth, nil)
}

// Swatch implements [Layer].
func (g Polygon) Swatch() Layer {
	return Polygon{g.Style, [][]Point{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}}, g.Opacity}
}

// Tabulate implements [Layer].
func (g Polygon) Tabulate(_, _ Axis) []Tabulation {
	var outline []Point
	for _, ring := range g.Rings {
		outline = append(append(outline, ring...), gap)
	}
	return []Tabulation{{Points: outline}}
}
