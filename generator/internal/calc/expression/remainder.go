package expression

import "math"

// A float64 next to 1 has lost the digits that say how near it is, and 1 - (1 - p)^n or 1 - cdf(…)^n needs just those.
// So a [number] that is known more finely than float64 can hold keeps the remainder, as in Dekker (1971).

const (
	// remainderPrecision is the relative error allowed for in a remainder. It is carried only to the first order.
	remainderPrecision = 1e-12
	// nearOne is how close to 1 a result must be for its distance from 1 to be computed by itself.
	nearOne = 1e-6
)

func isNearOne(x float64) bool { return math.Abs(x-1) < nearOne }

// isFine reports whether the number's error is well below its last bit.
func (n number) isFine() bool { return n.noise < epsilon/16*math.Abs(n.value) }

// settled completes the result of f, which so far has only the noise and the remainders of its operands.
func (f *Function) settled(n number, a Args) number {
	if math.IsInf(n.value, 0) {
		return number{value: n.value}
	}
	switch lost, ok := f.roundingError(a, n); {
	case ok:
		n.remainder += lost
		n.noise += remainderPrecision * math.Abs(lost)
	case f.Family != nil || f.Name == "choose": // these go through logarithms or long series
		n.noise += rounded(n.value, seriesRoundings).noise
	case n.noise > 0: // even a whole result is then rounded, as cosh(1e-9) is
		n.noise += epsilon * math.Abs(n.value)
	default:
		n.noise = rounded(n.value, 1).noise
	}
	if n.remainder != 0 {
		n.value, n.remainder = n.value+n.remainder, sumError(n.value, n.remainder)
	}
	if !n.isFine() {
		n.noise, n.remainder = n.noise+math.Abs(n.remainder), 0
	}
	return n
}

// roundingError is the exact f(a) less its rounded result. It is not ok if that is unknown, or is lost in the noise.
func (f *Function) roundingError(a Args, result number) (lost float64, ok bool) {
	if !result.isFine() {
		return 0, false
	}
	switch y := result.value; {
	case f.Name == "+":
		return sumError(a[0], a[1]), true
	case f.Name == "-":
		return sumError(a[0], -a[1]), true
	case f.Name == "neg", f.Name == "abs", f.Name == "if":
		return 0, true
	case f.Name == "*":
		return math.FMA(a[0], a[1], -y), true
	case f.Name == "/":
		return math.FMA(-y, a[1], a[0]) / a[1], true
	case f.Name == "sqrt":
		return math.FMA(-y, y, a[0]) / (2 * y), true
	case f.belowOne != nil && isNearOne(y):
		return 1 - y - f.belowOne(a), true
	}
	return 0, false
}

// sumError is what rounding takes from x + y, by Knuth's two-sum.
func sumError(x, y float64) float64 {
	sum := x + y
	part := sum - x
	return (x - (sum - part)) + (y - part)
}

// powerNearOne goes through the logarithm, since a large exponent takes a remainder past the first order.
func powerNearOne(base, exponent number) number {
	log := Lookup("log", 1).applyTo(&numbers{base})
	return Lookup("exp", 1).applyTo(&numbers{operators["*"].applyTo(&numbers{exponent, log})})
}
