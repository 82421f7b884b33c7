package estimator

import (
	"cmp"
	"math"
)

var errIllConditioned = errorf(ErrPrecision, "the features are too nearly dependent for so weak a prior")

// RidgePenalty is λ = σ²/τ², for which [Regression.Ridge] is the MAP estimate
// under noise N(0, σ²) and independent priors N(0, τ²).
func RidgePenalty(sigma, tau float64) (float64, error) {
	if err := cmp.Or(checkPositive("sigma", sigma), checkPositive("tau", tau)); err != nil {
		return 0, err
	}
	ratio := widen(sigma).div(widen(tau))
	return checkPenalty(ratio.mul(ratio).hi)
}

func checkPenalty(lambda float64) (float64, error) {
	if lambda > 0 && isFinite(lambda) {
		return lambda, nil
	}
	return 0, errorf(ErrPrecision, "the noise and the prior differ too much in scale")
}

// Ridge minimises ‖y − Xw‖² + λ‖w‖² for λ > 0. The minimiser is unique whatever the rank of X.
func (r *Regression) Ridge(lambda float64) (Fit, error) {
	if err := r.checkLambda(lambda); err != nil {
		return Fit{}, err
	}
	// This is the QR factorisation of [X; √λ·I]. The normal equations would square the condition number.
	factor, root := r.factor.clone(), math.Sqrt(lambda)
	for j := range r.basis.size {
		row := make([]wide, len(factor))
		row[j] = widen(root)
		factor.addRow(row)
	}
	// The penalty alone bounds the condition number, which mostly saves measuring it.
	lengths := factor.lengths()[:r.basis.size]
	if norm(widenAll(lengths))/root > wideCondition && !r.resolves(factor) {
		return Fit{}, errIllConditioned
	}
	return r.basis.fit(factor.weights())
}

// RidgePath is the ridge weights at each of the penalties.
func (r *Regression) RidgePath(lambdas []float64) ([][]float64, error) {
	path := make([][]float64, len(lambdas))
	for i, lambda := range lambdas {
		fit, err := r.Ridge(lambda)
		if err != nil {
			return nil, err
		}
		path[i] = fit.Weights()
	}
	return path, nil
}

// resolves reports whether rounding spares the factor of the data and a prior.
// Only the columns that the data reach can cancel: the prior alone settles the rest.
func (r *Regression) resolves(factor triangle) bool {
	return factor.conditionBelow(min(r.n, r.basis.size), wideCondition)
}

func (r *Regression) checkLambda(lambda float64) error {
	if r.n == 0 {
		return errNoFeatures
	}
	return checkPositive("lambda", lambda)
}
