package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// Laplace is the distribution with density e^(−|x − mean|/scale) / (2·scale).
type Laplace struct{ mean, scale float64 }

// NewLaplace takes the mean and the scale.
func NewLaplace(mean, scale float64) (Laplace, error) {
	return Laplace{mean, scale}, cmp.Or(checkNumber("the mean", mean), checkPositive("the scale", scale))
}

// LogDensity implements [Distribution].
func (d Laplace) LogDensity(x float64) float64 {
	return -math.Ln2 - math.Log(d.scale) - math.Abs(x-d.mean)/d.scale
}

// CDF implements [Distribution].
func (d Laplace) CDF(x float64) float64 { return laplaceAbove((d.mean - x) / d.scale) }

// Survival implements [Distribution].
func (d Laplace) Survival(x float64) float64 { return laplaceAbove((x - d.mean) / d.scale) }

func laplaceAbove(z float64) float64 {
	if z < 0 {
		return 1 - math.Exp(z)/2
	}
	return math.Exp(-z) / 2
}

// Quantile implements [Distribution].
func (d Laplace) Quantile(p float64) (float64, error) {
	return quantileOf(Reals(), p, func() float64 { return d.mean + d.scale*math.Copysign(math.Log(2*min(p, 1-p)), p-0.5) })
}

// Sample implements [Distribution].
func (d Laplace) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is all numbers.
func (Laplace) Support() Domain { return Reals() }

// Moments implements [Distribution].
func (d Laplace) Moments() (mean, sd float64) { return d.mean, math.Sqrt2 * d.scale }
