package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// Integers gives the same probability to each whole number of a range.
type Integers struct{ low, high float64 }

// NewIntegers takes whole ends, low ≤ high, of at most 10¹⁵ in size. Both belong to the range.
func NewIntegers(low, high float64) (Integers, error) {
	if low != math.Trunc(low) || high != math.Trunc(high) || low > high {
		return Integers{}, errorf(ErrDomain, "the bounds are %g and %g, but must be whole and in order", low, high)
	}
	return Integers{low, high}, cmp.Or(
		checkRange("the lower bound", low, -maxCount, maxCount), checkRange("the upper bound", high, -maxCount, maxCount))
}

func (d Integers) count() float64 { return d.high - d.low + 1 }

// LogDensity is the log of the probability of k.
func (d Integers) LogDensity(k float64) float64 {
	if !d.Support().Contains(k) {
		return outside(k)
	}
	return -math.Log(d.count())
}

// CDF implements [Distribution].
func (d Integers) CDF(x float64) float64 { return min(max((math.Floor(x)-d.low+1)/d.count(), 0), 1) }

// Survival implements [Distribution].
func (d Integers) Survival(x float64) float64 {
	return min(max((d.high-math.Floor(x))/d.count(), 0), 1)
}

// Quantile implements [Distribution].
func (d Integers) Quantile(p float64) (float64, error) {
	return quantileOf(d.Support(), p, func() float64 {
		return leastWhole(d.low+math.Floor(p*d.count()), func(k float64) bool { return reaches(d, k, p) })
	})
}

// Sample implements [Distribution].
func (d Integers) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is the range.
func (d Integers) Support() Domain { return Domain{Low: d.low, High: d.high, Whole: true} }

// Moments implements [Distribution].
func (d Integers) Moments() (mean, sd float64) {
	return d.low/2 + d.high/2, math.Sqrt((d.count()*d.count() - 1) / 12)
}
