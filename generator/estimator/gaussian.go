package estimator

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Gaussian is a multivariate normal prior on the weights of a [Regression]. The zero value fits no regression.
type Gaussian struct {
	mean []float64
	root triangle // the covariance is rootᵀ·root
}

// NewGaussian takes a mean, and the rows of a symmetric, positive definite covariance matrix.
func NewGaussian(mean []float64, cov [][]float64) (Gaussian, error) {
	p := len(mean)
	if p == 0 || len(cov) != p || slices.ContainsFunc(cov, func(row []float64) bool { return len(row) != p }) {
		return Gaussian{}, errorf(ErrSize, "a mean of %d values needs a covariance of %[1]d rows and %[1]d columns", p)
	}
	entries := slices.Concat(cov...)
	if err := cmp.Or(checkValues("the mean", mean), checkValues("the covariance", entries)); err != nil {
		return Gaussian{}, err
	}
	for i := range p {
		for j := range i {
			if math.Abs(cov[i][j]-cov[j][i]) > 1e-12*math.Sqrt(math.Abs(cov[i][i]*cov[j][j])) {
				return Gaussian{}, errorf(ErrDomain, "the covariance is not symmetric: %g faces %g", cov[j][i], cov[i][j])
			}
		}
	}
	errIndefinite := errorf(ErrDomain, "the covariance is not positive definite")
	var cholesky mat.Cholesky
	if !cholesky.Factorize(mat.NewSymDense(p, entries)) {
		return Gaussian{}, errIndefinite
	}
	g, upper := Gaussian{slices.Clone(mean), newTriangle(p)}, cholesky.RawU()
	for i := range p {
		for j := i; j < p; j++ {
			g.root[i][j] = widen(upper.At(i, j))
		}
		// A singular matrix of decimals can pass the factorisation on its rounding errors.
		if pivot := upper.At(i, i); !(pivot*pivot > 1e-14*cov[i][i]) {
			return Gaussian{}, errIndefinite
		}
	}
	return g, nil
}

// NewIsotropicGaussian is the prior under which each of p weights is independently N(mean, sd²).
// It takes up to 10⁴ weights.
func NewIsotropicGaussian(p int, mean, sd float64) (Gaussian, error) {
	err := cmp.Or(checkRange("the number of weights", float64(p), 1, 1e4), checkValues("the mean", []float64{mean}),
		checkRange("the standard deviation", sd, 1/maxMagnitude, maxMagnitude))
	if err != nil {
		return Gaussian{}, err
	}
	g := Gaussian{slices.Repeat([]float64{mean}, p), newTriangle(p)}
	for i := range p {
		g.root[i][i] = widen(sd)
	}
	return g, nil
}

// Mean is the mean vector.
func (g Gaussian) Mean() []float64 {
	return slices.Clone(g.mean)
}

// Cov is the covariance matrix, by rows.
func (g Gaussian) Cov() [][]float64 {
	columns := make([][]wide, len(g.root))
	for j := range columns {
		columns[j] = g.root.column(j, 0, len(g.root))
	}
	return gram(columns)
}

// gram is the matrix of the inner products of the vectors.
func gram(vectors [][]wide) [][]float64 {
	products := make([][]float64, len(vectors))
	for i := range vectors {
		products[i] = make([]float64, len(vectors))
		for j := range i + 1 {
			product := dot(vectors[i], vectors[j]).hi
			products[i][j], products[j][i] = product, product
		}
	}
	return products
}
