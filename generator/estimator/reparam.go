package estimator

import "math"

// Reparam is a [Beta] distribution in another coordinate u. Its methods take and return values of u,
// and [Reparam.ToTheta] maps them back. Quantiles agree in both coordinates; modes and means do not.
type Reparam struct {
	beta  Beta
	logit bool
}

// Log is the distribution of u = log θ.
func (d Beta) Log() Reparam { return Reparam{beta: d} }

// Logit is the distribution of u = log(θ/(1−θ)).
func (d Beta) Logit() Reparam { return Reparam{beta: d, logit: true} }

// FromTheta maps θ, clamped to [0, 1], to u. The ends may map to ±∞.
func (r Reparam) FromTheta(theta float64) float64 {
	return r.coordinate(chanceOf(min(max(theta, 0), 1)))
}

// ToTheta maps u to θ.
func (r Reparam) ToTheta(u float64) float64 {
	if r.logit {
		return chanceOfLogit(u).p
	}
	return math.Exp(u)
}

func (r Reparam) coordinate(at chance) float64 {
	if r.logit {
		return at.logP - at.logQ
	}
	return at.logP
}

// LogDensity is the log of the density of u, with the Jacobian. For log θ it is −∞ above 0, and may be ±∞ at 0.
func (r Reparam) LogDensity(u float64) float64 {
	a, b := r.beta.Shapes()
	switch {
	case r.logit:
		return logKernel(a, b, chanceOfLogit(u))
	case u > 0:
		return math.Inf(-1)
	case u == 0:
		return r.beta.LogDensity(1)
	}
	q := -math.Expm1(u)
	return logKernel(a, b, chance{math.Exp(u), q, u, math.Log(q)}) - math.Log(q)
}

// Mode is where the density of u is greatest. Unlike the mode of θ, it always exists.
func (r Reparam) Mode() float64 {
	a, b := r.beta.Shapes()
	if !r.logit {
		b = max(r.beta.powerQ, 0)
	}
	return r.coordinate(chanceOfOdds(a, b))
}

// Mean is the expected u: ψ(a) − ψ(a+b) for the log, and ψ(a) − ψ(b) for the logit.
func (r Reparam) Mean() float64 {
	a, b := r.beta.Shapes()
	switch {
	case !r.logit:
		return -DigammaStep(a, b)
	case a < b:
		return -DigammaStep(a, b-a)
	default:
		return DigammaStep(b, a-b)
	}
}

// Quantile is the u below which lies probability p. It is finite for 0 < p < 1, even where θ rounds to 0 or 1.
func (r Reparam) Quantile(p float64) (float64, error) {
	at, err := r.beta.quantile(p)
	return r.coordinate(at), err
}
