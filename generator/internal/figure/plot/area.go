package plot

import (
	"cmp"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// The values of measure=.
const (
	bySum      = "sum"
	byIntegral = "integral"
)

// shaded is what shade= is under: the first item of y=, or else the first function, or else the first data.
// It is nil after an error.
func (r *reader) shaded() *series {
	if len(r.series) == 0 || !r.y.hasNumbers() || !r.x.hasNumbers() {
		r.a.Fail(r.a.Node("shade").Offset, "", "shade needs a curve, points or bars over an axis of numbers")
		return nil
	}
	isFunction := func(s *series) bool { return s.nature == shorthandLayer || s.nature == functionLayer }
	s := r.series[max(slices.IndexFunc(r.series, isFunction), 0)]
	switch f := s.function; {
	case f == nil:
	case r.measure == bySum && !f.isMass:
		f.isMass, f.lattice = true, wholeNumbers
	case r.measure == byIntegral:
		f.hasFactorial = false
	}
	return s
}

// shade measures and shades the area under a series.
func (r *reader) shade(s *series, over chart.Range) {
	measure := r.underRows
	if s.function != nil {
		measure = r.underFunction
	}
	r.area, s.shade = measure(s, over)
	r.y.FromZero = true
}

// underFunction sums a mass function and integrates a curve. Where it could be either, it asks.
func (r *reader) underFunction(s *series, over chart.Range) (*estimator.Maybe[float64], chart.Layer) {
	const choice = "add measure=sum for the sum over whole numbers, or measure=integral"
	f, axis, offset := s.function, r.asGiven, r.a.Node("shade").Offset
	summed := bounded(over)
	switch {
	case f.isMass && r.measure == byIntegral:
		r.a.Fail(r.a.Node("measure").Offset, "remove measure=", "a mass function has a sum, and no integral")
	case f.isMass:
	case r.measure == byIntegral, s.form == asLine && !f.hasFactorial:
		return new(f.integral(over, axis)), chart.Band{High: f.at, Over: bounded(over), Focus: f.focus(axis)}
	case s.form == asLine:
		r.a.Fail(offset, choice, "x enters a factorial, so the area may be a sum or an integral")
	case f.sumsToOne(axis):
		summed = summed.Intersect(axis)
	case f.isDistribution(axis):
		summed.Min = max(summed.Min, axis.Min)
	case s.form == asPoints || f.lattice.step == 0 || f.isDensity(axis):
		r.a.Fail(offset, choice, "this is no mass function, so the area of its %s may be a sum or an integral", s.form)
	case math.Ceil(over.Min) < axis.Min || math.Floor(over.Max) > axis.Max:
		r.a.Fail(offset, "narrow shade, or add measure=sum to count beyond the axis too",
			"shade goes beyond the bars, and the function may not be meant there")
	}
	if r.a.Failed() {
		return nil, nil
	}
	first, last := f.lattice.within(summed)
	return new(f.sum(first, last)), s.stripe(f.lattice.at(first), f.lattice.at(last))
}

// underRows sums probabilities, and otherwise measures the bars or the line as they are drawn.
func (r *reader) underRows(s *series, over chart.Range) (*estimator.Maybe[float64], chart.Layer) {
	sums := r.measure == bySum || r.measure == "" && s.form != asLine && s.isDistribution()
	if !sums && s.form != asBars {
		line := byX(slices.Clone(s.drawn))
		shading := chart.Band{High: interpolated(line), Over: over.Intersect(chart.Span(xsOf(line)...))}
		return &estimator.Maybe[float64]{Value: areaUnder(s.points(), over)}, shading
	}
	inside := slices.DeleteFunc(s.points(), func(p chart.Point) bool { return p.X < over.Min || p.X > over.Max })
	area, span := &estimator.Maybe[float64]{Value: total(inside)}, chart.Span(xsOf(inside)...)
	if !sums {
		area.Value *= s.spacing()
	}
	return area, s.stripe(span.Min, span.Max)
}

// stripe shades the bars or the points from the first to the last.
func (s *series) stripe(first, last float64) chart.Layer {
	half := s.spacing() / 2
	return chart.Stripe{Over: chart.Range{Min: first - half, Max: last + half}}
}

// endOfShade reads a number, which may be infinite.
func endOfShade(a *bind.Arguments, n syntax.Node, what string) float64 {
	switch typed.Keyword(n.Text) {
	case "-inf":
		return math.Inf(-1)
	case "inf", "+inf":
		return math.Inf(1)
	}
	return bind.Number(a, n, what)
}

// bounded puts an end that no figure reaches in the place of an infinite one.
func bounded(r chart.Range) chart.Range {
	const far = 1e300
	if math.IsInf(r.Min, -1) {
		r.Min = min(-far, r.Max)
	}
	if math.IsInf(r.Max, 1) {
		r.Max = max(far, r.Min)
	}
	return r
}

// isDistribution reports whether the rows are probabilities, which add up without the width of their bars.
func (s *series) isDistribution() bool {
	tolerance, points := 1e-9, s.points()
	if s.form == asBars {
		tolerance = min(0.005*float64(len(points)), 0.025) // a printed table is rounded, perhaps to two places
	}
	return math.Abs(total(points)-1) < tolerance && !slices.ContainsFunc(points, func(p chart.Point) bool {
		return p.Y < 0
	})
}

func total(points []chart.Point) (sum float64) {
	for _, p := range points {
		sum += p.Y
	}
	return sum
}

// areaUnder is that of the line through the points.
func areaUnder(points []chart.Point, over chart.Range) (area float64) {
	for i := 1; i < len(points); i++ {
		if from, to := max(points[i-1].X, over.Min), min(points[i].X, over.Max); from < to {
			area += (to - from) * between(points[i-1], points[i], from/2+to/2)
		}
	}
	return area
}

// interpolated is the line through the points.
func interpolated(points []chart.Point) func(float64) float64 {
	return func(x float64) float64 {
		i, found := slices.BinarySearchFunc(points, x, func(p chart.Point, x float64) int { return cmp.Compare(p.X, x) })
		switch {
		case found:
			return points[i].Y
		case i == 0 || i == len(points):
			return math.NaN()
		}
		return between(points[i-1], points[i], x)
	}
}

func between(left, right chart.Point, x float64) float64 {
	return chart.Range{Min: left.Y, Max: right.Y}.At((x - left.X) / (right.X - left.X))
}
