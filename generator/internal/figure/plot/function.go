package plot

import (
	"math"
	"slices"

	"urok/generator/internal/calc/expression"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// function is an expression in x.
type function struct {
	at   func(x float64) float64
	root *expression.Expr
	// lattice is where it is drawn and summed, if it is discrete. A mass function has its own, and is 0 elsewhere.
	lattice      lattice
	hasFactorial bool
	isMass       bool
	cost         int // in operations, of one value
}

// lattice is the numbers origin + k·step, for whole k. The zero lattice has none.
type lattice struct{ origin, step float64 }

var wholeNumbers = lattice{0, 1}

func (l lattice) whole() bool {
	return l.step == math.Trunc(l.step) && l.step > 0 && l.origin == math.Trunc(l.origin)
}

func (l lattice) at(k float64) float64 {
	if l.whole() {
		return l.origin + k*l.step
	}
	return l.origin + k/(1/l.step) // 3/10 is nearer to 0.3 than 3×0.1 is
}

// within is the first and the last k in a range. An end that rounding has moved off its point still counts.
func (l lattice) within(r chart.Range) (first, last float64) {
	const slack = 1e-9
	return math.Ceil((r.Min-l.origin)/l.step - slack), math.Floor((r.Max-l.origin)/l.step + slack)
}

func newFunction(o operand) *function {
	root := o.bound.Root
	f := &function{at: func(x float64) float64 { return o.bound.At(x) }, root: root, cost: o.bound.Cost}
	// What does not depend on x has been computed, so a call that is left has x in it.
	f.hasFactorial = root.Any(func(n *expression.Expr) bool { return n.Calls("factorial") })
	f.lattice.origin, f.lattice.step, f.isMass = atomsOf(root)
	return f
}

// focus is the ranges between the landmarks in a range.
func (f *function) focus(r chart.Range) (ranges []chart.Range) {
	marks := landmarksIn(f.root, r.Min, r.Max)
	for i := 1; i < len(marks); i++ {
		if marks[i] >= r.Min && marks[i-1] <= r.Max {
			ranges = append(ranges, chart.Range{Min: marks[i-1], Max: marks[i]})
		}
	}
	return ranges
}

// sample settles the form of a function, and finds its points unless it is a curve. Points and bars stand at
// the whole numbers if the axis has a fair number of them, or if the function is a distribution over those it has.
func (s *series) sample(x *axis) {
	const fewest, steps = 4, 20
	f := s.function
	if !f.isMass && f.looksLikeMass(x.domain()) {
		f.isMass, f.lattice = true, wholeNumbers
	}
	switch first, last := wholeNumbers.within(x.domain()); {
	case f.isMass:
		if s.form == asAuto {
			s.form = asBars
		}
	case s.form == asAuto || s.form == asLine:
		s.form, s.focus = asLine, f.focus(x.domain())
		return
	case last-first+1 >= fewest && !x.Log && finite(last-first), f.isDistribution(x.domain()):
		f.lattice = wholeNumbers
	default:
		s.drawn = chart.Sample(f.at, evenly(x, steps))
	}
	if s.drawn == nil {
		s.drawn = chart.Sample(f.at, f.places(x.domain(), s.form))
	}
	s.points = func() []chart.Point { return s.drawn }
}

// looksLikeMass finds a mass function that names no distribution. Either it is 0 or undefined beside each whole number
// where it has a value, as with choose(10, x) or x == 1, or x enters a factorial and its values could be probabilities.
func (f *function) looksLikeMass(r chart.Range) bool {
	const most = 200
	vanishes := func(x float64) bool { return !(math.Abs(f.at(x)) > 0) }
	first, last := wholeNumbers.within(r)
	step := math.Ceil((last - first + 1) / most)
	sum, found, isolated, positive := 0.0, false, true, true
	for i := 0.0; i < most && first+i*step <= last; i++ {
		if k := first + i*step; !vanishes(k) {
			sum, found, positive = sum+f.at(k)*step, true, positive && f.at(k) > 0
			beside := 1e-8 * max(math.Abs(k), 1)
			isolated = isolated && vanishes(k-beside) && vanishes(k+beside) && vanishes(k+0.5)
		}
	}
	return found && (isolated || f.hasFactorial && positive && sum < 1+1e-9)
}

// places are the points of the lattice in a range or, of too many, some that show the shape.
func (f *function) places(r chart.Range, drawnAs form) []float64 {
	const all, perRange = 5000, 200
	first, last := f.lattice.within(r)
	var ks []float64
	spread := func(from, to float64, most float64) {
		from, to = max(from, first), min(to, last)
		steps := min(to-from, most)
		for i := 0.0; i <= steps; i++ {
			ks = append(ks, math.Round(chart.Range{Min: from, Max: to}.At(i/max(steps, 1))))
		}
	}
	switch {
	case last-first <= all && (f.isMass || drawnAs == asBars || last-first <= 1000):
		spread(first, last, all)
	case !f.isMass && drawnAs == asPoints:
		spread(first, last, 20)
	default:
		spread(first, last, 5*perRange)
		for _, part := range f.focus(r) {
			from, to := f.lattice.within(part)
			spread(from-1, to+1, perRange)
		}
	}
	slices.Sort(ks)
	places := make([]float64, 0, len(ks))
	for _, k := range slices.Compact(ks) {
		places = append(places, f.lattice.at(k))
	}
	return places
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// evenly cuts an axis into equal steps, at numbers short enough to be the same on every processor.
func evenly(axis *axis, steps int) []float64 {
	r, xs := axis.domain(), make([]float64, steps+1)
	for i := range xs {
		share := float64(i) / float64(steps)
		x := r.At(share)
		if axis.Log {
			x = math.Exp(chart.Range{Min: math.Log(r.Min), Max: math.Log(r.Max)}.At(share))
		} else if math.Abs(x) < 1e-13*(r.Max/2-r.Min/2) {
			x = 0
		}
		xs[i] = result.Shortened(x)
	}
	return xs
}
