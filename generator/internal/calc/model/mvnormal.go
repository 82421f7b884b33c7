package model

import (
	"fmt"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// positiveDefinite is the range of a covariance. The parameter's value is 1 if the matrix is so, and 0 if not.
const positiveDefinite family.Range = "symmetric and positive definite"

// mvNormal is the normal distribution of a list, or of each row of a matrix.
func (b *lawBuilder) mvNormal() *Law {
	arguments := b.ordered([]string{"mean", "cov"})
	mean, cov := b.evaluate(arguments[0]), b.evaluate(arguments[1])
	apply := func(f *expression.Function, operands ...Value) Value {
		return b.planned(expression.NewCall(f, b.form.Offset, slices.Repeat(arguments[1:], len(operands))...), operands)
	}
	named := func(name string, operands ...Value) Value {
		return apply(expression.Lookup(name, len(operands)), operands...)
	}
	factor := apply(expression.CovarianceFactor, cov)
	l := &Law{low: minusInfinity, high: infinity}
	l.require("mean", family.Real, mean, arguments[0].Start())
	l.require("cov", positiveDefinite, Value{Node: hasFactor(cov.Node, factor.Node)}, arguments[1].Start())
	b.setVectorShape(l, mean, cov.Shape[0])
	shaped := func(x *autodiff.Node) Value { return Value{Node: x, Layout: expression.Layout{Shape: l.shape.Shape}} }
	ofRows := func(x *autodiff.Node) *autodiff.Node {
		return apply(expression.LogMVNormal, shaped(x), mean, factor).Node
	}
	ofRows(constant(make([]float64, l.Size)...)) // the shapes must fit, also if nothing asks for the density
	l.logDensity = func(x *autodiff.Node) *autodiff.Node { return autodiff.Sum(ofRows(x)) }

	positions := slices.Repeat(autodiff.Positions(mean.Size), l.Size/mean.Size)
	means, rows := autodiff.Gather(mean.Node, positions...), constant(float64(l.Size/cov.Shape[0]))
	l.fromScores = func(scores *autodiff.Node) (x, logJacobian *autodiff.Node) {
		logDeterminant := autodiff.Sum(call("log", named("diag", factor).Node))
		correlated := named("@", shaped(scores), named("transpose", factor)).Node
		return call("+", means, correlated), call("*", rows, logDeterminant)
	}
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		x, _ := l.fromScores(autodiff.Apply(expression.Quantile(family.Find("normal", 2)), uniform, zero, one))
		return x
	}
	if l.each, l.isJoint = ofRows, len(l.shape.Shape) == 1; l.isJoint {
		// Each number given all the others is normal too (Bürkner, Gabry and Vehtari, 2021).
		l.each = func(x *autodiff.Node) *autodiff.Node {
			precision := named("inv", cov)
			pulls, precisions := named("@", precision, shaped(call("-", x, means))).Node, named("diag", precision).Node
			sds := call("/", one, call("sqrt", precisions))
			return EachLogDensity(family.Find("normal", 2), call("/", pulls, precisions), []*autodiff.Node{zero, sds})
		}
	}
	return l
}

// setVectorShape gives the law the shape of its data, of its size= or of its mean, and otherwise that of one list.
func (b *lawBuilder) setVectorShape(l *Law, mean Value, length int) {
	b.operands = []Value{{Layout: expression.Layout{Shape: []int{length}}}}
	switch data, isObserved := b.Values[b.Statement]; {
	case isObserved && data.IsList():
		b.operands[0].Layout = data.Layout
	case b.HasSize():
		if size := b.sizeOf(b.Law.Size); len(size) == 1 && size[0] != length {
			fail(
				diag.Faultf(b.Law.Size.Start(), "size is the shape of the whole draw, and this mvnormal gives lists of %d", length).
					WithFix(fmt.Sprintf("for %d of them write size=[%[1]d, %d]", size[0], length)),
			)
		}
		b.operands = nil
	case len(mean.Shape) == 2:
		b.operands[0].Layout = mean.Layout
	case b.Rows > 0 && b.Rows != length:
		fail(diag.Faultf(b.form.Offset, "mvnormal gives a whole list, which does not fit in a row").
			WithFix("add size= with the length of the list, and give each column a name: x = z[0]; y = z[1]"))
	}
	b.setShape(l)
}

// hasFactor is 1 if a matrix has its Cholesky factor, 0 if it has none, and NaN if the matrix itself is not finite.
func hasFactor(matrix, factor *autodiff.Node) *autodiff.Node {
	return autodiff.New(1, 1, func(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
		return func() {
			switch {
			case !math.IsNaN(args[1].Value[0]):
				out.Value[0] = 1
			case slices.ContainsFunc(args[0].Value, func(x float64) bool { return !isFinite(x) }):
				out.Value[0] = math.NaN()
			default:
				out.Value[0] = 0
			}
		}, nil
	}, matrix, factor)
}

// addCorrelated builds a normal list from standard scores, through the Cholesky factor of its covariance.
func (g *Graph) addCorrelated(s *Statement, l *Law) {
	g.Standardised[s] = Standardisation{First: len(g.Coordinates), Multiplier: one}
	scores, unknown := g.addCoordinates(s, l.Size, estimator.Reals()), l.shape
	var logJacobian *autodiff.Node
	unknown.Node, logJacobian = l.fromScores(scores)
	// The density of the scores needs no solving, which a nearly singular covariance would make inexact.
	g.Prior = append(g.Prior, call("-", normalDensity(scores, zero, one), logJacobian))
	g.Values[s], g.jacobian = unknown, append(g.jacobian, logJacobian)
}
