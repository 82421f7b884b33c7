package estimator

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// metric is the lower Cholesky factor L of the covariance that the sampler expects. Momenta live in the coordinates
// L⁻¹u, in which the target is round.
type metric struct {
	rows [][]float64 // row i has i+1 elements, or only the diagonal one
}

func identityMetric(n int) metric {
	m := metric{make([][]float64, n)}
	for i := range m.rows {
		m.rows[i] = []float64{1}
	}
	return m
}

// metricOf factorises a covariance. It is not ok if that is not positive definite.
func metricOf(covariance *mat.SymDense) (m metric, ok bool) {
	var factor mat.Cholesky
	if !factor.Factorize(covariance) {
		return metric{}, false
	}
	var lower mat.TriDense
	factor.LTo(&lower)
	return metricFrom(&lower), true
}

func metricFrom(lower mat.Matrix) metric {
	n, _ := lower.Dims()
	m := metric{make([][]float64, n)}
	for i := range m.rows {
		m.rows[i] = mat.Row(nil, i, lower)[:i+1]
		for m.rows[i][0] == 0 && len(m.rows[i]) > 1 {
			m.rows[i] = m.rows[i][1:]
		}
	}
	return m
}

// addProduct adds factor·L·v to u.
func (m metric) addProduct(u []float64, factor float64, v []float64) {
	for i, row := range m.rows {
		u[i] += factor * floats.Dot(row, v[i+1-len(row):i+1])
	}
}

// transposeProduct sets result to Lᵀ·v.
func (m metric) transposeProduct(result, v []float64) {
	clear(result)
	for i, row := range m.rows {
		floats.AddScaled(result[i+1-len(row):i+1], v[i], row)
	}
}

// whiten is L⁻¹·u.
func (m metric) whiten(u []float64) []float64 {
	z := make([]float64, len(u))
	for i, row := range m.rows {
		last := len(row) - 1
		z[i] = (u[i] - floats.Dot(row[:last], z[i-last:i])) / row[last]
	}
	return z
}

func (m metric) logDeterminant() (sum float64) {
	for _, row := range m.rows {
		sum += math.Log(row[len(row)-1])
	}
	return sum
}

// adapted corrects the metric by the spread of draws within each chain. It works in the metric's own coordinates, and
// there shrinks the correlations towards 0 by as much as they are noise (Schäfer and Strimmer, 2005). So what
// the metric knew is kept, however few the draws. change is the largest factor by which a scale moved.
func (m metric) adapted(chains [][][]float64) (next metric, change float64) {
	n := len(m.rows)
	var deviations []float64
	for _, draws := range chains {
		mean := make([]float64, n)
		for _, u := range draws {
			floats.AddScaled(mean, 1/float64(len(draws)), u)
		}
		for _, u := range draws {
			deviations = append(deviations, m.whiten(floats.SubTo(make([]float64, n), u, mean))...)
		}
	}
	count := float64(len(deviations) / n)
	var covariance mat.SymDense
	covariance.SymOuterK(1/count, mat.NewDense(len(deviations)/n, n, deviations).T())
	change = 1
	var squares float64
	for i := range n {
		// A chain that has not moved must not freeze the metric.
		covariance.SetSym(i, i, covariance.At(i, i)+1e-4)
		change = max(change, math.Exp(math.Abs(math.Log(covariance.At(i, i)))/2))
		for j := range i {
			squares += covariance.At(i, j) * covariance.At(i, j) / (covariance.At(i, i) * covariance.At(j, j))
		}
	}
	const drawsPerEffective = 2
	kept := max(0, 1-drawsPerEffective/count*float64(n*(n-1)/2)/squares)
	if n == 1 || squares == 0 {
		kept = 0
	}
	for i := range n {
		for j := range i {
			covariance.SetSym(i, j, covariance.At(i, j)*kept)
		}
	}
	correction, ok := metricOf(&covariance)
	if !ok {
		return m, math.Inf(1)
	}
	var product mat.Dense
	product.Mul(m.dense(), correction.dense())
	return metricFrom(&product), change
}

func (m metric) dense() *mat.Dense {
	dense := mat.NewDense(len(m.rows), len(m.rows), nil)
	for i, row := range m.rows {
		copy(dense.RawRowView(i)[i+1-len(row):], row)
	}
	return dense
}
