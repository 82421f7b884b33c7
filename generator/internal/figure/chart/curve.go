package chart

import (
	"cmp"
	"math"
	"slices"
)

// Curve is the graph of a function. It breaks at a pole, at a jump and where F is NaN.
type Curve struct {
	Style
	F     func(x float64) float64
	Focus []Range // where F has detail that may be too narrow for an even grid
}

// extent reaches the peaks of the curve, but does not follow it to a pole.
func (c Curve) extent(x, y Axis) Extent {
	heights, _ := c.survey(x.scale(), y.Log)
	return Extent{Span(), heights}
}

func (Curve) depth() depth { return lineDepth }

func (c Curve) draw(p painter) {
	_, focus := c.survey(p.x, p.y.Log)
	Line{Points: p.sample(c.F, p.grid(focus...))}.draw(p)
}

func (Curve) swatch() Layer { return Line{}.swatch() }

// grid is where to evaluate a function: evenly along the axis, and again within each range of focus.
func (p painter) grid(focus ...Range) []float64 {
	const gridSamples = 240
	var xs []float64
	for i := range gridSamples + 1 {
		share := float64(i) / gridSamples
		xs = append(xs, p.x.value(share))
		for _, r := range focus {
			if x := r.At(share); i%3 == 0 && 0 <= p.x.share(x) && p.x.share(x) <= 1 {
				xs = append(xs, x)
			}
		}
	}
	slices.Sort(xs)
	return slices.Compact(xs)
}

// sample evaluates f on a grid, and halves each step over which it jumps. A jump that stays however
// short the step is a pole or a discontinuity, and breaks the curve.
func (p painter) sample(f func(float64) float64, xs []float64) (points []Point) {
	const smallJump, halvings, budgetPerStep = 0.04, 24, 250
	height := func(point Point) float64 { return min(max(p.y.share(point.Y), -smallJump), 1+smallJump) }
	var budget int
	var refine func(from, to Point, depth int)
	refine = func(from, to Point, depth int) {
		a, b := height(from), height(to)
		switch {
		case math.Abs(a-b) <= smallJump, math.IsNaN(a) && math.IsNaN(b), budget == 0:
		case depth == halvings:
			points = append(points, Point{from.X, math.NaN()})
		default:
			budget--
			x := from.X/2 + to.X/2
			middle := Point{x, f(x)}
			refine(from, middle, depth+1)
			points = append(points, middle)
			refine(middle, to, depth+1)
		}
	}
	for i, x := range xs {
		next := Point{x, f(x)}
		if i > 0 {
			budget = budgetPerStep
			refine(points[len(points)-1], next, 0)
		}
		points = append(points, next)
	}
	return points
}

// survey finds the heights at which to show the curve over an axis. They reach its peaks, even one too narrow
// for a grid, which it adds to the focus; towards a pole they stop where most of the curve is in view.
func (c Curve) survey(x scale, log bool) (heights Range, focus []Range) {
	const steps = 400
	height := func(share float64) float64 {
		y := c.F(x.value(share))
		if log && y <= 0 {
			return math.NaN()
		}
		return y
	}
	var samples []Point
	var ys []float64
	for i := range steps + 1 {
		share := float64(i) / steps
		if y := height(share); finite(y) {
			samples, ys = append(samples, Point{share, y}), append(ys, y)
		}
	}
	if len(ys) == 0 {
		return Span(), c.Focus
	}
	for _, r := range c.Focus {
		if share := x.share(r.At(0.5)); 0 <= share && share <= 1 && finite(height(share)) {
			samples = append(samples, Point{share, height(share)})
		}
	}
	slices.Sort(ys)
	usual := Range{ys[len(ys)/16], ys[len(ys)-1-len(ys)/16]}
	heights = usual
	for _, sign := range []float64{-1, 1} {
		start := slices.MaxFunc(samples, func(a, b Point) int { return cmp.Compare(sign*a.Y, sign*b.Y) })
		upwards := func(share float64) float64 { return sign * height(share) }
		top := climb(upwards, Point{start.X, sign * start.Y}, 1.0/steps)
		y := sign * top.Y
		if isPole(upwards, top) { // show a little more than the usual, but no more than the grid has met
			room := usual.Pad(0.4)
			y = min(max(start.Y, room.Min), room.Max)
		}
		if !log || y > 0 {
			heights = heights.Union(Span(y))
		}
		focus = append(focus, Span(x.value(top.X-1.0/steps), x.value(top.X+1.0/steps)))
	}
	return heights, append(focus, c.Focus...)
}

// climb follows f uphill from a point of [0, 1], in ever shorter steps.
func climb(f func(float64) float64, top Point, step float64) Point {
	for ; step > 1e-12; step /= 2 {
		centre := top.X
		for _, offset := range []float64{-1, -0.5, 0.5, 1} {
			at := min(max(centre+offset*step, 0), 1)
			if y := f(at); y > top.Y {
				top = Point{at, y}
			}
		}
	}
	return top
}

// isPole tells a pole from a peak: just beside its top a peak is level, while a pole has already fallen far.
func isPole(f func(float64) float64, top Point) bool {
	fall := func(distance float64) float64 {
		least := math.Inf(1)
		for _, at := range []float64{top.X - distance, top.X + distance} {
			if drop := top.Y - f(at); 0 <= at && at <= 1 && drop < least {
				least = drop
			}
		}
		return least
	}
	return !finite(top.Y) || fall(1e-9) > 0.03*max(math.Abs(top.Y), fall(1e-3))
}

func (c Curve) tabulate(x, _ Axis) []Tabulation {
	return []Tabulation{{Points: Sample(c.F, x.places(x.Range, c.Focus))}}
}
