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

// unnormalised is the expression of density(expression, low, high), or of mass(…). Its program takes the variable, and then each
// largest part of the expression that does not hold the variable. Those parts are the law's parameters.
type unnormalised struct {
	value, log *autodiff.Program
	turns      func(input []float64) []float64
	parts      int
	isWhole    bool
}

// normalisationCost is that of one integral, in evaluations of the expression.
const normalisationCost = 300

func (b *lawBuilder) ownDensity() *Law {
	arguments := b.ordered([]string{"expression", "low", "high"})
	variable := b.Name
	if b.Role == Observed {
		if variable = b.formula.Name; b.formula.Kind != expression.Name {
			fail(diag.Faultf(b.Offset, "%s needs a plain name before the sign", b.form.Name).
				WithFix("name the formula first: z = log(y); z ~ " + b.form.Name + "(…)"))
		}
	}
	var parts []*autodiff.Node
	inputs := []*autodiff.Node{autodiff.Input(0, 1)}
	var build func(node *expression.Expr, inReduction bool) Value
	build = func(node *expression.Expr, inReduction bool) Value {
		switch {
		case node.Kind == expression.Name && node.Name == variable:
			return Value{Node: inputs[0]}
		case node.Reads(variable):
			if node.Kind != expression.Call && node.Kind != expression.Reduction {
				fail(diag.Faultf(node.Offset, "in a density, %s is one number, and cannot stand in or before square brackets",
					variable))
			}
			values := make([]Value, len(node.Args))
			for i, argument := range node.Args {
				values[i] = build(argument, inReduction || node.Kind == expression.Reduction)
			}
			return b.combine(node, values)
		}
		part := b.evaluate(node)
		switch {
		case part.Constant != nil && (!part.IsList() || inReduction):
			return part
		case part.IsList() && inReduction:
			fail(diag.Faultf(node.Start(), "a density can sum over data, but not over a list of unknowns"))
		}
		parts = append(parts, b.operand(node).Node)
		inputs = append(inputs, autodiff.Input(len(parts), 1))
		return Value{Node: inputs[len(parts)]}
	}
	density := build(arguments[0], false).Node
	l := &Law{IsWhole: b.form.Name == ownMass}
	turns, _ := turnsOf(density)
	own := &unnormalised{
		autodiff.Compile(density),
		autodiff.Compile(logOf(density)),
		valuesOf(turns),
		len(parts),
		l.IsWhole,
	}
	b.bound(l, b.operand(arguments[1]), b.operand(arguments[2]))
	operands := append([]*autodiff.Node{l.low, l.high}, parts...)
	b.checkNormalisable(own, operands)
	cost := func(x *autodiff.Node) int {
		integrals := autodiff.Size(operands...)
		if integrals == 1 && areConstant(operands) {
			integrals = 0 // a machine keeps the one that it needs
		}
		return (100 + own.log.Cost()) * (x.Size + normalisationCost*integrals)
	}
	l.each = func(x *autodiff.Node) *autodiff.Node {
		b.addTurns(turns, inputs, append([]*autodiff.Node{x}, parts...))
		return autodiff.New(x.Size, cost(x), own.logDensityKernel, append([]*autodiff.Node{x}, operands...)...)
	}
	isMixture := b.useComponents(l, arguments, variable)
	if !areConstant(operands) && !isMixture {
		b.factors[b.Statement] = call("log", autodiff.Concat(append(parts, one)...))
		least := autodiff.New(1, cost(one), own.leastKernel, operands...)
		l.require(ownHeight, family.NonNegative, Value{Node: least}, arguments[0].Start())
	}
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		return autodiff.New(uniform.Size, cost(uniform), own.drawKernel, append([]*autodiff.Node{uniform}, operands...)...)
	}
	return l
}

// addTurns gives the graph those of an expression, which its kernel hides, with each element of the values for its inputs.
func (g *Graph) addTurns(turns, inputs, values []*autodiff.Node) {
	for i := range min(autodiff.Size(values...), mostTurns/(len(turns)+1)) {
		elements := map[*autodiff.Node]*autodiff.Node{}
		for j, input := range inputs {
			elements[input] = autodiff.Gather(values[j], min(i, values[j].Size-1))
		}
		for _, turn := range turns {
			g.turns = append(g.turns, autodiff.Substitute(turn, elements))
		}
	}
}

func areConstant(nodes []*autodiff.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *autodiff.Node) bool { return n.Constant == nil })
}

// logOf takes the log of each factor apart, so that a far tail neither underflows nor overflows.
func logOf(n *autodiff.Node) *autodiff.Node {
	switch {
	case n.Calls("*") && slices.ContainsFunc(n.Args, isPositive):
		return call("+", logOf(n.Args[0]), logOf(n.Args[1]))
	case n.Calls("/") && slices.ContainsFunc(n.Args, isPositive):
		return call("-", logOf(n.Args[0]), logOf(n.Args[1]))
	case n.IsPower() && isPositive(n):
		if powers := n.Args[1].Constant; powers != nil && !slices.ContainsFunc(powers, isNotEven) {
			return call("xlogy", n.Args[1], call("abs", n.Args[0]))
		}
		return call("xlogy", n.Args[1], n.Args[0])
	}
	return call("log", n)
}

func isNotEven(x float64) bool { return math.Mod(x, 2) != 0 }

// isPositive reports whether a factor is never negative. A power whose exponent varies or is large is taken to have such
// a base, unless that is a fixed number below 0.
func isPositive(n *autodiff.Node) bool {
	switch {
	case n.Constant != nil:
		return slices.Min(n.Constant) > 0
	case n.IsPower():
		const large = 12
		return (n.Args[1].Constant == nil || floats.Norm(n.Args[1].Constant, math.Inf(1)) > large) &&
			(n.Args[0].Constant == nil || isPositive(n.Args[0]))
	case n.Calls("*") || n.Calls("/"):
		return isPositive(n.Args[0]) && isPositive(n.Args[1])
	}
	return n.Function != nil && n.Function.Log != nil
}

// checkNormalisable refuses a fixed expression that is no density.
func (b *lawBuilder) checkNormalisable(own *unnormalised, operands []*autodiff.Node) {
	if !areConstant(operands) {
		return
	}
	slots := mapped(operands, func(operand *autodiff.Node) autodiff.Slot { return autodiff.Slot{Value: operand.Constant} })
	n := own.newNormaliser(slots)
	n.load(0)
	if !(n.domain.Low <= n.domain.High) || n.domain.Low == n.domain.High && !own.isWhole {
		return // the check of parameters says so
	}
	for u := -12.0; u <= 12; u += 0.05 {
		if n.input[0] = n.domain.Constrain(u + 0.01); own.isWhole {
			n.input[0] = math.Round(n.input[0])
		}
		// A ratio of two overflows has a logarithm all the same.
		if height := own.value.Evaluate(n.input, nil); !(height >= -1e-12) && math.IsNaN(own.log.Evaluate(n.input, nil)) {
			fail(diag.Faultf(b.form.Offset, "this %s is %s at %s = %s, but must be 0 or more", b.form.Name, Show(height), b.Name,
				Show(n.input[0])).
				WithFix("narrow its bounds, or use max(…, 0)"))
		}
	}
	switch {
	case n.integral != nil:
		n.input[0] = n.integral.Quantile(0.6)
		if node, x := own.log.AtLimit(n.input); node != nil {
			fail(atLimit(b.form.Offset, x))
		}
	case own.isWhole:
		fail(diag.Faultf(b.form.Offset, "this mass cannot be normalised: its sum is 0 or infinite").
			WithFix("narrow its bounds"))
	default:
		fail(diag.Faultf(b.form.Offset, "this density cannot be normalised: its integral is 0 or infinite").
			WithFix("narrow its bounds; for whole numbers write mass(…); an improper prior is flat(), " +
				"and the prior 1/s is t ~ flat(); s = exp(t)"))
	}
}
