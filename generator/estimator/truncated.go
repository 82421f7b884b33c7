package estimator

import (
	"context"
	"math"
	"math/rand/v2"
)

// Truncated is a distribution given that its value lies in an interval.
type Truncated struct {
	whole   Distribution
	support Domain
	mass    float64
}

// NewTruncated takes the ends of the interval, which count, and may be infinite.
// The interval must have a probability that does not underflow.
func NewTruncated(d Distribution, low, high float64) (Truncated, error) {
	if d == nil {
		return Truncated{}, errorf(ErrSize, "there is no distribution to truncate")
	}
	support := d.Support()
	if support.Whole {
		low, high = math.Ceil(low), math.Floor(high)
	}
	support.Low, support.High = max(support.Low, low), min(support.High, high)
	t := Truncated{whole: d, support: support}
	if t.mass = t.between(t.justBelow(), support.High); !(t.mass > 1e-300) {
		return Truncated{}, errorf(ErrDomain, "the distribution has no probability from %g to %g", low, high)
	}
	return t, nil
}

// justBelow is the greatest x whose CDF is 0.
func (t Truncated) justBelow() float64 {
	if t.support.Whole {
		return t.support.Low - 1
	}
	return t.support.Low
}

// between is the probability, before truncation, of a value above from and at most to.
// It subtracts in the tail that keeps the digits.
func (t Truncated) between(from, to float64) float64 {
	if below := t.whole.CDF(from); below < 0.5 {
		return t.whole.CDF(to) - below
	}
	return t.whole.Survival(from) - t.whole.Survival(to)
}

func (t Truncated) clamp(x float64) float64 { return min(max(x, t.justBelow()), t.support.High) }

// LogDensity implements [Distribution].
func (t Truncated) LogDensity(x float64) float64 {
	if !t.support.Contains(x) {
		return outside(x)
	}
	return t.whole.LogDensity(x) - math.Log(t.mass)
}

// CDF implements [Distribution].
func (t Truncated) CDF(x float64) float64 { return t.between(t.justBelow(), t.clamp(x)) / t.mass }

// Survival implements [Distribution].
func (t Truncated) Survival(x float64) float64 { return t.between(t.clamp(x), t.support.High) / t.mass }

// Quantile implements [Distribution].
func (t Truncated) Quantile(p float64) (float64, error) {
	return quantileOf(t.support, p, func() float64 {
		// A probability next to 1 has lost its digits, so far in the upper tail this is only a guess.
		guess, _ := t.whole.Quantile(min(t.whole.CDF(t.justBelow())+p*t.mass, 1-1e-15))
		return solveQuantile(t, p, min(max(guess, t.support.Low), t.support.High))
	})
}

// Sample implements [Distribution].
func (t Truncated) Sample(rng *rand.Rand) float64 { return sampleByInversion(t, rng) }

// Support is the part of the interval that the distribution has.
func (t Truncated) Support() Domain { return t.support }

// Moments implements [Distribution], by quadrature or by a sum. They are NaN if that would take over 10⁷ terms.
func (t Truncated) Moments() (mean, sd float64) {
	if t.support.Whole {
		if choice, err := listCounts(t); err == nil {
			return choice.Moments()
		}
		return math.NaN(), math.NaN()
	}
	median, _ := t.Quantile(0.5)
	integrated, err := Quadrature(context.Background(), Target{
		Domains: []Domain{t.support}, Guesses: [][]float64{{median}},
		LogDensity: func(x, _ []float64) float64 { return t.LogDensity(x[0]) },
	})
	if err != nil {
		return math.NaN(), math.NaN()
	}
	return integrated.Marginals[0].Moments()
}
