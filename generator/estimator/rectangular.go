package estimator

import (
	"math"
	"math/rand/v2"
)

// Rectangular is the uniform distribution on any interval. [Uniform] is the prior on a chance.
type Rectangular struct{ low, high float64 }

// NewRectangular takes finite ends, low < high.
func NewRectangular(low, high float64) (Rectangular, error) {
	if low < high && isFinite(high-low) {
		return Rectangular{low, high}, nil
	}
	return Rectangular{}, errorf(ErrDomain, "the bounds are %g and %g, but must rise and be finite", low, high)
}

// LogDensity implements [Distribution].
func (d Rectangular) LogDensity(x float64) float64 {
	if !d.Support().Contains(x) {
		return outside(x)
	}
	return -math.Log(d.high - d.low)
}

// CDF implements [Distribution].
func (d Rectangular) CDF(x float64) float64 { return min(max((x-d.low)/(d.high-d.low), 0), 1) }

// Survival implements [Distribution].
func (d Rectangular) Survival(x float64) float64 { return min(max((d.high-x)/(d.high-d.low), 0), 1) }

// Quantile implements [Distribution].
func (d Rectangular) Quantile(p float64) (float64, error) {
	return quantileOf(d.Support(), p, func() float64 { return d.low + p*(d.high-d.low) })
}

// Sample implements [Distribution].
func (d Rectangular) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is the interval.
func (d Rectangular) Support() Domain { return Domain{Low: d.low, High: d.high} }

// Moments implements [Distribution].
func (d Rectangular) Moments() (mean, sd float64) {
	return d.low/2 + d.high/2, (d.high - d.low) / math.Sqrt(12)
}
