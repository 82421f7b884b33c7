package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"
)

// Student is Student's t distribution, moved and stretched.
type Student struct{ df, centre, scale float64 }

// NewStudent takes the degrees of freedom, which need not be whole.
func NewStudent(df, centre, scale float64) (Student, error) {
	err := cmp.Or(checkPositive("df", df), checkRange("df", df, minShape, math.MaxFloat64),
		checkNumber("the centre", centre), checkPositive("the scale", scale))
	// Beyond maxCount the distribution is normal to the last digit.
	return Student{min(df, maxCount), centre, scale}, err
}

// NewCauchy is Student's distribution with one degree of freedom.
func NewCauchy(centre, scale float64) (Student, error) { return NewStudent(1, centre, scale) }

// LogDensity takes log Γ((df+1)/2) − log Γ(df/2) from Stirling's series: at df = 10¹⁵ the difference has no right digit.
func (d Student) LogDensity(x float64) float64 {
	half := d.df / 2
	peak := half*math.Log1p(0.5/half) - 0.5 + stirlingError(half+0.5) - stirlingError(half) - logTwoPi/2
	return peak - math.Log(d.scale) + (half+0.5)*d.share((x-d.centre)/d.scale).logP
}

// share is df/(df + t²), which has a beta distribution. Its logarithm stays right where t² overflows.
func (d Student) share(t float64) chance {
	if math.Abs(t) > 1e100 {
		return chanceOfLogit(math.Log(d.df) - 2*math.Log(math.Abs(t)))
	}
	return chanceOfOdds(d.df, t*t)
}

// CDF implements [Distribution].
func (d Student) CDF(x float64) float64 { return d.above((d.centre - x) / d.scale) }

// Survival implements [Distribution].
func (d Student) Survival(x float64) float64 { return d.above((x - d.centre) / d.scale) }

// above is the probability of more than t scales above the centre.
func (d Student) above(t float64) float64 {
	switch {
	case t < 0:
		return 1 - d.above(-t)
	case d.df == 1 || t == 0 || !isFinite(t):
		return math.Atan2(1, t) / math.Pi
	}
	return math.Exp(logCDF(d.df/2, 0.5, d.share(t))) / 2
}

// Quantile implements [Distribution].
func (d Student) Quantile(p float64) (float64, error) {
	return quantileOf(Reals(), p, func() float64 {
		tail, t := min(p, 1-p), 0.0
		switch {
		case tail == 0.5:
		case d.df == 1:
			t = 1 / math.Tan(math.Pi*tail)
		default:
			unit := Student{d.df, 0, 1}
			t = solvePositive(unit.above, unit.LogDensity, true, tail, -mathext.NormalQuantile(tail))
		}
		return d.centre + d.scale*math.Copysign(t, p-0.5)
	})
}

// Sample implements [Distribution].
func (d Student) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is all numbers.
func (Student) Support() Domain { return Reals() }

// Moments implements [Distribution]. The mean needs df > 1, and the standard deviation df > 2.
func (d Student) Moments() (mean, sd float64) {
	if d.df <= 1 {
		return math.NaN(), math.NaN()
	}
	return d.centre, d.scale * math.Sqrt(d.df/max(d.df-2, 0))
}

// HalfCauchy is the distribution of the absolute value of a Cauchy number with centre 0.
type HalfCauchy struct{ scale float64 }

// NewHalfCauchy takes the scale, which is also the median.
func NewHalfCauchy(scale float64) (HalfCauchy, error) {
	return HalfCauchy{scale}, checkPositive("the scale", scale)
}

// LogDensity implements [Distribution].
func (d HalfCauchy) LogDensity(x float64) float64 {
	if !(x >= 0) {
		return outside(x)
	}
	return -math.Log(math.Pi/2*d.scale) - 2*math.Log(math.Hypot(1, x/d.scale))
}

// CDF implements [Distribution].
func (d HalfCauchy) CDF(x float64) float64 { return math.Atan2(max(x, 0), d.scale) / (math.Pi / 2) }

// Survival implements [Distribution].
func (d HalfCauchy) Survival(x float64) float64 {
	return math.Atan2(d.scale, max(x, 0)) / (math.Pi / 2)
}

// Quantile implements [Distribution].
func (d HalfCauchy) Quantile(p float64) (float64, error) {
	return quantileOf(Positives(), p, func() float64 {
		return d.scale * math.Sin(math.Pi/2*p) / math.Sin(math.Pi/2*(1-p))
	})
}

// Sample implements [Distribution].
func (d HalfCauchy) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Support is from 0 up.
func (HalfCauchy) Support() Domain { return Positives() }

// Moments are both infinite.
func (HalfCauchy) Moments() (mean, sd float64) { return math.Inf(1), math.Inf(1) }
