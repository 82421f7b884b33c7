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
	Corners   []float64 // the x at which an edge bends sharply
	Opacity   float64   // 0 for the usual
}

// extent holds both edges.
func (b Band) extent(x, y Axis) Extent {
	x.Range = x.Intersect(b.Over)
	if x.Min > x.Max {
		return Extent{x.span(b.Corners...), Span()}
	}
	if b.Low == nil {
		b.Low = func(float64) float64 { return 0 }
	}
	heights := Curve{F: b.Low, Focus: b.Focus}.extent(x, y).Y.Union(Curve{F: b.High, Focus: b.Focus}.extent(x, y).Y)
	for _, corner := range b.Corners {
		if x.Min <= corner && corner <= x.Max {
			heights = heights.Union(y.span(b.Low(corner), b.High(corner)))
		}
	}
	return Extent{x.span(b.Corners...), heights}
}

func (Band) depth() depth { return areaDepth }

func (b Band) draw(p painter) {
	_, focus := Curve{F: b.High, Focus: b.Focus}.survey(p.x, p.y.Log)
	xs := append(p.grid(append(focus, b.Over)...), b.Corners...)
	slices.Sort(xs)
	xs = slices.DeleteFunc(xs, func(x float64) bool {
		return !(b.Over.Min <= x && x <= b.Over.Max)
	})
	low, high := make([]vg.Point, len(xs)), make([]vg.Point, len(xs))
	for i, x := range xs {
		bottom, top := 0.0, b.High(x)
		if b.Low != nil {
			bottom = b.Low(x)
		}
		// Where an edge is undefined, there is nothing between the two.
		switch {
		case math.IsNaN(bottom) && math.IsNaN(top):
			bottom, top = 0, 0
		case math.IsNaN(bottom):
			bottom = top
		case math.IsNaN(top):
			top = bottom
		}
		low[i], high[i] = p.nearest(x, bottom), p.nearest(x, top)
	}
	low, high = simplify(envelope(low)), simplify(envelope(high))
	slices.Reverse(low)
	p.Fill(appendRing(nil, append(high, low...)), cmp.Or(b.Opacity, areaOpacity))
}

func (b Band) swatch() Layer {
	return Band{High: func(float64) float64 { return 1 }, Over: Range{0, 1}, Opacity: b.Opacity}
}

// tabulate gives both edges or, of the area under a curve, its two ends.
func (b Band) tabulate(x, _ Axis) []Tabulation {
	xs := x.places(b.Over, b.Focus)
	if len(b.Corners) > 0 {
		xs = slices.Compact(slices.Sorted(slices.Values(b.Corners)))
	}
	if b.Low != nil {
		return []Tabulation{{Name: ".low", Points: Sample(b.Low, xs)}, {Name: ".high", Points: Sample(b.High, xs)}}
	}
	if len(xs) > 2 {
		xs = []float64{xs[0], xs[len(xs)-1]}
	}
	return []Tabulation{{Points: Sample(b.High, xs)}}
}
