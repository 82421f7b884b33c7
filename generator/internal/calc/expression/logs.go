package expression

import (
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/calc/family"
)

// The functions here work on the logarithms of probabilities, which far tails do not underflow. No author names them.

// LogAddExp is log(eᵃ + eᵇ).
var LogAddExp = &Function{
	Name: "logsumexp",
	Apply: func(a Args) float64 {
		if a[0] == a[1] { // both may be −∞
			return a[0] + math.Ln2
		}
		return max(a[0], a[1]) + math.Log1p(math.Exp(-math.Abs(a[0]-a[1])))
	},
	Partials: func(a Args, y float64) Args {
		lesser := math.Exp(min(a[0], a[1]) - y)
		if a[0] < a[1] {
			return Args{lesser, 1 - lesser}
		}
		return Args{1 - lesser, lesser}
	},
}

// logDifference is the log of the probability between two points. It takes the logs of their lower tails and then of
// their upper ones, and subtracts the pair that keeps the digits.
var logDifference = &Function{
	Name: "log of a difference",
	Apply: func(a Args) float64 {
		greater, lesser := tailsToSubtract(a)
		if math.IsInf(a[greater], -1) {
			return a[greater]
		}
		return a[greater] + math.Log(-math.Expm1(a[lesser]-a[greater]))
	},
	Partials: func(a Args, y float64) (d Args) {
		greater, lesser := tailsToSubtract(a)
		d[greater], d[lesser] = math.Exp(a[greater]-y), -math.Exp(a[lesser]-y)
		return d
	},
}

func tailsToSubtract(logs Args) (greater, lesser int) {
	if logs[0] > -math.Ln2 {
		return 2, 3
	}
	return 1, 0
}

// LogIsInside takes x, low and high. Unlike a comparison it is no step to a sampler, as the edge of any support is none.
var LogIsInside = &Function{
	Name: "log of being inside",
	Apply: func(a Args) float64 {
		if a[0] < a[1] || a[0] > a[2] {
			return math.Inf(-1)
		}
		return 0
	},
	Partials: constantSlopes(0, 0),
}

// logIsOne is 0 for a sum of weights that is 1, and undefined for any other.
var logIsOne = &Function{
	Name: "log of being 1",
	Apply: func(a Args) float64 {
		if math.Abs(a[0]-1) <= 1e-6 {
			return 0
		}
		return math.NaN()
	},
	Partials: constantSlopes(0, 0),
}

// logTail is the log of a family's CDF or, if upper is set, of its complement.
func logTail(f *family.Family, upper bool) *Function {
	direction, tail := -1.0, estimator.Distribution.CDF
	if upper {
		direction, tail = 1, estimator.Distribution.Survival
	}
	slope := func(a Args, y float64) float64 {
		return -direction * math.Exp(f.LogDensity(a[0], parametersOf(a))-y)
	}
	function := onDistribution("log tail", f, func(d estimator.Distribution, x float64) float64 {
		if chance := tail(d, x); !(chance < 1e-290) {
			return math.Log(chance)
		}
		return logFarTail(d, x, direction)
	}, slope)
	differences := function.Partials
	isShifted := f.Support == estimator.Reals() && len(f.Parameters) == 2 && f.LowBound == ""
	function.Partials = func(a Args, y float64) Args {
		switch {
		case math.IsInf(a[0], 0) || math.IsInf(y, 0):
			return Args{}
		case isShifted: // its parameters are a location and a scale
			byX := slope(a, y)
			return Args{byX, -byX, -byX * (a[0] - a[1]) / a[2]}
		}
		return differences(a, y)
	}
	return function
}

// logFarTail is for a tail that underflows. So far out, the density falls almost exponentially, and the next term of
// that series leaves an error of about 10⁻⁶.
func logFarTail(d estimator.Distribution, x, direction float64) float64 {
	support := d.Support()
	if support.Whole {
		first := math.Floor(x) + max(direction, 0)
		if !support.Contains(first) {
			return math.Inf(-1)
		}
		return d.LogDensity(first) - math.Log(-math.Expm1(d.LogDensity(first+direction)-d.LogDensity(first)))
	}
	if !(x > support.Low && x < support.High) || math.IsInf(d.LogDensity(x), -1) {
		return math.Inf(-1)
	}
	median, _ := d.Quantile(0.5)
	step := 1e-3 * min(math.Abs(x-median), x-support.Low, support.High-x)
	before, here, beyond := d.LogDensity(x-direction*step), d.LogDensity(x), d.LogDensity(x+direction*step)
	rate, bend := (before-beyond)/(2*step), (2*here-before-beyond)/step/step
	return here - math.Log(rate+bend/rate)
}
