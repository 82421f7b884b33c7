package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"urok/generator/estimator"
)

// The reasons why a function of a matrix has no value.
const (
	Singular            estimator.Reason = "singular"
	NotPositiveDefinite estimator.Reason = "not_positive_definite"
)

// worstCondition is the condition number past which a solution may have fewer than two right digits.
const worstCondition = 1e14

var (
	logDeterminant = &Function{Name: "log(det)", Plan: planDeterminant(true)}

	factorisations = []Function{
		transform("solve(A, b)", "the x of A @ x = b", planSolve),
		transform("inv(A)", "the inverse of a matrix", planSolve),
		transform("det(A)", "its determinant", planDeterminant(false)),
		transform("chol(A)", "the lower L of A = L @ transpose(L)", planCholesky),
	}
)

// scaledLU is the LU factorisation of R·A·C, where the diagonal R and C are powers of 2 that bring each row and column
// to about 1. A matrix then does not seem singular because its columns are in different units.
type scaledLU struct {
	mat.LU
	rows, columns []float64
}

// factorise is nil if the matrix is singular within rounding, or has a number that is not finite.
func factorise(n int, numbers []float64) *scaledLU {
	if !allFinite(numbers) {
		return nil
	}
	scale := func(line mat.Vector) float64 {
		_, exponent := math.Frexp(mat.Norm(line, math.Inf(1)))
		factor := math.Ldexp(1, -max(exponent, -1000))
		line.(*mat.VecDense).ScaleVec(factor, line)
		return factor
	}
	a, f := mat.NewDense(n, n, slices.Clone(numbers)), &scaledLU{}
	for i := range n {
		f.rows = append(f.rows, scale(a.RowView(i)))
	}
	for j := range n {
		f.columns = append(f.columns, scale(a.ColView(j)))
	}
	f.Factorize(a)
	if !(f.Cond() < worstCondition) {
		return nil
	}
	return f
}

func allFinite(numbers []float64) bool {
	return !slices.ContainsFunc(numbers, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// whyNot is the reason for a matrix that cannot be factorised, unless its numbers are already undefined.
func whyNot(numbers []float64, why estimator.Reason) estimator.Reason {
	if !allFinite(numbers) {
		return ""
	}
	return why
}

// solve gives A⁻¹·B, or with isTransposed the same for the transpose of A.
func (f *scaledLU) solve(b []float64, isTransposed bool) []float64 {
	before, after := f.rows, f.columns
	if isTransposed {
		before, after = after, before
	}
	x := mat.NewDense(len(before), len(b)/len(before), slices.Clone(b))
	scaleRows := func(factors []float64) {
		for i, factor := range factors {
			floats.Scale(factor, x.RawRowView(i))
		}
	}
	scaleRows(before)
	_ = f.SolveTo(x, isTransposed, x) // it fails only for a condition that factorise refuses
	scaleRows(after)
	return x.RawMatrix().Data
}

// planSolve also inverts, which is to solve for the identity.
func planSolve(p *Planner) Plan {
	n := p.Square(0)
	shape := p.Args[len(p.Args)-1].Shape
	if len(shape) == 0 || len(shape) > 2 || shape[0] != n || shape.Len() == 0 {
		p.Mismatch(0, len(p.Args)-1, "b needs a number or a row for each row of A")
		return Plan{}
	}
	columns := shape[1:].Len()
	return Plan{
		Layout: shaped(shape...), Cost: 1000 + n*n*(n/2+2*columns),
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			switch f := factorise(n, args[0]); {
			case f == nil:
				return undefined(out, whyNot(args[0], Singular))
			case len(args) == 1:
				copy(out, f.solve(identity(n), false))
			default:
				copy(out, f.solve(args[1], false))
			}
			return ""
		},
		Backward: func(g Gradient) {
			if f := factorise(n, g.Args[0]); f != nil {
				byB := f.solve(g.Adjoint, true)
				addProduct(g.Adjoints[0], -1, blas.NoTrans, blas.Trans, general(n, columns, byB), general(n, columns, g.Out))
				if len(g.Args) > 1 && g.Adjoints[1] != nil {
					floats.Add(g.Adjoints[1], byB)
				}
			}
		},
		tidy: func(out []float64, args [][]float64) { dropNeedless(n, args[0], out) },
	}
}

// dropNeedless sets to 0 each number of a solution whose part in every equation is within that equation's rounding.
func dropNeedless(n int, a, x []float64) {
	columns, terms := len(x)/n, make([]float64, len(x))
	addProduct(terms, 1, blas.NoTrans, blas.NoTrans, general(n, n, absolute(a)), general(n, columns, absolute(x)))
	for k := range x {
		isNeedless := x[k] != 0
		for step := 0; step < n && isNeedless; step++ {
			equation := (k/columns + step) % n // the diagonal is the likeliest to need it
			isNeedless = math.Abs(a[equation*n+k/columns]*x[k]) <= variableRoundings*epsilon*terms[equation*columns+k%columns]
		}
		if isNeedless {
			x[k] = 0
		}
	}
}

// planDeterminant gives 0 for a matrix that is singular within rounding.
func planDeterminant(isLog bool) func(*Planner) Plan {
	return func(p *Planner) Plan {
		n := p.Square(0)
		return Plan{
			Cost: 1000 + n*n*n/2,
			Forward: func(out []float64, args [][]float64) estimator.Reason {
				if !allFinite(args[0]) {
					return undefined(out, "")
				}
				log, sign := math.Inf(-1), 1.0
				if f := factorise(n, args[0]); f != nil {
					log, sign = f.LogDet()
					for i := range n {
						log -= math.Log(f.rows[i]) + math.Log(f.columns[i])
					}
				}
				out[0] = sign * math.Exp(log)
				if isLog {
					out[0] = math.Log(sign) + log
				}
				return ""
			},
			Backward: func(g Gradient) {
				factor := g.Adjoint[0]
				if !isLog {
					factor *= g.Out[0]
				}
				if f := factorise(n, g.Args[0]); f != nil {
					floats.AddScaled(g.Adjoints[0], factor, f.solve(identity(n), true))
				}
			},
			// The determinant of whole numbers is whole.
			tidy: func(out []float64, args [][]float64) {
				if !isLog && !slices.ContainsFunc(args[0], func(x float64) bool { return x != math.Trunc(x) }) {
					out[0] = math.Round(out[0])
				}
			},
		}
	}
}

// planCholesky takes the mean of a matrix and its transpose, if they differ only as rounding makes a covariance differ.
func planCholesky(p *Planner) Plan {
	n := p.Square(0)
	return Plan{
		Layout: shaped(n, n), Cost: 1000 + n*n*n/3,
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			const asymmetry = 1e-4
			a := args[0]
			clear(out)
			for i := range n {
				for j := i; j < n; j++ {
					if !(math.Abs(a[i*n+j]-a[j*n+i]) <= asymmetry*math.Sqrt(a[i*n+i])*math.Sqrt(a[j*n+j])) {
						return undefined(out, whyNot(a, NotPositiveDefinite))
					}
					out[j*n+i] = a[i*n+j]/2 + a[j*n+i]/2
				}
			}
			// mat.Cholesky also estimates the condition number, which takes longer than a small matrix's factor.
			if _, ok := lapack64.Potrf(blas64.Symmetric{Uplo: blas.Lower, N: n, Stride: n, Data: out}); !ok {
				return undefined(out, NotPositiveDefinite)
			}
			return ""
		},
		Backward: func(g Gradient) { choleskyBackward(n, g) },
	}
}

// choleskyBackward adds the symmetric part of L⁻ᵀ·Φ(Lᵀ·L̄)·L⁻¹, where Φ keeps the lower triangle and half the diagonal.
func choleskyBackward(n int, g Gradient) {
	l := mat.NewTriDense(n, mat.Lower, g.Out).RawTriangular()
	s := general(n, n, slices.Clone(g.Adjoint))
	blas64.Trmm(blas.Left, blas.Trans, 1, l, s)
	for i := range n {
		s.Data[i*n+i] /= 2
		clear(s.Data[i*n+i+1 : (i+1)*n])
	}
	blas64.Trsm(blas.Left, blas.Trans, 1, l, s)
	blas64.Trsm(blas.Right, blas.NoTrans, 1, l, s)
	for k := range s.Data {
		g.Add(0, k, s.Data[k]/2+s.Data[k%n*n+k/n]/2)
	}
}
