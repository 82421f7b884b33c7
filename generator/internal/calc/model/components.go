package model

import (
	"slices"

	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// A density such as w*normal(y, a, 1) + 2*normal(y, b, 1) is a truncated mixture, whatever its weights sum to.
// The CDFs of its parts normalise it, so it needs no integral.

// addComponents adds to a mixture the terms of an expression, times a weight. It fails unless each term is a density of
// ours in the variable, times factors that do not hold the variable.
func addComponents(mixture *expression.Compound, weight, node *expression.Expr, variable string) (ok bool) {
	holdsVariable := func(n *expression.Expr) bool { return n.Reads(variable) }
	switch {
	case node.Calls("+"):
		return addComponents(mixture, weight, node.Args[0], variable) &&
			addComponents(mixture, weight, node.Args[1], variable)
	case node.Calls("*"):
		factor, rest := node.Args[0], node.Args[1]
		if holdsVariable(factor) {
			factor, rest = rest, factor
		}
		weight = expression.NewCall(node.Function, factor.Start(), weight, factor)
		return !holdsVariable(factor) && addComponents(mixture, weight, rest, variable)
	case node.Kind != expression.Call || node.Function.Log == nil || node.Function.Family == nil:
		return false
	}
	f, x, parameters := node.Function.Family, node.Args[0], node.Args[1:]
	part := &expression.Compound{Name: f.Name, Family: f, Arguments: parameters, Offset: node.Offset}
	mixture.Parts, mixture.Arguments = append(mixture.Parts, part), append(mixture.Arguments, weight)
	return !f.Support.Whole && x.Kind == expression.Name && x.Name == variable &&
		!slices.ContainsFunc(parameters, holdsVariable)
}

// useComponents gives density(expression, low, high) the log density of a truncated mixture, if it is one.
func (b *lawBuilder) useComponents(l *Law, arguments []*expression.Expr, variable string) (isOne bool) {
	mixture := &expression.Compound{Name: expression.Mixture, Offset: b.form.Offset}
	unit := &expression.Expr{Kind: expression.Number, Offset: b.form.Offset, Value: 1}
	if l.IsWhole || !addComponents(mixture, unit, arguments[0], variable) {
		return false
	}
	whole := &expression.Compound{
		Name: expression.Truncated, Parts: []*expression.Compound{mixture}, Arguments: arguments[1:], Offset: b.form.Offset,
	}
	c, _ := b.newCompoundBuilder(l, whole)
	for i, part := range mixture.Parts {
		l.require("each weight", family.NonNegative, c.arguments[mixture.Arguments[i]], mixture.Arguments[i].Start())
		for j, p := range part.Family.Parameters {
			l.require(p.Name, p.Range, c.arguments[part.Arguments[j]], part.Arguments[j].Start())
		}
	}
	return true
}
