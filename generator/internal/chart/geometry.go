package chart

import (
	"cmp"
	"math"
	"slices"
)

// Bounds returns the ranges of the points' finite coordinates.
func Bounds(points []Point) (xs, ys Range) {
	xs, ys = Span(), Span()
	for _, p := range points {
		xs, ys = xs.Union(Span(p.X)), ys.Union(Span(p.Y))
	}
	return xs, ys
}

// Ellipse is the outline at a Mahalanobis distance from the centre, for a 2×2 covariance.
func Ellipse(centre Point, cov [][]float64, radius float64) []Point {
	const steps = 120
	a := math.Sqrt(cov[0][0])
	b := cov[0][1] / a
	c := math.Sqrt(max(cov[1][1]-b*b, 0))
	outline := make([]Point, steps+1)
	for i := range outline {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / steps)
		outline[i] = Point{centre.X + radius*a*cos, centre.Y + radius*(b*cos+c*sin)}
	}
	return outline
}

// Survey finds the heights at which to show a function over an axis. They reach its peaks, even one too narrow
// for a grid, for which it returns a focus; towards a pole they stop where most of the curve is in view.
func Survey(f func(float64) float64, over Axis, log bool) (heights Range, focus []Range) {
	const steps = 400
	x := over.scale()
	height := func(share float64) float64 {
		y := f(x.value(share))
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
		return Span(), nil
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
	return heights, focus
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
