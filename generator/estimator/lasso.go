package estimator

import (
	"cmp"
	"slices"
	"sort"
)

// LassoPenalty is λ = 2σ²/b, for which [Regression.Lasso] is the MAP estimate
// under noise N(0, σ²) and independent Laplace priors of scale b.
func LassoPenalty(sigma, b float64) (float64, error) {
	if err := cmp.Or(checkPositive("sigma", sigma), checkPositive("b", b)); err != nil {
		return 0, err
	}
	return checkPenalty(widen(sigma).div(widen(b)).mul(widen(2 * sigma)).hi)
}

// Lasso minimises ‖y − Xw‖² + λ‖w‖₁ for λ > 0. It follows the path of solutions down to λ,
// so nothing has to converge and zeros are exact. The reason for no result is [NotUnique] or [IllConditioned].
func (r *Regression) Lasso(lambda float64) (Maybe[Fit], error) {
	if err := r.checkLambda(lambda); err != nil {
		return Maybe[Fit]{}, err
	}
	walk := newLARS(r)
	if err := walk.descend(lambda/2, func() {}); err != nil {
		return Maybe[Fit]{}, err
	}
	fit, err := r.basis.fit(walk.weights())
	if err != nil {
		return Maybe[Fit]{}, err
	}
	switch {
	case walk.unique():
		return defined(fit), nil
	case r.basis.polynomial && !r.deficient: // independent features leave one minimiser
		return undefined[Fit](IllConditioned), nil
	default:
		return undefined[Fit](NotUnique), nil
	}
}

// Knot is a point of a lasso path where a weight becomes zero or stops being zero.
type Knot struct {
	Lambda  float64
	Weights []float64
}

// Path is the lasso's weights for every λ; they are linear between knots. It runs from the least λ
// at which all weights are zero down to λ = 0. Where the minimiser is not unique, it holds one of them.
type Path []Knot

// LassoPath computes the whole path by least-angle regression.
func (r *Regression) LassoPath() (Path, error) {
	if r.n == 0 {
		return nil, errNoFeatures
	}
	var path Path
	walk := newLARS(r)
	record := func() {
		if len(path) == 0 || 2*walk.level < path[len(path)-1].Lambda {
			path = append(path, Knot{2 * walk.level, reversed(narrowAll(walk.weights()))})
		}
	}
	if err := walk.descend(0, record); err != nil {
		return nil, err
	}
	record()
	for _, knot := range path {
		if err := cmp.Or(checkFinite("lambda", knot.Lambda), checkFinite("a weight", knot.Weights...)); err != nil {
			return nil, err
		}
	}
	return path, nil
}

// At interpolates the weights at λ. Past an end of the path, it gives the weights at that end.
func (p Path) At(lambda float64) []float64 {
	if len(p) == 0 {
		return nil
	}
	i := sort.Search(len(p)-1, func(i int) bool { return p[i].Lambda <= lambda })
	weights := slices.Clone(p[i].Weights)
	if i > 0 && lambda > p[i].Lambda {
		share := (lambda - p[i].Lambda) / (p[i-1].Lambda - p[i].Lambda)
		for j := range min(len(weights), len(p[i-1].Weights)) {
			weights[j] += share * (p[i-1].Weights[j] - weights[j])
		}
	}
	return weights
}
