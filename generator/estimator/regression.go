package estimator

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"
)

const (
	// maxMagnitude keeps the product of two inputs finite.
	maxMagnitude = 1e150
	// maxDegree is past the point where any points give usable powers.
	maxDegree = 100
	// Columns given as float64 count as dependent past this condition number: 0.1 + 0.2 is not quite 0.3.
	tableCondition = 1e13
	// Past this condition number too few digits outlast the rounding of wide numbers.
	wideCondition = 1e25
	// Tables with more than this many rows × columns² are first shrunk in float64, for speed.
	largeTable = 1e6
	// dataNoise is the relative rounding error of the data, with a margin.
	dataNoise = 4e-16
)

// Regression is the data of a linear model y = Xw + noise. Making one takes time in proportion to
// the number of observations; its methods do not. The zero value has no features, and gives no results.
type Regression struct {
	basis  basis
	n      int
	factor triangle // of [X y]
	// deficient is true when X is known to lack full rank, whatever its entries round to.
	deficient bool
	distinct  int // values of x, for a polynomial
}

// NewRegression takes the columns of X, one for each feature and each as long as y.
// Values are at most 10¹⁵⁰ in magnitude.
func NewRegression(columns [][]float64, y []float64) (*Regression, error) {
	if len(columns) == 0 {
		return nil, errNoFeatures
	}
	for j, column := range columns {
		if err := checkColumn(fmt.Sprintf("feature %d", j), column, y); err != nil {
			return nil, err
		}
	}
	if err := checkValues("y", y); err != nil {
		return nil, err
	}
	n, p := len(y), len(columns)
	system := mat.NewDense(n, p+1, nil)
	for j, column := range columns {
		system.SetCol(p-1-j, column)
	}
	system.SetCol(p, y)
	if n > p+1 && float64(n)*float64(p*p) > largeTable {
		system = shrink(system)
	}
	r := &Regression{basis: basis{size: p}, n: n, factor: newTriangle(p + 1), deficient: n < p}
	for i := range system.RawMatrix().Rows {
		r.factor.addRow(widenAll(system.RawRowView(i)))
	}
	return r, nil
}

// shrink replaces a tall system with the square R of its QR factorisation, which has the same solutions.
func shrink(system *mat.Dense) *mat.Dense {
	// LQ of the transpose is the same thing, and runs along gonum's rows instead of across them.
	transposed := mat.DenseCopyOf(system.T()).RawMatrix()
	size := transposed.Rows
	tau, work := make([]float64, size), []float64{0}
	lapack64.Gelqf(transposed, tau, work, -1)
	work = make([]float64, int(work[0]))
	lapack64.Gelqf(transposed, tau, work, len(work))
	r := mat.NewDense(size, size, nil)
	for j := range size {
		for i := range j + 1 {
			r.Set(i, j, transposed.Data[j*transposed.Stride+i])
		}
	}
	return r
}

// NewPolynomialRegression takes the features 1, x, …, x^degree, for a degree up to 100.
// It is far more accurate than [NewRegression] on rounded powers.
func NewPolynomialRegression(x, y []float64, degree int) (*Regression, error) {
	err := cmp.Or(checkRange("the degree", float64(degree), 0, maxDegree), checkColumn("x", x, y), checkValues("y", y))
	if err != nil {
		return nil, err
	}
	r := emptyPolynomial(degree, len(y), len(slices.Compact(slices.Sorted(slices.Values(x)))))
	for i := range x {
		powers, err := r.basis.features(x[i : i+1])
		if err != nil {
			return nil, err
		}
		r.factor.addRow(append(powers, widen(y[i])))
	}
	return r, nil
}

// emptyPolynomial is a polynomial regression whose factor has no rows of the data yet.
func emptyPolynomial(degree, n, distinct int) *Regression {
	return &Regression{
		basis:     basis{degree + 1, true},
		n:         n,
		factor:    newTriangle(degree + 2),
		deficient: distinct <= degree,
		distinct:  distinct,
	}
}

// LowerDegree is a polynomial regression on the same data with fewer powers. It does not read the data again.
func (r *Regression) LowerDegree(degree int) (*Regression, error) {
	if !r.basis.polynomial {
		return nil, errorf(ErrDomain, "the features are not powers")
	}
	if err := checkRange("the degree", float64(degree), 0, float64(r.basis.size-1)); err != nil {
		return nil, err
	}
	lower := emptyPolynomial(degree, r.n, r.distinct)
	for _, row := range r.factor {
		lower.factor.addRow(slices.Clone(row[r.basis.size-lower.basis.size:]))
	}
	return lower, nil
}

func checkColumn(name string, column, y []float64) error {
	switch {
	case len(column) != len(y):
		return errorf(ErrSize, "%s has %d values, but y has %d", name, len(column), len(y))
	case len(y) == 0:
		return errorf(ErrSize, "there are no observations")
	}
	return checkValues(name, column)
}

func checkValues(name string, values []float64) error {
	for _, value := range values {
		if err := checkRange(name, value, -maxMagnitude, maxMagnitude); err != nil {
			return err
		}
	}
	return nil
}

// Dims returns the numbers of observations and of weights.
func (r *Regression) Dims() (n, p int) {
	return r.n, r.basis.size
}

// LeastSquares is the maximum-likelihood fit, which minimises ‖y − Xw‖².
// The reason for none is [RankDeficient], or [IllConditioned] for powers that are independent only in theory.
func (r *Regression) LeastSquares() Maybe[Fit] {
	switch {
	case r.n == 0:
		return undefined[Fit](NoData)
	case r.deficient, !r.basis.polynomial && !r.factor.conditionBelow(r.basis.size, tableCondition):
		return undefined[Fit](RankDeficient)
	case r.basis.polynomial && !r.factor.conditionBelow(r.basis.size, wideCondition):
		return undefined[Fit](IllConditioned)
	}
	weights, lengths := r.factor.weights(), r.factor.lengths()
	for j, w := range weights {
		// The line through (1, 0.1), (2, 0.2) and (3, 0.3) has no intercept, though their roundings do.
		if math.Abs(w.hi)*lengths[j] < dataNoise*lengths[len(weights)] {
			weights[j] = wide{}
		}
	}
	fit, err := r.basis.fit(weights)
	if err != nil {
		return undefined[Fit](IllConditioned)
	}
	return defined(fit)
}
