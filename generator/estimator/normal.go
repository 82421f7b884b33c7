package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"
)

// Normal is the normal distribution of one number. [Gaussian] is that of several.
type Normal struct{ mean, sd float64 }

// NewNormal takes the mean and the standard deviation.
func NewNormal(mean, sd float64) (Normal, error) {
	return Normal{mean, sd}, cmp.Or(checkNumber("the mean", mean), checkPositive("the standard deviation", sd))
}

// LogDensity is −z²/2 − log(sd·√2π), where z = (x − mean)/sd.
func (d Normal) LogDensity(x float64) float64 {
	z := (x - d.mean) / d.sd
	return -z*z/2 - math.Log(d.sd) - logTwoPi/2
}

// CDF implements [Distribution].
func (d Normal) CDF(x float64) float64 { return math.Erfc((d.mean-x)/d.sd/math.Sqrt2) / 2 }

// Survival implements [Distribution].
func (d Normal) Survival(x float64) float64 { return math.Erfc((x-d.mean)/d.sd/math.Sqrt2) / 2 }

// Quantile implements [Distribution].
func (d Normal) Quantile(p float64) (float64, error) {
	return quantileOf(Reals(), p, func() float64 { return d.mean + d.sd*mathext.NormalQuantile(p) })
}

// Sample implements [Distribution].
func (d Normal) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is all numbers.
func (Normal) Support() Domain { return Reals() }

// Moments implements [Distribution].
func (d Normal) Moments() (mean, sd float64) { return d.mean, d.sd }

// LogNormal is the distribution of a number whose logarithm is normal.
type LogNormal struct{ log Normal }

// NewLogNormal takes the mean and the standard deviation of the logarithm.
func NewLogNormal(mu, sigma float64) (LogNormal, error) {
	log, err := NewNormal(mu, sigma)
	return LogNormal{log}, err
}

// LogDensity implements [Distribution].
func (d LogNormal) LogDensity(x float64) float64 {
	if !(x > 0) {
		return outside(x)
	}
	logX := math.Log(x)
	return d.log.LogDensity(logX) - logX
}

// CDF implements [Distribution].
func (d LogNormal) CDF(x float64) float64 { return d.log.CDF(math.Log(max(x, 0))) }

// Survival implements [Distribution].
func (d LogNormal) Survival(x float64) float64 { return d.log.Survival(math.Log(max(x, 0))) }

// Quantile implements [Distribution].
func (d LogNormal) Quantile(p float64) (float64, error) {
	logX, err := d.log.Quantile(p)
	return math.Exp(logX), err
}

// Sample implements [Distribution].
func (d LogNormal) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is from 0 up.
func (LogNormal) Support() Domain { return Positives() }

// Moments implements [Distribution].
func (d LogNormal) Moments() (mean, sd float64) {
	variance := d.log.sd * d.log.sd
	mean = math.Exp(d.log.mean + variance/2)
	return mean, mean * math.Sqrt(math.Expm1(variance))
}

// HalfNormal is the distribution of the absolute value of a normal number with mean 0.
type HalfNormal struct{ whole Normal }

// NewHalfNormal takes the standard deviation of that normal number.
func NewHalfNormal(sd float64) (HalfNormal, error) {
	whole, err := NewNormal(0, sd)
	return HalfNormal{whole}, err
}

// LogDensity implements [Distribution].
func (d HalfNormal) LogDensity(x float64) float64 {
	if !(x >= 0) {
		return outside(x)
	}
	return math.Ln2 + d.whole.LogDensity(x)
}

// CDF implements [Distribution].
func (d HalfNormal) CDF(x float64) float64 { return math.Erf(max(x, 0) / d.whole.sd / math.Sqrt2) }

// Survival implements [Distribution].
func (d HalfNormal) Survival(x float64) float64 { return 2 * d.whole.Survival(max(x, 0)) }

// Quantile implements [Distribution].
func (d HalfNormal) Quantile(p float64) (float64, error) {
	return quantileOf(Positives(), p, func() float64 {
		if p < 0.5 {
			return d.whole.sd * math.Sqrt2 * math.Erfinv(p)
		}
		return -d.whole.sd * mathext.NormalQuantile((1-p)/2)
	})
}

// Sample implements [Distribution].
func (d HalfNormal) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is from 0 up.
func (HalfNormal) Support() Domain { return Positives() }

// Moments implements [Distribution].
func (d HalfNormal) Moments() (mean, sd float64) {
	return d.whole.sd * math.Sqrt(2/math.Pi), d.whole.sd * math.Sqrt(1-2/math.Pi)
}
