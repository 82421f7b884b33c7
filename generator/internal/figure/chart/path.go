package chart

import "math"

// Path is the line of a point that moves with a parameter. It breaks at a pole and at a jump, as a [Curve] does.
type Path struct {
	Line
	// Reach is where the path is worth showing: all of it, but for its way to a pole.
	Reach Extent
}

// NewPath traces x(t) and y(t) through ts, which rise.
func NewPath(x, y func(t float64) float64, ts []float64) Path {
	points := make([]Point, len(ts))
	for i, t := range ts {
		points[i] = Point{x(t), y(t)}
	}
	all, over := extentOf(points, Axis{}, Axis{}), Axis{Range: Span(ts...)}
	reach := func(f func(float64) float64, whole Range) Range {
		if usual := (Curve{F: f}).extent(over, Axis{}).Y; usual.length() > 0 && whole.length() > 1.5*usual.length() {
			return usual
		}
		return whole
	}
	p := Path{Reach: Extent{reach(x, all.X), reach(y, all.Y)}}
	for i, point := range points {
		if i > 0 && (jumps(x, Point{ts[i-1], points[i-1].X}, Point{ts[i], point.X}, p.Reach.X) ||
			jumps(y, Point{ts[i-1], points[i-1].Y}, Point{ts[i], point.Y}, p.Reach.Y)) {
			p.Points = append(p.Points, gap)
		}
		p.Points = append(p.Points, point)
	}
	return p
}

// jumps reports whether a step of f that can be seen in a range stays so, however often it is halved.
func jumps(f func(float64) float64, from, to Point, within Range) bool {
	const smallJump, halvings = 0.02, 24
	for range halvings {
		if !(math.Abs(to.Y-from.Y) > smallJump*within.length()) {
			return false
		}
		t := from.X/2 + to.X/2
		if middle := (Point{t, f(t)}); math.Abs(middle.Y-from.Y) > math.Abs(to.Y-middle.Y) {
			to = middle
		} else {
			from = middle
		}
	}
	return true
}

func (p Path) extent(x, y Axis) Extent {
	e := p.Line.extent(x, y)
	return Extent{e.X.Intersect(p.Reach.X), e.Y.Intersect(p.Reach.Y)}
}

// tabulate keeps about two hundred of the points, and the breaks.
func (p Path) tabulate(_, _ Axis) []Tabulation {
	var kept []Point
	for i, point := range p.Points {
		if i%max(len(p.Points)/200, 1) == 0 || i == len(p.Points)-1 || math.IsNaN(point.X) {
			kept = append(kept, point)
		}
	}
	return []Tabulation{{Points: kept}}
}
