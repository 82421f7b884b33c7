package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// Weibull is the distribution of a lifetime that exceeds x with the probability exp(−(x/scale)ˢʰᵃᵖᵉ).
type Weibull struct{ shape, scale float64 }

// NewWeibull takes a shape from 10⁻¹⁰⁰ to 10¹⁵, and the scale.
func NewWeibull(shape, scale float64) (Weibull, error) {
	return Weibull{shape, scale}, cmp.Or(checkRange("the shape", shape, minShape, maxCount),
		checkPositive("the scale", scale))
}

// logHazard is the log of the cumulative hazard, (x/scale)ˢʰᵃᵖᵉ.
func (d Weibull) logHazard(x float64) float64 { return d.shape * logRatio(max(x, 0), d.scale) }

// logRatio is log(a/b), also where a/b is next to 1 or overflows.
func logRatio(a, b float64) float64 {
	if a > b/2 && a/2 < b {
		return math.Log1p((a - b) / b)
	}
	return math.Log(a) - math.Log(b)
}

// LogDensity implements [Distribution]. At 0 it is +∞ for a shape below 1.
func (d Weibull) LogDensity(x float64) float64 {
	switch {
	case !Positives().Contains(x):
		return outside(x)
	case x == 0 && d.shape == 1:
		return -math.Log(d.scale)
	case x == 0:
		return (d.shape - 1) * math.Inf(-1)
	}
	logHazard := d.logHazard(x)
	return math.Log(d.shape) - math.Log(x) + logHazard - math.Exp(logHazard)
}

// CDF implements [Distribution].
func (d Weibull) CDF(x float64) float64 { return -math.Expm1(-math.Exp(d.logHazard(x))) }

// Survival implements [Distribution].
func (d Weibull) Survival(x float64) float64 { return math.Exp(-math.Exp(d.logHazard(x))) }

// Quantile implements [Distribution].
func (d Weibull) Quantile(p float64) (float64, error) {
	return quantileOf(Positives(), p, func() float64 { return d.scale * math.Pow(-math.Log1p(-p), 1/d.shape) })
}

// Sample implements [Distribution].
func (d Weibull) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is from 0 up.
func (Weibull) Support() Domain { return Positives() }

// Moments implements [Distribution].
func (d Weibull) Moments() (mean, sd float64) {
	h := 1 / d.shape
	first := logGamma(1 + h)
	excess := logGamma(1+2*h) - 2*first
	if h < 1e-4 { // the log-gammas would cancel; these are the first terms of their difference, with ζ(2) and ζ(3)
		excess = h * h * (math.Pi*math.Pi/6 - 2*1.2020569031595942*h)
	}
	mean = d.scale * math.Exp(first)
	return mean, mean * math.Sqrt(math.Expm1(excess))
}

// Pareto is the distribution of a number that exceeds x, from low up, with the probability (low/x)ˢʰᵃᵖᵉ.
type Pareto struct{ low, shape float64 }

// NewPareto takes the least value, which is positive, and a shape from 10⁻¹⁰⁰ to 10¹⁵.
func NewPareto(low, shape float64) (Pareto, error) {
	return Pareto{low, shape}, cmp.Or(checkPositive("the least value", low),
		checkRange("the shape", shape, minShape, maxCount))
}

func (d Pareto) logSurvival(x float64) float64 { return -d.shape * logRatio(max(x, d.low), d.low) }

// LogDensity implements [Distribution].
func (d Pareto) LogDensity(x float64) float64 {
	if !d.Support().Contains(x) {
		return outside(x)
	}
	return math.Log(d.shape) - math.Log(x) + d.logSurvival(x)
}

// CDF implements [Distribution].
func (d Pareto) CDF(x float64) float64 { return -math.Expm1(d.logSurvival(x)) }

// Survival implements [Distribution].
func (d Pareto) Survival(x float64) float64 { return math.Exp(d.logSurvival(x)) }

// Quantile implements [Distribution].
func (d Pareto) Quantile(p float64) (float64, error) {
	return quantileOf(d.Support(), p, func() float64 { return d.low * math.Exp(-math.Log1p(-p)/d.shape) })
}

// Sample implements [Distribution].
func (d Pareto) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is from the least value up.
func (d Pareto) Support() Domain { return Domain{Low: d.low, High: math.Inf(1)} }

// Moments implements [Distribution]. The mean needs a shape above 1, and the standard deviation above 2.
func (d Pareto) Moments() (mean, sd float64) {
	mean = d.low * d.shape / max(d.shape-1, 0)
	return mean, mean / math.Sqrt(d.shape*max(d.shape-2, 0))
}
