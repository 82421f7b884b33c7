package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
)

// MVNormal is the name of the normal distribution of a list.
const MVNormal = "mvnormal"

var mvNormalFunction = Function{
	Name: MVNormal, Parameters: []string{"x", "mean", "cov"},
	Summary: "normal density of a list, or of each row of a matrix",
	Expand: func(offset int, arguments []*Expr) (*Expr, *Error) {
		factor := NewCall(CovarianceFactor, offset, arguments[2])
		return NewCall(Lookup("exp", 1), offset, NewCall(LogMVNormal, offset, arguments[0], arguments[1], factor)), nil
	},
}

var (
	// CovarianceFactor is chol, under the name that its errors need.
	CovarianceFactor = &Function{Name: "cov of " + MVNormal, Plan: planCholesky}
	// LogMVNormal is the log density of a list, or of each row of a matrix. It takes that, the mean and the
	// [CovarianceFactor]. The mean may be one number, a list, or a matrix with a row for each.
	LogMVNormal = &Function{Name: MVNormal, Plan: planLogMVNormal}
)

func planLogMVNormal(p *Planner) Plan {
	n, shape, mean := p.Square(2), p.Args[0].Shape, p.Args[1].Shape
	if len(shape) == 0 || shape[len(shape)-1] != n {
		p.Mismatch(0, 2, "cov needs a row and a column for each number of a list, or for each column of a matrix")
		return Plan{}
	}
	if len(mean) > 0 && !slices.Equal(mean, shape) && !slices.Equal(mean, shape[len(shape)-1:]) {
		p.Mismatch(0, 1, "give one mean for all, or one for each number")
	}
	rows := shape.Len() / n
	// solve multiplies each row by the inverse of the factor, or of its transpose.
	solve := func(factor, x []float64, isTransposed blas.Transpose) []float64 {
		for row := range slices.Chunk(x, n) {
			lower := blas64.Triangular{Uplo: blas.Lower, Diag: blas.NonUnit, N: n, Stride: n, Data: factor}
			blas64.Trsv(isTransposed, lower, blas64.Vector{N: n, Inc: 1, Data: row})
		}
		return x
	}
	scores := func(args [][]float64) []float64 {
		residuals := slices.Clone(args[0])
		for i := range residuals {
			residuals[i] -= args[1][i%len(args[1])]
		}
		return solve(args[2], residuals, blas.NoTrans)
	}
	return Plan{
		Layout: shaped(shape[:len(shape)-1]...), Cost: 200 + 20*n + rows*(30+n*n),
		Forward: func(out []float64, args [][]float64) estimator.Reason {
			logConstant, z := float64(n)*math.Log(2*math.Pi)/2, scores(args)
			for i := range n {
				logConstant += math.Log(args[2][i*n+i])
			}
			for row := range out {
				out[row] = -floats.Dot(z[row*n:][:n], z[row*n:][:n])/2 - logConstant
			}
			return ""
		},
		Backward: func(g Gradient) {
			z := scores(g.Args)
			for k, pull := range solve(g.Args[2], slices.Clone(z), blas.Trans) {
				row, i := k/n, k%n
				g.Add(0, k, -g.Adjoint[row]*pull)
				g.Add(1, k%len(g.Args[1]), g.Adjoint[row]*pull)
				if byFactor := g.Adjoints[2]; byFactor != nil {
					floats.AddScaled(byFactor[i*n:][:i+1], g.Adjoint[row]*pull, z[row*n:][:i+1])
					byFactor[i*n+i] -= g.Adjoint[row] / g.Args[2][i*n+i]
				}
			}
		},
	}
}
