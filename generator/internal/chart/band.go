package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Band shades between two functions.
type Band struct {
	Style
	Low, High func(x float64) float64 // a nil Low is 0
	Over      Range
	Focus     []Range
	Opacity   float64 // 0 for the usual
}

// Extent holds both edges.
func (b Band) Extent(x, y Axis) Extent {
	x.Range = Range{max(x.Min, b.Over.Min), min(x.Max, b.Over.Max)}
	if x.Min > x.Max {
		return Extent{Span(), Span()}
	}
	low := y.span(0)
	if b.Low != nil {
		low = Curve{F: b.Low}.Extent(x, y).Y
	}
	return Extent{Span(), low.Union(Curve{F: b.High}.Extent(x, y).Y)}
}

// Depth implements [Layer].
func (Band) Depth() Depth { return AreaDepth }

// Draw implements [Layer].
func (b Band) Draw(p Painter) {
	xs := slices.DeleteFunc(p.grid(append([]Range{b.Over}, b.Focus...)...), func(x float64) bool {
		return !(b.Over.Min <= x && x <= b.Over.Max)
	})
	edge := func(f func(float64) float64) []vg.Point {
		line := make([]vg.Point, len(xs))
		for i, x := range xs {
			point := Point{X: x}
			if f != nil {
				if point.Y = f(x); math.IsNaN(p.y.share(point.Y)) {
					point.Y = 0
				}
			}
			at, _ := p.Place(point)
			line[i] = p.Clamp(at)
		}
		return simplify(line)
	}
	low := edge(b.Low)
	slices.Reverse(low)
	path := appendLine(nil, append(edge(b.High), low...))
	if len(path) > 0 {
		path.Close()
	}
	p.Fill(path, cmp.Or(b.Opacity, 0.16))
}

// Swatch implements [Layer].
func (b Band) Swatch() Layer {
	return Band{Style: b.Style, High: func(float64) float64 { return 1 }, Over: Range{0, 1}, Opacity: b.Opacity}
}
