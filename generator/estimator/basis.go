package estimator

import (
	"math"
	"slices"
)

// basis turns the inputs of one observation into its features.
//
// Inside this package features run from last to first. That eliminates the highest power first,
// as column pivoting would, and keeps the small weights accurate when x is large.
type basis struct {
	size       int
	polynomial bool
}

func (b basis) features(inputs []float64) ([]wide, error) {
	if b.size == 0 {
		return nil, errNoFeatures
	}
	want := b.size
	if b.polynomial {
		want = 1
	}
	if len(inputs) != want {
		return nil, errorf(ErrSize, "there are %d inputs, but the model takes %d", len(inputs), want)
	}
	if err := checkValues("an input", inputs); err != nil {
		return nil, err
	}
	if !b.polynomial {
		return reversed(widenAll(inputs)), nil
	}
	powers := make([]wide, b.size, b.size+1)
	powers[0] = wideOne
	for k := 1; k < b.size; k++ {
		powers[k] = powers[k-1].mul(widen(inputs[0]))
		if !(math.Abs(powers[k].hi) <= maxMagnitude) {
			return nil, errorf(ErrPrecision, "%g to the power %d is too large", inputs[0], k)
		}
	}
	return reversed(powers), nil
}

var errNoFeatures = errorf(ErrSize, "there are no features")

// reversed converts between the order of features that callers see and the order inside, in place.
func reversed[T any](s []T) []T {
	slices.Reverse(s)
	return s
}
