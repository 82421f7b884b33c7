package estimator

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// triangle is the R of a QR factorisation, by rows. For a system [X y] with p features it has p+1 rows:
// the last column holds Qᵀy, and the last diagonal entry is the length of the residual.
type triangle [][]wide

func newTriangle(size int) triangle {
	t := make(triangle, size)
	for i := range t {
		t[i] = make([]wide, size)
	}
	return t
}

func (t triangle) clone() triangle {
	c := make(triangle, len(t))
	for i := range t {
		c[i] = slices.Clone(t[i])
	}
	return c
}

// addRow adds one row to the factorised system, and destroys the row.
func (t triangle) addRow(row []wide) {
	for i := range t {
		rotate(t[i][i:], row[i:])
	}
}

// rotate applies to two rows the Givens rotation that makes lower[0] zero.
// Unlike a Householder reflection, it keeps a small row accurate beside a huge one.
func rotate(upper, lower []wide) {
	if lower[0].hi == 0 {
		return
	}
	length := upper[0].hypot(lower[0])
	cos, sin := upper[0].div(length), lower[0].div(length)
	upper[0], lower[0] = length, wide{}
	for j := 1; j < len(upper); j++ {
		u, l := upper[j], lower[j]
		upper[j], lower[j] = cos.mul(u).add(sin.mul(l)), cos.mul(l).sub(sin.mul(u))
	}
}

// column is a copy of the rows from..to of column j.
func (t triangle) column(j, from, to int) []wide {
	column := make([]wide, 0, to-from)
	for _, row := range t[from:to] {
		column = append(column, row[j])
	}
	return column
}

// solve overwrites b with R⁻¹b, for the leading block of R that fits b.
func (t triangle) solve(b []wide) []wide {
	for i := range slices.Backward(b) {
		b[i] = b[i].sub(dot(b[i+1:], t[i][i+1:])).div(t[i][i])
	}
	return b
}

// solveTransposed overwrites b with R⁻ᵀb, for the leading block of R that fits b.
func (t triangle) solveTransposed(b []wide) []wide {
	for i := range b {
		if b[i].hi == 0 && t[i][i].hi != 0 {
			continue
		}
		b[i] = b[i].div(t[i][i])
		for j := i + 1; j < len(b); j++ {
			b[j] = b[j].sub(t[i][j].mul(b[i]))
		}
	}
	return b
}

// inverse is the inverse of the leading block of R.
func (t triangle) inverse(size int) triangle {
	inverse := newTriangle(size)
	for i, row := range inverse {
		row[i] = wideOne
		t.solveTransposed(row)
	}
	return inverse
}

// weights is the least-squares solution of the system.
func (t triangle) weights() []wide {
	p := len(t) - 1
	weights := t.solve(t.column(p, 0, p))
	values, lengths := narrowAll(weights), t.lengths()
	for j := range weights {
		if isNoise(values, lengths, j) {
			weights[j] = wide{}
		}
	}
	return weights
}

// lengths are the lengths of the columns of [X y].
func (t triangle) lengths() []float64 {
	lengths := make([]float64, len(t))
	for j := range lengths {
		lengths[j] = norm(t.column(j, 0, len(t)))
	}
	return lengths
}

// conditionBelow bounds the condition number of the first columns of X, each scaled to length 1
// so that the units of a feature do not matter. It is false if they are dependent.
func (t triangle) conditionBelow(columns int, limit float64) bool {
	lengths, condition := t.lengths(), 0.0
	for j, row := range t.inverse(columns) {
		condition = math.Hypot(condition, lengths[j]*norm(row))
	}
	return condition < limit
}

func norm(v []wide) float64 {
	return floats.Norm(narrowAll(v), 2)
}
