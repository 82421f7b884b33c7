package estimator_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"urok/generator/estimator"
)

func TestLasso(t *testing.T) {
	fit := value(t, must(polynomial(waveX, waveY, 9).Lasso(must(estimator.LassoPenalty(0.2, 10)))))
	nearAll(t, "degree 9", fit.Weights(), 0.085145658733902, 8.083508005803518, -17.291541545383076, 0, 0,
		10.03786152585672, 0, 0, 0, 0)
	if fit.Zeros() != 6 {
		t.Errorf("there are %d zeros, want 6", fit.Zeros())
	}

	// Orthogonal columns of squared length 4 soft-threshold Xᵀy = 5, 7, −1.
	r := table([]float64{4, 1, 2, -2}, []float64{1, 1, -1, -1}, []float64{1, -1, 1, -1}, []float64{1, -1, -1, 1})
	nearAll(t, "between knots", value(t, must(r.Lasso(8))).Weights(), 0.25, 0.75, 0)
	nearAll(t, "at a knot", value(t, must(r.Lasso(10))).Weights(), 0, 0.5, 0)
	var lambdas []float64
	for _, knot := range must(r.LassoPath()) {
		lambdas = append(lambdas, knot.Lambda)
	}
	nearAll(t, "knots", lambdas, 14, 10, 2, 0)
}

func TestLassoUniqueness(t *testing.T) {
	y, used, idle := []float64{3, 0.1, 0}, []float64{1, 0, 0}, []float64{0, 1, 0}
	because(t, must(table(y, used, used).Lasso(1)), estimator.NotUnique)
	because(t, must(table(y, used, used).Lasso(6)), "") // both are about to enter
	because(t, must(table(y, used, idle, idle, make([]float64, 3)).Lasso(1)), "")
	// Neither of the last two is a multiple of the first, but their mean is.
	because(t, must(table([]float64{3, 0}, []float64{1, 0}, []float64{1, 1}, []float64{1, -1}).Lasso(1)),
		estimator.NotUnique)
}

func isOptimal(columns [][]float64, y, w []float64, lambda float64) bool {
	for j, c := range correlations(columns, y, w) {
		if !(math.Abs(c) <= lambda/2+1e-9) || w[j] != 0 && math.Abs(c-math.Copysign(lambda/2, w[j])) > 1e-9 {
			return false
		}
	}
	return true
}

func TestLassoPathIsOptimal(t *testing.T) {
	rng := seeded()
	draws := []func() float64{
		nil,
		func() float64 { return float64(rng.IntN(3) - 1) },
		func() float64 { return float64(rng.IntN(4)) / 10 },
	}
	for i := range 1500 {
		columns, y := randomTable(rng, 1+rng.IntN(12), 1+rng.IntN(14), draws[i%len(draws)])
		r, lambda := table(y, columns...), logUniform(rng, -3, 1)
		path := must(r.LassoPath())
		for _, knot := range append(slices.Clone(path), estimator.Knot{Lambda: lambda, Weights: path.At(lambda)}) {
			if !isOptimal(columns, y, knot.Weights, knot.Lambda) {
				t.Fatalf("X = %v, y = %v: %v is not optimal", columns, y, knot)
			}
		}
		if fit, ok := must(r.Lasso(lambda)).Get(); ok && !floats.EqualApprox(fit.Weights(), path.At(lambda), 1e-9) {
			t.Fatalf("X = %v, y = %v: %v is off the path", columns, y, fit.Weights())
		}
	}
}

// Small integers make ties, twins and zero columns common.
func TestLassoAgreesWithExhaustiveSearch(t *testing.T) {
	rng := seeded()
	for range 1500 {
		columns, y := randomTable(rng, 1+rng.IntN(4), 2+rng.IntN(4), func() float64 { return float64(rng.IntN(3) - 1) })
		floats.Scale(2, y)
		lambda := float64(1 + rng.IntN(4))
		want := corners(columns, y, lambda)
		fit, unique := must(table(y, columns...).Lasso(lambda)).Get()
		if unique != (len(want) == 1) || unique && !floats.EqualApprox(fit.Weights(), want[0], 1e-9) {
			t.Fatalf("X = %v, y = %v, λ = %v: got %v, but the corners are %v", columns, y, lambda, fit.Weights(), want)
		}
	}
}

// corners finds the vertices of the set of minimisers, by trying every pattern of signs.
func corners(columns [][]float64, y []float64, lambda float64) (found [][]float64) {
	for pattern := range int(math.Pow(3, float64(len(columns)))) {
		var support []int
		var rows, right []float64
		for j, column := range columns {
			if digit := pattern % 3; digit > 0 {
				support, rows = append(support, j), append(rows, column...)
				right = append(right, floats.Dot(column, y)-float64(2*digit-3)*lambda/2)
			}
			pattern /= 3
		}
		w := make([]float64, len(columns))
		if len(support) > 0 {
			var gram mat.SymDense
			var solution mat.VecDense
			gram.SymOuterK(1, mat.NewDense(len(support), len(y), rows))
			if mat.Det(&gram) < 0.5 || solution.SolveVec(&gram, mat.NewVecDense(len(right), right)) != nil {
				continue
			}
			for i, j := range support {
				w[j] = solution.AtVec(i)
			}
		}
		if isOptimal(columns, y, w, lambda) &&
			!slices.ContainsFunc(found, func(v []float64) bool { return floats.EqualApprox(v, w, 1e-9) }) {
			found = append(found, w)
		}
	}
	return found
}
