package estimator

// Fit is one vector of weights for a [Regression].
type Fit struct {
	basis   basis
	weights []wide
}

func (b basis) fit(weights []wide) (Fit, error) {
	if err := checkFinite("a weight", narrowAll(weights)...); err != nil {
		return Fit{}, err
	}
	return Fit{b, weights}, nil
}

// Weights has one weight for each feature. A polynomial's start with the constant.
func (f Fit) Weights() []float64 {
	return reversed(narrowAll(f.weights))
}

// Zeros is the number of weights that are exactly zero.
func (f Fit) Zeros() int {
	zeros := 0
	for _, w := range f.weights {
		if w.hi == 0 {
			zeros++
		}
	}
	return zeros
}

// Predict is the fitted value at one x for a polynomial, and otherwise at one value for each feature.
// It stays accurate where the terms of a sum over [Fit.Weights] would cancel.
func (f Fit) Predict(inputs ...float64) (float64, error) {
	features, err := f.basis.features(inputs)
	if err != nil {
		return 0, err
	}
	value := dot(features, f.weights).hi
	if err := checkFinite("the prediction", value); err != nil {
		return 0, err
	}
	return value, nil
}

func checkFinite(name string, results ...float64) error {
	for _, result := range results {
		if !isFinite(result) {
			return errorf(ErrPrecision, "%s overflows", name)
		}
	}
	return nil
}
