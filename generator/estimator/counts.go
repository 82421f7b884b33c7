package estimator

import (
	"cmp"
	"math"
)

// Counts and shapes stay where float64 still tells n from n+1,
// and far enough from zero that their ratios cannot overflow.
const (
	maxCount = 1e15
	minShape = 1e-100
)

// Counts are the outcomes of Bernoulli trials. The zero value is no trials.
type Counts struct{ s, f float64 }

// NewCounts takes counts from 0 to 10¹⁵. They need not be whole: expected and weighted counts are not.
func NewCounts(successes, failures float64) (Counts, error) {
	if err := cmp.Or(checkCount("successes", successes), checkCount("failures", failures)); err != nil {
		return Counts{}, err
	}
	return Counts{successes, failures}, nil
}

func checkCount(name string, count float64) error {
	if count > 0 {
		return checkRange(name, count, minShape, maxCount)
	}
	return checkRange(name, count, 0, maxCount)
}

// Successes is the number of successes, s.
func (c Counts) Successes() float64 { return c.s }

// Failures is the number of failures, f.
func (c Counts) Failures() float64 { return c.f }

// Trials is n = s + f.
func (c Counts) Trials() float64 { return c.s + c.f }

// MLE is the maximum-likelihood estimate s/n. With no trials the reason is [NoData].
func (c Counts) MLE() Maybe[float64] {
	if c.Trials() == 0 {
		return undefined[float64](NoData)
	}
	return defined(c.s / c.Trials())
}

// LogLikelihood is s·log θ + f·log(1−θ), with no binomial coefficient and with 0·log 0 = 0.
// It is −∞ outside [0, 1].
func (c Counts) LogLikelihood(theta float64) float64 {
	if theta < 0 || theta > 1 {
		return math.Inf(-1)
	}
	return chanceOf(theta).logPowers(c.s, c.f)
}

// PeakLogLikelihood is the log-likelihood at the MLE. With no trials the reason is [NoData].
func (c Counts) PeakLogLikelihood() Maybe[float64] {
	if c.Trials() == 0 {
		return undefined[float64](NoData)
	}
	return defined(chanceOfOdds(c.s, c.f).logPowers(c.s, c.f))
}

// logBinomial is the log probability of s successes in n trials.
func (c Counts) logBinomial(at chance) float64 {
	if c.s == 0 || c.f == 0 {
		return at.logPowers(c.s, c.f)
	}
	return logKernel(c.s, c.f, at) + math.Log(1/c.s+1/c.f)
}
