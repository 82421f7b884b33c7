package estimator

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
)

// unique reports whether the present solution is the only minimiser, and ends the walk.
//
// Another minimiser can only give weight to features that are tied at the correlation ±level,
// with that sign, and must leave Xw as it is. So one exists exactly when some positive mixture
// of the signed, tied, unused features lies in the span of those in use.
func (l *lars) unique() bool {
	tied := make([]float64, len(l.feature)) // the sign of each tied feature
	for j, feature := range l.feature {
		if j < len(l.signs) {
			tied[feature] = l.signs[j].hi
		} else if correlation := l.value(j).hi; math.Abs(correlation) >= l.level*(1-10*tie) {
			tied[feature] = math.Copysign(1, correlation)
		}
	}
	weights := l.weights()
	for j := range slices.Backward(l.signs) {
		if weights[l.feature[j]].hi == 0 {
			l.drop(j)
		}
	}

	var outside [][]float64 // the directions in which those features leave the span
	for j := len(l.signs); j < len(l.feature); j++ {
		feature := l.feature[j]
		if tied[feature] == 0 {
			continue
		}
		free := narrowAll(l.system.column(j, len(l.signs), len(l.feature)))
		length := floats.Norm(free, 2)
		if length <= l.dependent*l.lengths[feature] {
			return false
		}
		floats.Scale(tied[feature]/length, free)
		outside = append(outside, free)
	}
	return !canCancel(outside)
}

// canCancel reports whether a mixture of the unit vectors, with shares that sum to 1, is zero.
func canCancel(vectors [][]float64) bool {
	count := len(vectors)
	if count < 2 {
		return false
	}
	var svd mat.SVD
	if !svd.Factorize(mat.NewDense(count, len(vectors[0]), slices.Concat(vectors...)), mat.SVDThinU) {
		return false
	}
	rank := svd.Rank(1e-10)
	if rank == count {
		return false
	}
	// The simplex method needs independent constraints, which the singular vectors give.
	var singular mat.Dense
	svd.UTo(&singular)
	constraints, sums := mat.NewDense(rank+1, count, nil), make([]float64, rank+1)
	constraints.Copy(singular.Slice(0, count, 0, rank).T())
	constraints.SetRow(rank, slices.Repeat([]float64{1}, count))
	sums[rank] = 1
	_, _, err := lp.Simplex(make([]float64, count), constraints, sums, 1e-10, nil)
	return err == nil
}
