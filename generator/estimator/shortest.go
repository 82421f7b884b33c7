package estimator

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// Interval is the numbers from Low to High, each end with its standard error.
type Interval struct{ Low, High Estimate }

// ShortestInterval is the shortest interval whose probability is at least level. Under one mode it is the region of
// highest density (Box and Tiao, 1973). On separate values it is the most probable of the shortest, and the lowest of
// those. Otherwise the reason is [NotUnique] if several are as short, as under a flat density.
func ShortestInterval(d Distribution, level float64) (Maybe[Interval], error) {
	if err := checkLevel(level); err != nil {
		return Maybe[Interval]{}, err
	}
	if choice, ok := d.(Choice); ok {
		best, _ := shortestSpan(choice.values, choice.below, level)
		return defined(exactInterval(best.low, best.high)), nil
	}
	if d.Support().Whole {
		choice, err := listCounts(d)
		if err != nil {
			return Maybe[Interval]{}, err
		}
		return ShortestInterval(choice, level)
	}
	// An interval is known by the probability below it.
	ends := func(below float64) (low, high float64) {
		const least = 1e-15                    // the mass may end before the support does
		low, _ = d.Quantile(max(below, least)) // it fails only outside [0, 1]
		high, _ = d.Quantile(min(below+level, 1-least))
		return low, high
	}
	const steps = 64
	step := (1 - level) / steps
	widths := make([]float64, steps+1)
	for i := range widths {
		low, high := ends(float64(i) * step)
		widths[i] = high - low
	}
	best := floats.MinIdx(widths)
	for i, width := range widths {
		if (i < best-2 || i > best+2) && width <= widths[best]*(1+1e-6) {
			return undefined[Interval](NotUnique), nil
		}
	}
	// The width falls while the upper end is the denser. Widths themselves would give only half the digits.
	from, to := float64(max(best-1, 0))*step, float64(min(best+1, steps))*step
	for range 40 {
		if low, high := ends(from/2 + to/2); d.LogDensity(high) > d.LogDensity(low) {
			from = from/2 + to/2
		} else {
			to = from/2 + to/2
		}
	}
	low, high := ends(to)
	switch support, near := d.Support(), 1e-9*(high-low); {
	case from == 0 && low-support.Low < near:
		low = support.Low
	case to == steps*step && support.High-high < near:
		high = support.High
	}
	return defined(exactInterval(low, high)), nil
}

func exactInterval(low, high float64) Interval {
	return Interval{Estimate{Value: low}, Estimate{Value: high}}
}

// span is an interval with its probability.
type span struct{ low, high, mass float64 }

// orBetter prefers the shorter span, then the more probable, and then s. Differences of rounding do not count.
func (s span) orBetter(other span) span {
	const slack = 1e-12
	width, otherWidth := s.high-s.low, other.high-other.low
	if otherWidth < width*(1-slack) || otherWidth <= width*(1+slack) && other.mass > s.mass*(1+slack) {
		return other
	}
	return s
}

// ShortestOfPoints is the shortest interval that holds the share level of the values' weight (Chen and Shao, 1999).
// The arguments are those of [NewChoice]. Where the values are many and distinct they stand for a density, and the widths
// are smoothed before the least is taken, which leaves far less noise.
func ShortestOfPoints(values, weights []float64, level float64) (low, high float64, err error) {
	d, err := NewChoice(values, weights)
	if err := cmp.Or(checkLevel(level), err); err != nil {
		return 0, 0, err
	}
	best, start := shortestSpan(d.values, d.below, level)
	if len(d.values) < 100 || len(d.values) < len(values)/2 || start == 0 {
		return best.low, best.high, nil
	}
	quantile := func(p float64) float64 { return d.values[min(sort.SearchFloat64s(d.below[1:], p), len(d.values)-1)] }
	start = smoothedStart(func(p float64) float64 { return quantile(p+level) - quantile(p) }, start, 1-level)
	// Where the widths jump, as across a gap between two modes, no smooth curve fits them.
	if low, high = quantile(start), quantile(start+level); !(high-low < 1.03*(best.high-best.low)) {
		return best.low, best.high, nil
	}
	return low, high, nil
}

// shortestSpan takes rising values, and the probability below each and then 1. start is that below the span.
func shortestSpan(values, below []float64, level float64) (best span, start float64) {
	best = span{values[0], values[len(values)-1], 1}
	for first, last := 0, 0; first < len(values) && 1-below[first] >= level-1e-12; first++ {
		for last < len(values)-1 && below[last+1]-below[first] < level-1e-12 {
			last++
		}
		if next := best.orBetter(span{values[first], values[last], below[last+1] - below[first]}); next != best {
			best, start = next, below[first]
		}
	}
	return best, start
}

// smoothedStart fits a cubic to the widths of the intervals that start near a probability, and gives the start at
// which that is least. It works in the logit of the start's share of what is left out, where widths bend evenly.
func smoothedStart(width func(start float64) float64, start, leftOut float64) float64 {
	const reach, count = 1.2, 101
	centre := math.Log(start / max(leftOut-start, 1e-9))
	startAt := func(x float64) float64 { return leftOut / (1 + math.Exp(-centre-reach*x)) }
	for range 2 { // the second fit is about the first one's answer, and so is free of the noise of the first guess
		// Legendre's polynomials are orthogonal, so the coefficient of each is a mean.
		var first, second, third float64
		middle := width(startAt(0))
		for i := range count {
			x := float64(2*i+1)/count - 1
			excess := (width(startAt(x)) - middle) / count
			first, second, third = first+3*x*excess, second+2.5*(3*x*x-1)*excess, third+3.5*x*(5*x*x-3)*excess
		}
		linear, square, cube := first-1.5*third, 1.5*second, 2.5*third
		least := -linear / (square + math.Sqrt(square*square-3*linear*cube))
		if !(math.Abs(least) < 1) {
			break
		}
		centre += reach * least
	}
	return startAt(0)
}

// ShortestOfDraws is [ShortestOfPoints] for draws, given chain by chain as for [Diagnose].
// Its errors come from the scatter among parts of the chains (Politis and Romano, 1994).
func ShortestOfDraws(chains [][]float64, level float64) (Interval, error) {
	if !canDiagnose(chains) {
		return Interval{}, errTooFewDraws
	}
	low, high, err := ShortestOfPoints(slices.Concat(chains...), nil, level)
	if err != nil {
		return Interval{}, err
	}
	var lows, highs []float64
	for _, part := range splitChains(splitChains(chains)) {
		partLow, partHigh, _ := ShortestOfPoints(part, nil, level) // the whole has passed the same checks
		lows, highs = append(lows, partLow), append(highs, partHigh)
	}
	// The ends settle more slowly than a mean does: between the square root and the cube root of the number of draws.
	gain := math.Pow(float64(len(lows)), 0.4)
	return Interval{Estimate{low, stat.StdDev(lows, nil) / gain}, Estimate{high, stat.StdDev(highs, nil) / gain}}, nil
}
