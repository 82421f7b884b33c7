package estimator

import (
	"math"
	"math/rand/v2"
)

// Distribution is the law of one random number. Its values come from constructors such as [NewNormal]:
// unless a type says otherwise, its zero value is not a distribution.
type Distribution interface {
	// LogDensity is the log of the density at x or, on whole numbers, of the probability of x.
	// It is −∞ outside the support, and stays right where the density itself would underflow.
	LogDensity(x float64) float64
	// CDF is the probability of a value at most x.
	CDF(x float64) float64
	// Survival is the probability of a value above x. It keeps the digits that 1 − CDF loses.
	Survival(x float64) float64
	// Quantile is the least value at which CDF reaches p, for p from 0 to 1.
	Quantile(p float64) (float64, error)
	// Sample draws a value. It takes one number from rng, so that with one seed a small change of
	// the parameters makes a small change in the draws.
	Sample(rng *rand.Rand) float64
	// Support is where the values lie.
	Support() Domain
	// Moments are the mean and the standard deviation. One that does not exist is NaN or +∞.
	Moments() (mean, sd float64)
}

// Domain is an interval, whose ends may be infinite, or the whole numbers in one.
type Domain struct {
	Low, High float64
	Whole     bool
}

// Reals is the domain of all numbers.
func Reals() Domain { return Domain{Low: math.Inf(-1), High: math.Inf(1)} }

// Positives is the domain from 0 up.
func Positives() Domain { return Domain{High: math.Inf(1)} }

// Contains reports whether x is finite and in the domain, whose ends count.
func (d Domain) Contains(x float64) bool {
	return x >= d.Low && x <= d.High && isFinite(x) && (!d.Whole || x == math.Trunc(x))
}

// OpenUniform draws a number strictly between 0 and 1, whose quantile in any distribution is therefore finite.
func OpenUniform(rng *rand.Rand) float64 {
	return (float64(rng.Uint64()>>12) + 0.5) / (1 << 52)
}

func sampleByInversion(d Distribution, rng *rand.Rand) float64 {
	x, _ := d.Quantile(OpenUniform(rng)) // it fails only outside [0, 1]
	return x
}

// outside is the log density at a point that is not in the support.
func outside(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	return math.Inf(-1)
}

// quantileOf checks p and answers for 0 and 1. In between it calls inside.
func quantileOf(support Domain, p float64, inside func() float64) (float64, error) {
	switch err := checkRange("the probability", p, 0, 1); {
	case err != nil:
		return 0, err
	case p == 0:
		return support.Low, nil
	case p == 1:
		return support.High, nil
	}
	return inside(), nil
}

// solvePositive finds the x > 0 at which a tail probability equals p. tail falls as x grows if upper is set, and
// rises otherwise. It takes Newton's steps in log x and log p, where tails are nearly straight, and bisects
// when a step leaves the bracket.
func solvePositive(tail, logDensity func(float64) float64, upper bool, p, guess float64) float64 {
	low, high := math.SmallestNonzeroFloat64, math.MaxFloat64
	x := min(max(guess, 1e-300), 1e300)
	for range 200 {
		logTail := math.Log(tail(x))
		excess := logTail - math.Log(p)
		if upper {
			excess = -excess
		}
		if excess < 0 {
			low = x
		} else {
			high = x
		}
		step := excess * math.Exp(logTail-logDensity(x)-math.Log(x))
		if math.Abs(excess) < 1e-8 && math.Abs(step) < 1e-8 { // the error after this step is about its square
			return x * math.Exp(-step)
		}
		if high-low <= 4e-16*high {
			break
		}
		if x *= math.Exp(-step); !(x > low && x < high) {
			x = math.Sqrt(low) * math.Sqrt(high)
		}
	}
	return x
}
