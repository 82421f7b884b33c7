package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"urok/generator/estimator"
)

var matrixFunctions = []Function{
	transform("cbind(column, …)", "a matrix by columns; a number is repeated", planColumns),
	transform("reshape(list, rows, columns)", "a matrix, filled by rows", planReshape),
	transform("transpose(A)", "its columns as rows", planTranspose),
	transform("eye(n)", "the identity matrix", planIdentity),
	transform("diag(A)", "the diagonal of a matrix, or the matrix of a diagonal", planDiagonal),
	transform("outer(x, y)", "the matrix of each x times each y", planOuter),
	transform("dist(X, Z)", "distances between the rows of two matrices, or the numbers of two lists", planDistances),
}

// planColumns also sets matrices side by side.
func planColumns(p *Planner) Plan {
	type column struct{ first, stride int }
	var columns []column
	rows, first, firstList := 1, 0, slices.IndexFunc(p.Args, Value.IsList)
	if firstList >= 0 {
		rows = p.Args[firstList].Shape[0]
	}
	for i, argument := range p.Args {
		switch shape := argument.Shape; {
		case len(shape) == 0:
			columns = append(columns, column{first, 0})
		case len(shape) > 2 || shape[0] != rows:
			p.Mismatch(firstList, i, "give each column as many rows")
		case len(columns) <= MaxSize:
			for j := range shape[1:].Len() {
				columns = append(columns, column{first + j, shape[1:].Len()})
			}
		}
		first += argument.Len()
	}
	return Plan{Layout: shaped(rows, len(columns)), Pick: func(i int) int {
		c := columns[i%len(columns)]
		return c.first + i/len(columns)*c.stride
	}}
}

func planReshape(p *Planner) Plan {
	layout := shaped(p.Count(1), p.Count(2))
	if layout.Len() != p.Args[0].Len() {
		p.Fail(0, "", "%s does not fill %s", p.Args[0].Describe(), layout.Describe())
	}
	return Plan{Layout: layout, Ignores: 2, Pick: inOrder}
}

// planTranspose refuses a list. It would stay as it is, and x @ transpose(x) would be one number.
func planTranspose(p *Planner) Plan {
	if len(p.Args[0].Shape) == 1 {
		p.wrongShape(0, "a matrix", "a list needs no transposing: write x @ A @ x, or outer(x, y) for a column times a row")
	}
	rows, columns := p.Matrix(0)
	return Plan{Layout: shaped(columns, rows), Pick: func(i int) int { return i%rows*columns + i/rows }}
}

func planIdentity(p *Planner) Plan {
	n := p.Count(0)
	return Plan{Layout: shaped(n, n), Ignores: 1, Forward: func(out []float64, _ [][]float64) estimator.Reason {
		copy(out, identity(n))
		return ""
	}}
}

func identity(n int) []float64 {
	numbers := make([]float64, n*n)
	for i := range n {
		numbers[i*n+i] = 1
	}
	return numbers
}

func planDiagonal(p *Planner) Plan {
	if len(p.Args[0].Shape) > 1 {
		rows, columns := p.Matrix(0)
		return Plan{Layout: shaped(min(rows, columns)), Pick: func(i int) int { return i*columns + i }}
	}
	if !p.Args[0].IsList() {
		p.wrongShape(0, "a list or a matrix", "the identity matrix is eye(n)")
	}
	n := p.List(0)
	return Plan{
		Layout: shaped(n, n), degrees: linear,
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			clear(out)
			for i, x := range args[0] {
				out[i*n+i] = x
			}
			return ""
		},
		Backward: func(g Gradient) {
			for i := range n {
				g.Add(0, i, g.Adjoint[i*n+i])
			}
		},
	}
}

func planOuter(p *Planner) Plan {
	rows, columns := p.List(0), p.List(1)
	return product(shaped(rows, columns), rows, 1, columns)
}

// planProduct reads a list as a row on the left of @, and as a column on its right. The result lacks that axis.
func planProduct(p *Planner) Plan {
	a, b := p.Args[0].Shape, p.Args[1].Shape
	switch {
	case len(a) == 0 || len(b) == 0:
		p.Mismatch(0, 1, "multiply by a number with *")
	case len(a) > 2 || len(b) > 2 || a[len(a)-1] != b[0] || a.Len() == 0 || b.Len() == 0:
		p.Mismatch(0, 1, "each row on the left must be as long as each column on the right")
	default:
		left, right := a[:len(a)-1], b[1:]
		return product(shaped(slices.Concat(left, right)...), left.Len(), b[0], right.Len())
	}
	return Plan{}
}

// product multiplies a matrix of rows×inner by one of inner×columns.
func product(layout Layout, rows, inner, columns int) Plan {
	multiply := func(out, a, b []float64) {
		clear(out)
		addProduct(out, 1, blas.NoTrans, blas.NoTrans, general(rows, inner, a), general(inner, columns, b))
	}
	return Plan{
		Layout: layout, Cost: rows * inner * columns, degrees: bilinear,
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			if floats.HasNaN(args[0]) || floats.HasNaN(args[1]) { // BLAS skips the terms with a factor of 0
				return undefined(out, "")
			}
			multiply(out, args[0], args[1])
			return ""
		},
		Backward: func(g Gradient) {
			adjoint := general(rows, columns, g.Adjoint)
			addProduct(g.Adjoints[0], 1, blas.NoTrans, blas.Trans, adjoint, general(inner, columns, g.Args[1]))
			addProduct(g.Adjoints[1], 1, blas.Trans, blas.NoTrans, general(rows, inner, g.Args[0]), adjoint)
		},
		tidy: func(out []float64, args [][]float64) {
			terms := make([]float64, len(out))
			multiply(terms, absolute(args[0]), absolute(args[1]))
			for i := range out {
				out[i] = cancelled(out[i], terms[i])
			}
		},
	}
}

func general(rows, columns int, numbers []float64) blas64.General {
	return mat.NewDense(rows, columns, numbers).RawMatrix()
}

// addProduct adds factor·A·B to a sum, unless that is nil. Each matrix may be transposed first.
func addProduct(sum []float64, factor float64, turnA, turnB blas.Transpose, a, b blas64.General) {
	columns := b.Cols
	if turnB == blas.Trans {
		columns = b.Rows
	}
	vector := func(x []float64) blas64.Vector { return blas64.Vector{N: len(x), Inc: 1, Data: x} }
	switch {
	case sum == nil:
	case columns == 1: // Gemm would make a call for each number
		blas64.Gemv(turnA, factor, a, vector(b.Data), 1, vector(sum))
	default:
		blas64.Gemm(turnA, turnB, factor, a, b, 1, general(len(sum)/columns, columns, sum))
	}
}

func planDistances(p *Planner) Plan {
	x, z := p.Args[0].Shape, p.Args[1].Shape
	if len(x) == 0 || len(x) > 2 || len(z) == 0 || !slices.Equal(x[1:], z[1:]) {
		p.Mismatch(0, 1, "give two lists, or two matrices with as many columns; one point is a matrix of one row, [point]")
		return Plan{}
	}
	width := x[1:].Len()
	row := func(points []float64, i int) []float64 { return points[i*width:][:width] }
	return Plan{
		Layout: shaped(x[0], z[0]), Cost: x[0] * z[0] * (moveCost + 2*width),
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			for k := range out {
				out[k] = floats.Distance(row(args[0], k/z[0]), row(args[1], k%z[0]), 2)
			}
			return ""
		},
		Backward: func(g Gradient) {
			for k, distance := range g.Out {
				// Between equal points the distance has no slope, but its square, which kernels take, has the slope 0.
				for c := 0; c < width && distance > 0 && !math.IsInf(distance, 0); c++ {
					i, j := k/z[0]*width+c, k%z[0]*width+c
					pull := g.Adjoint[k] * (g.Args[0][i] - g.Args[1][j]) / distance
					g.Add(0, i, pull)
					g.Add(1, j, -pull)
				}
			}
		},
	}
}
