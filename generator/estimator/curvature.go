package estimator

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// curvature is minus the Hessian among some coordinates, by central differences of the exact gradient.
// Each step is the given part of its coordinate's own scale, which a few trials find.
func (f *unconstrained) curvature(at point, coordinates []int, part float64) *mat.SymDense {
	n := len(coordinates)
	rows := mat.NewDense(n, n, nil)
	for row, i := range coordinates {
		step := part * 1e-2 * (1 + math.Abs(at.u[i]))
		for range 12 {
			above, below := withCoordinate(at.u, i, at.u[i]+step), withCoordinate(at.u, i, at.u[i]-step)
			high, low := f.point(above), f.point(below)
			if !isFinite(high.log + low.log) {
				rows.Set(row, row, math.NaN())
				step /= 100
				continue
			}
			for column, j := range coordinates {
				rows.Set(row, column, (low.gradient[j]-high.gradient[j])/(above[i]-below[i]))
			}
			wanted := max(part/math.Sqrt(math.Abs(rows.At(row, row))), 1e-11*math.Abs(at.u[i]))
			if !(step > 10*wanted || step < 1e-6*wanted) { // a step that is far too short is lost in rounding
				break
			}
			step = min(wanted, 1e6*step)
		}
	}
	symmetric := mat.NewSymDense(n, nil)
	for i := range n {
		for j := range i + 1 {
			symmetric.SetSym(i, j, (rows.At(i, j)+rows.At(j, i))/2)
		}
	}
	return symmetric
}

// inverseOf inverts a curvature, if it is positive definite beyond doubt. The units of the coordinates do not matter.
func inverseOf(curvature *mat.SymDense) (covariance *mat.SymDense, ok bool) {
	n := curvature.SymmetricDim()
	scales := make([]float64, n)
	for i := range scales {
		if scales[i] = 1 / math.Sqrt(curvature.At(i, i)); !isFinite(scales[i]) || scales[i] == 0 {
			return nil, false
		}
	}
	var factor mat.Cholesky
	covariance = mat.NewSymDense(n, nil)
	if !factor.Factorize(rescaled(curvature, scales)) || !(factor.Cond() < 1e12) || factor.InverseTo(covariance) != nil {
		return nil, false
	}
	return rescaled(covariance, scales), true
}

// decompose gives the eigenvectors of a curvature in coordinates that are free of units, and the scale of each of those.
func decompose(curvature *mat.SymDense) (scales []float64, eigen *mat.EigenSym, ok bool) {
	scales, eigen = make([]float64, curvature.SymmetricDim()), new(mat.EigenSym)
	for i := range scales {
		if scales[i] = 1 / math.Sqrt(math.Abs(curvature.At(i, i))); !isFinite(scales[i]) || scales[i] == 0 {
			return nil, nil, false
		}
	}
	scaled := rescaled(curvature, scales)
	return scales, eigen, isFinite(mat.Sum(scaled)) && eigen.Factorize(scaled, true)
}

func rescaled(m *mat.SymDense, scales []float64) *mat.SymDense {
	result := mat.NewSymDense(len(scales), nil)
	for i := range scales {
		for j := range i + 1 {
			result.SetSym(i, j, m.At(i, j)*scales[i]*scales[j])
		}
	}
	return result
}
