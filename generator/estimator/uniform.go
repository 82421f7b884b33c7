package estimator

// Uniform is a prior on θ that is constant on an interval and zero outside it.
// The zero value covers [0, 1].
type Uniform struct{ low, high float64 }

// NewUniform takes 0 ≤ low < high ≤ 1.
func NewUniform(low, high float64) (Uniform, error) {
	if low >= 0 && low < high && high <= 1 {
		return Uniform{low, high}, nil
	}
	return Uniform{}, errorf(ErrDomain, "the bounds are %g and %g, but must rise and lie within 0 to 1", low, high)
}

// MAP is the MLE clamped to the interval: no amount of data leads outside it.
// With no trials the reason is [Flat].
func (u Uniform) MAP(data Counts) Maybe[float64] {
	mle, ok := data.MLE().Get()
	if !ok {
		return undefined[float64](Flat)
	}
	if u == (Uniform{}) {
		return defined(mle)
	}
	return defined(min(max(mle, u.low), u.high))
}
