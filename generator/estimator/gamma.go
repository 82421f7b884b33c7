package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"
)

// Gamma is the distribution with density rateˢʰᵃᵖᵉ·xˢʰᵃᵖᵉ⁻¹·e⁻ʳᵃᵗᵉ˙ˣ / Γ(shape).
type Gamma struct{ shape, rate float64 }

// NewGamma takes a shape from 10⁻¹⁰⁰ to 10¹⁵, and a rate: the mean is shape/rate.
func NewGamma(shape, rate float64) (Gamma, error) {
	return Gamma{shape, rate}, cmp.Or(checkRange("the shape", shape, minShape, maxCount), checkPositive("the rate", rate))
}

// NewExponential is the gamma distribution of shape 1.
func NewExponential(rate float64) (Gamma, error) { return NewGamma(1, rate) }

// NewChiSquared is the gamma distribution of shape df/2 and rate ½.
func NewChiSquared(df float64) (Gamma, error) { return NewGamma(df/2, 0.5) }

// LogDensity implements [Distribution]. At 0 it is +∞ for a shape below 1.
func (d Gamma) LogDensity(x float64) float64 {
	switch {
	case !Positives().Contains(x):
		return outside(x)
	case d.shape == 1:
		return math.Log(d.rate) - d.rate*x
	case x == 0:
		return (d.shape - 1) * math.Inf(-1)
	}
	logX := math.Log(x)
	return logPoisson(d.shape, d.rate*x, math.Log(d.rate)+logX) + math.Log(d.shape) - logX
}

// CDF implements [Distribution].
func (d Gamma) CDF(x float64) float64 {
	switch x *= d.rate; {
	case !(x > 0 && isFinite(x)):
		return min(max(x, 0), 1)
	case d.isFarBelow(x):
		return gammaLowerTail(d.shape, x)
	}
	return mathext.GammaIncReg(d.shape, x)
}

// isFarBelow reports whether x, at rate 1, lies where gonum sums a series. It stops that after 2,000 terms,
// which for a shape of 10⁹ leaves out two thirds of the sum.
func (d Gamma) isFarBelow(x float64) bool { return x < d.shape-4*math.Sqrt(d.shape) }

// gammaLowerTail is xᵃe⁻ˣ/Γ(a) over the continued fraction a−x + x/(a−x+1 + 2x/(a−x+2 + …)).
// Four standard deviations below the mean, it has all its digits after 40 terms.
func gammaLowerTail(a, x float64) float64 {
	var rest float64
	for k := 60.0; k > 0; k-- {
		rest = k * x / (a - x + k + rest)
	}
	return math.Exp(logPoisson(a, x, math.Log(x)) + math.Log(a/(a-x+rest)))
}

// Survival implements [Distribution].
func (d Gamma) Survival(x float64) float64 {
	if unit := x * d.rate; unit > 0 && isFinite(unit) && !d.isFarBelow(unit) {
		return mathext.GammaIncRegComp(d.shape, unit)
	}
	return 1 - d.CDF(x)
}

// Quantile implements [Distribution].
func (d Gamma) Quantile(p float64) (float64, error) {
	return quantileOf(Positives(), p, func() float64 { return d.between(p, 1-p) })
}

// between is the value with the probabilities below and above on its two sides. The smaller has all its digits.
func (d Gamma) between(below, above float64) float64 {
	unit := Gamma{d.shape, 1}
	switch {
	case d.shape == 1 && above < below:
		return -math.Log(above) / d.rate
	case d.shape == 1:
		return -math.Log1p(-below) / d.rate
	case above < below:
		return solvePositive(unit.Survival, unit.LogDensity, true, above, d.roughly(-mathext.NormalQuantile(above))) / d.rate
	}
	return solvePositive(unit.CDF, unit.LogDensity, false, below, d.roughly(mathext.NormalQuantile(below))) / d.rate
}

// roughly is the quantile at rate 1 for a normal score, by Wilson and Hilferty (1931): its cube root is nearly normal.
func (d Gamma) roughly(score float64) float64 {
	root := max(1-1/(9*d.shape)+score/(3*math.Sqrt(d.shape)), 0.1)
	return d.shape * root * root * root
}

// Sample implements [Distribution].
func (d Gamma) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is from 0 up.
func (Gamma) Support() Domain { return Positives() }

// Moments implements [Distribution].
func (d Gamma) Moments() (mean, sd float64) { return d.shape / d.rate, math.Sqrt(d.shape) / d.rate }

// InverseGamma is the distribution of 1/x, where x has a gamma distribution.
type InverseGamma struct{ inverse Gamma }

// NewInverseGamma takes the shape and the scale, which is the rate of 1/x.
func NewInverseGamma(shape, scale float64) (InverseGamma, error) {
	inverse, err := NewGamma(shape, scale)
	return InverseGamma{inverse}, cmp.Or(checkPositive("the scale", scale), err)
}

// LogDensity implements [Distribution].
func (d InverseGamma) LogDensity(x float64) float64 {
	if !(x > 0 && isFinite(x)) {
		return outside(x)
	}
	return d.inverse.LogDensity(1/x) - 2*math.Log(x)
}

// CDF implements [Distribution].
func (d InverseGamma) CDF(x float64) float64 { return d.inverse.Survival(1 / max(x, 0)) }

// Survival implements [Distribution].
func (d InverseGamma) Survival(x float64) float64 { return d.inverse.CDF(1 / max(x, 0)) }

// Quantile implements [Distribution].
func (d InverseGamma) Quantile(p float64) (float64, error) {
	return quantileOf(Positives(), p, func() float64 { return 1 / d.inverse.between(1-p, p) })
}

// Sample implements [Distribution].
func (d InverseGamma) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is from 0 up.
func (InverseGamma) Support() Domain { return Positives() }

// Moments implements [Distribution]. The mean needs a shape above 1, and the standard deviation above 2.
func (d InverseGamma) Moments() (mean, sd float64) {
	mean = d.inverse.rate / max(d.inverse.shape-1, 0)
	return mean, mean / math.Sqrt(max(d.inverse.shape-2, 0))
}
