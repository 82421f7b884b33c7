package estimator

import (
	"cmp"
	"math"
	"math/rand/v2"
)

// Beta is the distribution on [0, 1] with density θᵃ⁻¹(1−θ)ᵇ⁻¹ / B(a, b).
// The zero value is the uniform distribution, Beta(1, 1).
type Beta struct {
	a, b float64
	// The exponents a−1 and b−1 are kept apart, as 10⁻⁹ + 1 − 1 has only seven right digits.
	powerP, powerQ float64
}

// NewBeta takes shapes from 10⁻¹⁰⁰ to 10¹⁵.
func NewBeta(a, b float64) (Beta, error) {
	err := cmp.Or(checkRange("shape a", a, minShape, maxCount), checkRange("shape b", b, minShape, maxCount))
	if err != nil {
		return Beta{}, err
	}
	return Beta{a, b, a - 1, b - 1}, nil
}

// Jeffreys is Beta(½, ½), the prior that is the same in every parametrisation.
func Jeffreys() Beta {
	return Beta{0.5, 0.5, -0.5, -0.5}
}

// Shapes returns a and b.
func (d Beta) Shapes() (a, b float64) {
	return cmp.Or(d.a, 1), cmp.Or(d.b, 1)
}

// Update is the posterior Beta(a+s, b+f) that follows from the prior d and the data.
func (d Beta) Update(data Counts) Beta {
	a, b := d.Shapes()
	return Beta{a + data.s, b + data.f, addToPower(a, d.powerP, data.s), addToPower(b, d.powerQ, data.f)}
}

// addToPower is power + count, where power is shape − 1, summed in the order that loses least.
func addToPower(shape, power, count float64) float64 {
	if shape < 0.5 {
		return shape + (count - 1)
	}
	return power + count
}

// Mean is a/(a+b).
func (d Beta) Mean() float64 {
	a, b := d.Shapes()
	return a / (a + b)
}

// StdDev is the standard deviation.
func (d Beta) StdDev() float64 {
	a, b := d.Shapes()
	return math.Sqrt(a*b/(a+b+1)) / (a + b)
}

// Moments are [Beta.Mean] and [Beta.StdDev].
func (d Beta) Moments() (mean, sd float64) { return d.Mean(), d.StdDev() }

// Support is from 0 to 1.
func (Beta) Support() Domain { return Domain{High: 1} }

// Sample implements [Distribution].
func (d Beta) Sample(rng *rand.Rand) float64 { return sampleByInversion(d, rng) }

// Mode is where the density is greatest: (a−1)/(a+b−2) if both shapes exceed 1, and otherwise 0 or 1,
// even if the density is unbounded there. The reason for none is [Flat] or [UShaped].
func (d Beta) Mode() Maybe[float64] {
	mode, reason := d.mode()
	return Maybe[float64]{mode.p, reason}
}

func (d Beta) mode() (chance, Reason) {
	switch {
	case d.powerP == 0 && d.powerQ == 0:
		return chance{}, Flat
	case d.powerP < 0 && d.powerQ < 0:
		return chance{}, UShaped
	case d.powerP > 0 && d.powerQ > 0:
		return chanceOfOdds(d.powerP, d.powerQ), ""
	case d.powerP < d.powerQ:
		return chanceOf(0), ""
	default:
		return chanceOf(1), ""
	}
}

// LogDensity is the log of the normalised density. It is −∞ outside [0, 1], and may be ±∞ at 0 and 1.
func (d Beta) LogDensity(theta float64) float64 {
	if theta < 0 || theta > 1 {
		return math.Inf(-1)
	}
	return d.logDensity(chanceOf(theta))
}

func (d Beta) logDensity(at chance) float64 {
	a, b := d.Shapes()
	switch {
	case d.powerP == 0 || d.powerQ == 0: // 1/B(1, b) is b
		return math.Log(a*b) + at.logPowers(d.powerP, d.powerQ)
	case at.p == 0 || at.q == 0:
		return at.logPowers(d.powerP, d.powerQ)
	default:
		return logKernel(a, b, at) - at.logP - at.logQ
	}
}

// MAP is the mode of the posterior that follows from the prior d and the data.
func (d Beta) MAP(data Counts) Maybe[float64] {
	return d.Update(data).Mode()
}

// PeakLogJoint is the log-likelihood plus the log density of the prior d, both at the MAP estimate.
// The reason for none is that of [Beta.Mode], or [Unbounded].
func (d Beta) PeakLogJoint(data Counts) Maybe[float64] {
	posterior := d.Update(data)
	mode, reason := posterior.mode()
	switch {
	case reason != "":
		return undefined[float64](reason)
	case posterior.powerP < 0 || posterior.powerQ < 0:
		return undefined[float64](Unbounded)
	case mode.p == 0 && data.s > 0, mode.q == 0 && data.f > 0:
		// Fractional counts make the two terms infinite with opposite signs.
		return defined(posterior.logDensity(mode) + d.LogEvidence(data))
	default:
		return defined(mode.logPowers(data.s, data.f) + d.logDensity(mode))
	}
}

// PriorWeight is w = (a+b−2)/(n+a+b−2), for which a MAP estimate inside (0, 1) is
// w·(a−1)/(a+b−2) + (1−w)·MLE. It can be negative. Where the denominator is zero
// the reason is [NoData] or [Unbounded].
func (d Beta) PriorWeight(data Counts) Maybe[float64] {
	pseudo := d.powerP + d.powerQ
	total := data.Trials() + pseudo
	switch {
	case total == 0 && pseudo == 0:
		return undefined[float64](NoData)
	case math.Abs(total) <= 1e-15*data.Trials(): // zero, but for the rounding of decimal shapes
		return undefined[float64](Unbounded)
	default:
		return defined(pseudo / total)
	}
}
