package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// categories reads the list of a law that has one number for each category.
func (b *lawBuilder) categories(l *Law, node *expression.Expr, name string, within family.Range) *autodiff.Node {
	if b.Rows > 0 {
		fail(diag.Faultf(b.form.Offset, "%s gives a whole list, which does not fit in a row", b.form.Name))
	}
	v := b.operand(node)
	l.require(name, within, v, node.Start())
	if b.setShape(l); len(l.shape.Shape) != 1 || l.Size < 2 || l.Size > maxUnknowns {
		fail(diag.Faultf(node.Start(), "%s needs a list of 2 to %d numbers, one for each category", b.form.Name, maxUnknowns).
			WithFix("write p ~ dirichlet([1, 1, 1]), or p[category] ~ dirichlet(1)"))
	}
	if v.Size == 1 {
		return autodiff.Gather(v.Node, make([]int, l.Size)...)
	}
	return v.Node
}

// requireUnitSum fails for fixed chances that do not sum to 1.
func requireUnitSum(chances *autodiff.Node, offset int) {
	if chances.Constant != nil && !(math.Abs(floats.Sum(chances.Constant)-1) < 1e-6) {
		fail(diag.Faultf(offset, "these chances sum to %s, but must sum to 1", Show(floats.Sum(chances.Constant))).
			WithFix("divide them by their sum: w/sum(w)"))
	}
}

func (b *lawBuilder) dirichlet() *Law {
	l := &Law{isSimplex: true, low: zero, high: one}
	alpha := b.categories(l, b.ordered([]string{"alpha"})[0], "alpha", family.Positive)
	l.logDensity = func(p *autodiff.Node) *autodiff.Node {
		requireUnitSum(p, b.Offset)
		return autodiff.Sum(
			call("lgamma", autodiff.Sum(alpha)),
			call("neg", call("lgamma", alpha)),
			call("xlogy", call("-", alpha, one), p))
	}
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		gammas := autodiff.Apply(expression.Quantile(family.Find("gamma", 2)), uniform, alpha, one)
		return call("/", gammas, autodiff.Sum(gammas))
	}
	return l
}

// unitSum is the range of the sum of a multinomial's chances.
const unitSum family.Range = "1"

func (b *lawBuilder) multinomial() *Law {
	l := &Law{IsWhole: true}
	arguments := b.ordered([]string{"p"}, []string{"n", "p"})
	p := b.categories(l, arguments[len(arguments)-1], "p", family.Chance)
	requireUnitSum(p, b.form.Offset)
	l.require("the sum of p", unitSum, Value{Node: autodiff.Sum(p)}, b.form.Offset)
	var trials *autodiff.Node
	if len(arguments) == 2 {
		n := b.evaluate(arguments[0])
		if trials = n.Node; n.IsList() {
			fail(diag.Faultf(arguments[0].Start(), "n of multinomial is one number, not a list"))
		}
		l.require("n", family.Count, n, arguments[0].Start())
	} else if b.Role == Observed { // its replicates have as many trials as the data
		trials = autodiff.Sum(b.Values[b.Statement].Node)
	}
	l.logDensity = func(counts *autodiff.Node) *autodiff.Node {
		total := autodiff.Sum(counts)
		if slices.ContainsFunc(counts.Constant, family.Count.Excludes) ||
			trials != nil && !slices.Equal(trials.Constant, total.Constant) {
			fail(diag.Faultf(b.Offset, "%s must be whole numbers, 0 or more, that sum to the number of trials", b.Name))
		}
		logFactorial := func(n *autodiff.Node) *autodiff.Node { return call("lgamma", call("+", n, one)) }
		return autodiff.Sum(logFactorial(total), call("neg", logFactorial(counts)),
			call("xlogy", counts, p))
	}
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		if trials == nil {
			fail(diag.Faultf(b.form.Offset, "to predict counts, multinomial needs the number of trials").
				WithFix("write multinomial(n, p)"))
		}
		sumsToOne := call("<=", call("abs", call("-", autodiff.Sum(p), one)), constant(1e-6))
		return drawCounts(onlyIf(sumsToOne, trials), p, uniform)
	}
	return l
}

// drawCounts draws each category's count as a binomial share of the trials that are left.
func drawCounts(trials, p, uniform *autodiff.Node) *autodiff.Node {
	rests := make([]*autodiff.Node, p.Size+1)
	rests[p.Size] = constant(math.SmallestNonzeroFloat64)
	for k := p.Size - 1; k >= 0; k-- {
		rests[k] = call("+", rests[k+1], autodiff.Gather(p, k))
	}
	counts := make([]*autodiff.Node, p.Size)
	for k := range counts {
		share := call("/", autodiff.Gather(p, k), rests[k])
		counts[k] = autodiff.Apply(expression.Quantile(family.Find("binomial", 2)), autodiff.Gather(uniform, k),
			trials, share)
		trials = call("-", trials, counts[k])
	}
	return autodiff.Concat(counts...)
}

// breakStick makes chances that sum to 1 from one fewer shares: each takes its share of what is left.
func breakStick(shares *autodiff.Node) (chances, logJacobian *autodiff.Node) {
	var pieces, rests []*autodiff.Node
	rest := one
	for k := range shares.Size {
		share := autodiff.Gather(shares, k)
		pieces, rests = append(pieces, call("*", rest, share)), append(rests, rest)
		rest = call("*", rest, call("-", one, share))
	}
	return autodiff.Concat(append(pieces, rest)...), call("log", autodiff.Concat(rests...))
}
