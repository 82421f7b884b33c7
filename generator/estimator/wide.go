package estimator

import "math"

// wide is the unevaluated sum hi + lo, a number with about 32 digits (double-double arithmetic).
// Powers of x are so nearly dependent that at degree 20 float64 leaves no right digit in the weights.
type wide struct{ hi, lo float64 }

// wideNoise is the relative size below which a difference holds nothing but rounding errors.
const wideNoise = 0x1p-98

var wideOne = wide{hi: 1}

func widen(x float64) wide { return wide{hi: x} }

func normalise(hi, lo float64) wide {
	sum := hi + lo
	return wide{sum, lo - (sum - hi)}
}

// add returns zero for a sum that cancels to noise, so that symmetric data give weights of exactly 0.
func (x wide) add(y wide) wide {
	sum := x.hi + y.hi
	part := sum - x.hi
	z := normalise(sum, (x.hi-(sum-part))+(y.hi-part)+(x.lo+y.lo))
	if math.Abs(z.hi) < wideNoise*math.Abs(x.hi) {
		return wide{}
	}
	return z
}

func (x wide) neg() wide { return wide{-x.hi, -x.lo} }

func (x wide) sub(y wide) wide { return x.add(y.neg()) }

func (x wide) mul(y wide) wide {
	product := float64(x.hi * y.hi) // a conversion forbids fusing with a later sum, so all processors agree
	return normalise(product, math.FMA(x.hi, y.hi, -product)+(float64(x.hi*y.lo)+float64(x.lo*y.hi)))
}

func (x wide) div(y wide) wide {
	quotient := x.hi / y.hi
	return normalise(quotient, x.sub(y.mul(widen(quotient))).hi/y.hi)
}

// hypot is √(x² + y²), without overflow. One of the two is not zero.
func (x wide) hypot(y wide) wide {
	if math.Abs(x.hi) < math.Abs(y.hi) {
		x, y = y, x
	}
	ratio := y.div(x)
	square := wideOne.add(ratio.mul(ratio))
	root := widen(math.Sqrt(square.hi))
	root = normalise(root.hi, square.sub(root.mul(root)).hi/(2*root.hi))
	if x.hi < 0 {
		x = x.neg()
	}
	return x.mul(root)
}

// isNoise reports whether element j is what rounding has left of a zero, such as an odd weight of even data.
// It then vanishes beside a neighbour, both as it is and in its own units. True weights may span
// a hundred orders of magnitude, but not in one step.
func isNoise(values, units []float64, j int) bool {
	const share = 1e-24
	for k := max(j-1, 0); k <= min(j+1, len(values)-1); k++ {
		if ratio := math.Abs(values[j] / values[k]); ratio < share && ratio*units[j] < share*units[k] {
			return true
		}
	}
	return false
}

func dot(x, y []wide) wide {
	var sum wide
	for i := range x {
		sum = sum.add(x[i].mul(y[i]))
	}
	return sum
}

func widenAll(values []float64) []wide {
	wides := make([]wide, len(values))
	for i, value := range values {
		wides[i].hi = value
	}
	return wides
}

func narrowAll(wides []wide) []float64 {
	values := make([]float64, len(wides))
	for i, w := range wides {
		if w.hi != 0 { // leaves no −0
			values[i] = w.hi
		}
	}
	return values
}
