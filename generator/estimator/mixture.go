package estimator

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Mixture is the distribution of a draw from one of several distributions, chosen at random.
// A posterior predictive distribution is one: its parts are the likelihood at points of the posterior.
type Mixture struct {
	parts   []Distribution
	weights []float64
	support Domain
}

// NewMixture takes a weight of 0 or more for each part. They need not sum to 1.
// The parts must be all on whole numbers, or none.
func NewMixture(parts []Distribution, weights []float64) (Mixture, error) {
	if len(parts) == 0 || len(parts) != len(weights) || slices.Contains(parts, nil) {
		return Mixture{}, errorf(ErrSize, "a mixture needs parts, and a weight for each")
	}
	total := floats.Sum(weights)
	if checkPositive("", total) != nil || slices.Min(weights) < 0 {
		return Mixture{}, errorf(ErrDomain, "the weights must be 0 or more, with a positive sum")
	}
	m := Mixture{slices.Clone(parts), floats.ScaleTo(make([]float64, len(weights)), 1/total, weights), parts[0].Support()}
	for _, part := range parts {
		support := part.Support()
		if support.Whole != m.support.Whole {
			return Mixture{}, errorf(ErrDomain, "some parts are on whole numbers, and some are not")
		}
		m.support.Low, m.support.High = min(m.support.Low, support.Low), max(m.support.High, support.High)
	}
	return m, nil
}

func (m Mixture) average(of func(Distribution) float64) (sum float64) {
	for i, part := range m.parts {
		if m.weights[i] > 0 {
			sum += m.weights[i] * of(part)
		}
	}
	return sum
}

// LogDensity implements [Distribution].
func (m Mixture) LogDensity(x float64) float64 {
	density := m.average(func(d Distribution) float64 { return math.Exp(d.LogDensity(x)) })
	if density > 1e-290 && isFinite(density) {
		return math.Log(density)
	}
	logs := make([]float64, len(m.parts))
	for i, part := range m.parts {
		logs[i] = math.Log(m.weights[i]) + part.LogDensity(x)
	}
	return floats.LogSumExp(logs)
}

// CDF implements [Distribution].
func (m Mixture) CDF(x float64) float64 {
	return m.average(func(d Distribution) float64 { return d.CDF(x) })
}

// Survival implements [Distribution].
func (m Mixture) Survival(x float64) float64 {
	return m.average(func(d Distribution) float64 { return d.Survival(x) })
}

// Quantile implements [Distribution], to about ten digits of the probability.
func (m Mixture) Quantile(p float64) (float64, error) {
	return quantileOf(m.support, p, func() float64 {
		guess, _ := m.parts[floats.MaxIdx(m.weights)].Quantile(p)
		return solveQuantile(m, p, guess)
	})
}

// solveQuantile goes from a guess by Newton's steps, and bisects when one leaves the bracket.
func solveQuantile(d Distribution, p, x float64) float64 {
	support := d.Support()
	if support.Whole {
		return leastWhole(x, func(k float64) bool { return reaches(d, k, p) })
	}
	low, high := max(support.Low, -math.MaxFloat64), min(support.High, math.MaxFloat64)
	for range 200 {
		var excess float64
		if p < 0.5 {
			excess = d.CDF(x) - p
		} else {
			excess = (1 - p) - d.Survival(x)
		}
		if math.Abs(excess) <= 1e-10*min(p, 1-p) {
			break
		}
		if excess < 0 {
			low = x
		} else {
			high = x
		}
		at := x
		if x -= excess / math.Exp(d.LogDensity(at)); !(x > low && x < high) {
			// The bracket can span hundreds of orders of magnitude.
			if x = math.Sinh(math.Asinh(low)/2 + math.Asinh(high)/2); !(x > low && x < high) {
				return at
			}
		}
	}
	return x
}

// Sample implements [Distribution].
func (m Mixture) Sample(rng *rand.Rand) float64 { return sampleByInversion(m, rng) }

// Support spans those of the parts.
func (m Mixture) Support() Domain { return m.support }

// Moments implements [Distribution].
func (m Mixture) Moments() (mean, sd float64) {
	mean = m.average(func(d Distribution) float64 {
		partMean, _ := d.Moments()
		return partMean
	})
	return mean, math.Sqrt(m.average(func(d Distribution) float64 {
		partMean, partSD := d.Moments()
		return partSD*partSD + (partMean-mean)*(partMean-mean)
	}))
}
