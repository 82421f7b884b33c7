package chart

import "slices"

// Intervals are points with a whisker each: error bars, or on their side a forest plot.
type Intervals struct {
	Style
	Points     []Point
	Ranges     []Range // of each whisker, in y or, if Horizontal, in x
	Inner      []Range // of a thicker part of each; nil for none
	Horizontal bool
}

// Extent holds the whiskers.
func (v Intervals) Extent(x, y Axis) Extent {
	return extentOf(v.Points, x, y).Union(extentOf(v.whiskers(v.Ranges), x, y))
}

// Depth implements [Layer].
func (Intervals) Depth() Depth { return PointDepth }

// Draw implements [Layer].
func (v Intervals) Draw(p Painter) {
	const thickWidth = 4
	p.Stroke(p.Polyline(v.whiskers(v.Ranges)), mediumWidth, nil)
	if v.Inner == nil {
		Dots{Points: v.Points}.Draw(p)
		return
	}
	p.Stroke(p.Polyline(v.whiskers(v.Inner)), thickWidth, nil)
	for _, point := range v.Points {
		Pin{At: point}.Draw(p)
	}
}

// whiskers is a line that breaks after each.
func (v Intervals) whiskers(ranges []Range) []Point {
	line := make([]Point, 0, 3*len(ranges))
	for i, r := range ranges {
		if at := v.Points[i]; v.Horizontal {
			line = append(line, Point{r.Min, at.Y}, Point{r.Max, at.Y}, gap)
		} else {
			line = append(line, Point{at.X, r.Min}, Point{at.X, r.Max}, gap)
		}
	}
	return line
}

// Swatch implements [Layer].
func (v Intervals) Swatch() Layer {
	v.Points, v.Ranges = []Point{{0.5, 0.5}}, []Range{{0, 1}}
	if v.Inner != nil {
		v.Inner = []Range{{0.22, 0.78}}
	}
	return v
}

// Tabulate implements [Layer].
func (v Intervals) Tabulate(_, _ Axis) []Tabulation {
	series := []Tabulation{{Points: v.Points}}
	addEnds := func(name string, ranges []Range) {
		low, high := Tabulation{Name: name + ".low"}, Tabulation{Name: name + ".high"}
		for whisker := range slices.Chunk(v.whiskers(ranges), 3) {
			low.Points, high.Points = append(low.Points, whisker[0]), append(high.Points, whisker[1])
		}
		if ranges != nil {
			series = append(series, low, high)
		}
	}
	addEnds("", v.Ranges)
	addEnds(".inner", v.Inner)
	return series
}
