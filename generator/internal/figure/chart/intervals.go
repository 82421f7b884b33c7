package chart

import "slices"

// Intervals are points with a whisker each: error bars, or on their side a forest plot.
type Intervals struct {
	Style
	Points     []Point
	Ranges     []Range // of each whisker, in y or, if Horizontal, in x
	Horizontal bool
}

// extent holds the whiskers.
func (v Intervals) extent(x, y Axis) Extent {
	return extentOf(v.Points, x, y).Union(extentOf(v.whiskers(), x, y))
}

func (Intervals) depth() depth { return pointDepth }

func (v Intervals) draw(p painter) {
	whiskers := v.whiskers()
	for i, end := range whiskers { // an end below 0 is beyond the edge of a logarithmic axis
		if p.x.Log {
			whiskers[i].X = max(end.X, 0)
		}
		if p.y.Log {
			whiskers[i].Y = max(end.Y, 0)
		}
	}
	p.Stroke(p.Polyline(whiskers), mediumWidth, nil)
	Dots{Points: v.Points}.draw(p)
}

// whiskers is a line that breaks after each.
func (v Intervals) whiskers() []Point {
	line := make([]Point, 0, 3*len(v.Ranges))
	for i, r := range v.Ranges {
		if at := v.Points[i]; v.Horizontal {
			line = append(line, Point{r.Min, at.Y}, Point{r.Max, at.Y}, gap)
		} else {
			line = append(line, Point{at.X, r.Min}, Point{at.X, r.Max}, gap)
		}
	}
	return line
}

func (v Intervals) swatch() Layer {
	return Intervals{Points: []Point{{0.5, 0.5}}, Ranges: []Range{{0, 1}}, Horizontal: v.Horizontal}
}

func (v Intervals) tabulate(_, _ Axis) []Tabulation {
	if v.Ranges == nil {
		return []Tabulation{{Points: v.Points}}
	}
	var lows, highs []Point
	for whisker := range slices.Chunk(v.whiskers(), 3) {
		lows, highs = append(lows, whisker[0]), append(highs, whisker[1])
	}
	return []Tabulation{{Points: v.Points}, {Name: ".low", Points: lows}, {Name: ".high", Points: highs}}
}
