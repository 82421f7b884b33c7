package estimator

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// metric is the lower Cholesky factor L of the covariance that the sampler expects. Momenta live in the coordinates
// L⁻¹u, in which the target is round, and in the order of the pattern.
type metric struct {
	pattern
	columns [][]float64 // each from the diagonal down, as far as the pattern has it
}

// diagonalMetric has the given scale along each coordinate.
func (p pattern) diagonalMetric(scale func(coordinate int) float64) metric {
	m := metric{p, p.zeros()}
	for k, column := range m.columns {
		column[0] = scale(p.order[k])
	}
	return m
}

// metricOf factorises a covariance. It is not ok if that is not positive definite.
func (p pattern) metricOf(covariance mat.Symmetric) (m metric, ok bool) {
	columns := p.zeros()
	for k, column := range columns {
		for i := range column {
			column[i] = covariance.At(p.order[k], p.order[k+i])
		}
	}
	return p.factorise(columns)
}

// factorise works in place on the part of a covariance that the pattern has. The rest is taken to be what the
// pattern's independences make it.
func (p pattern) factorise(columns [][]float64) (m metric, ok bool) {
	for k, column := range columns {
		if !(column[0] > 0) {
			return metric{}, false
		}
		floats.Scale(1/math.Sqrt(column[0]), column)
		for i := 1; i < len(column); i++ {
			later := columns[k+i]
			floats.AddScaled(later, -column[i], column[i:][:len(later)])
		}
	}
	return metric{p, columns}, true
}

// addProduct adds factor·L·v to u. It writes over scratch.
func (m metric) addProduct(u []float64, factor float64, v, scratch []float64) {
	clear(scratch)
	for k, column := range m.columns {
		sum := scratch[k] + v[k]*column[0]
		if len(column) > 1 {
			floats.AddScaled(scratch[k:][:len(column)], v[k], column)
		}
		u[m.order[k]] += factor * sum
	}
}

// moved is u + factor·L·v.
func (m metric) moved(u []float64, factor float64, v []float64) []float64 {
	u = slices.Clone(u)
	m.addProduct(u, factor, v, make([]float64, len(u)))
	return u
}

// transposeProduct sets result to Lᵀ·v.
func (m metric) transposeProduct(result, v []float64) {
	for k, i := range m.order {
		result[k] = v[i]
	}
	for k, column := range m.columns {
		if len(column) == 1 {
			result[k] *= column[0]
		} else {
			result[k] = floats.Dot(column, result[k:][:len(column)])
		}
	}
}

// whiten is L⁻¹·(u − centre).
func (m metric) whiten(u, centre []float64) []float64 {
	z := make([]float64, len(u))
	for k, i := range m.order {
		z[k] = u[i] - centre[i]
	}
	for k, column := range m.columns {
		z[k] /= column[0]
		floats.AddScaled(z[k+1:k+len(column)], -z[k], column[1:])
	}
	return z
}

func (m metric) logDeterminant() (sum float64) {
	for _, column := range m.columns {
		sum += math.Log(column[0])
	}
	return sum
}

// adapted corrects the metric by the spread of draws within each chain. It works in the metric's own coordinates, and
// there shrinks the correlations towards 0 by as much as they are noise (Schäfer and Strimmer, 2005). So what
// the metric knew is kept, however few the draws. change is the largest factor by which a scale moved.
func (m metric) adapted(chains [][][]float64) (next metric, change float64) {
	covariance, count := m.whitenedCovariance(chains)
	change = 1
	for _, column := range covariance {
		column[0] += 1e-4 // a chain that has not moved must not freeze the metric
		change = max(change, math.Exp(math.Abs(math.Log(column[0]))/2))
	}
	var squares, pairs float64
	for k, column := range covariance {
		for i := 1; i < len(column); i++ {
			squares, pairs = squares+column[i]*column[i]/(column[0]*covariance[k+i][0]), pairs+1
		}
	}
	const drawsPerEffective = 2
	kept := 0.0
	if squares > 0 {
		kept = max(0, 1-drawsPerEffective/count*pairs/squares)
	}
	for _, column := range covariance {
		floats.Scale(kept, column[1:])
	}
	correction, ok := m.factorise(covariance)
	if !ok {
		return m, math.Inf(1)
	}
	next = metric{m.pattern, m.zeros()}
	for k, column := range correction.columns {
		for i, weight := range column {
			floats.AddScaled(next.columns[k][i:][:len(m.columns[k+i])], weight, m.columns[k+i])
		}
	}
	return next, change
}

// whitenedCovariance is that within the chains, in the metric's coordinates and as far as its pattern has it.
func (m metric) whitenedCovariance(chains [][][]float64) (columns [][]float64, count float64) {
	columns, count = m.zeros(), float64(len(chains)*len(chains[0]))
	for _, draws := range chains {
		mean := make([]float64, len(columns))
		for _, u := range draws {
			floats.AddScaled(mean, 1/float64(len(draws)), u)
		}
		for _, u := range draws {
			z := m.whiten(u, mean)
			for k, column := range columns {
				floats.AddScaled(column, z[k]/count, z[k:][:len(column)])
			}
		}
	}
	return columns, count
}
