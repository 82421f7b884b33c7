package model

import (
	"slices"

	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// component is one term of a density such as w*normal(y, a, 1) + (1 - w)*normal(y, b, 1): a density of ours in
// the variable, times factors that do not hold the variable.
type component struct {
	density *expression.Expr
	weights []*expression.Expr
}

// componentsOf returns nil unless the expression is a sum of such terms. A truncated distribution is a sum of one.
func componentsOf(node *expression.Expr, variable string) []component {
	holdsVariable := func(n *expression.Expr) bool { return n.Reads(variable) }
	switch {
	case node.Calls("+"):
		left, right := componentsOf(node.Args[0], variable), componentsOf(node.Args[1], variable)
		if left == nil || right == nil {
			return nil
		}
		return append(left, right...)
	case node.Calls("*"):
		weight, rest := node.Args[0], node.Args[1]
		if holdsVariable(weight) {
			weight, rest = rest, weight
		}
		if holdsVariable(weight) {
			return nil
		}
		components := componentsOf(rest, variable)
		for i := range components {
			components[i].weights = append(components[i].weights, weight)
		}
		return components
	case node.Kind != expression.Call || node.Function.Log == nil || node.Function.Family == nil ||
		node.Function.Family.Support.Whole:
		return nil
	case node.Args[0].Kind != expression.Name || node.Args[0].Name != variable ||
		slices.ContainsFunc(node.Args[1:], holdsVariable):
		return nil
	}
	return []component{{density: node}}
}

// sumOfComponents is the log density, at each element, of a sum of components. Their CDFs normalise it, so it needs no integral.
func (b *lawBuilder) sumOfComponents(l *Law, components []component) func(x *autodiff.Node) *autodiff.Node {
	type part struct {
		family     *family.Family
		parameters []*autodiff.Node
		logWeight  *autodiff.Node
	}
	var parts []part
	total := zero
	for _, c := range components {
		p, weight := part{family: c.density.Function.Family}, one
		for _, factor := range c.weights {
			v := b.operand(factor)
			weight = call("*", weight, v.Node)
			l.require("each weight", family.NonNegative, v, factor.Start())
		}
		for i, argument := range c.density.Args[1:] {
			v := b.operand(argument)
			p.parameters = append(p.parameters, v.Node)
			l.Parameters = append(l.Parameters, Parameter{p.family.Parameters[i], v, argument.Start()})
		}
		p.logWeight = call("log", weight)
		parts = append(parts, p)
		total = call("+", total, call("*", weight, massBetween(p.family, l.low, l.high, p.parameters)))
	}
	return func(x *autodiff.Node) *autodiff.Node {
		var logs *autodiff.Node
		for _, p := range parts {
			log := call("+", p.logWeight, EachLogDensity(p.family, x, p.parameters))
			if logs != nil {
				log = autodiff.Apply(expression.LogAddExp, logs, log)
			}
			logs = log
		}
		return call("+", call("-", logs, call("log", total)), l.eachLogIsInside(x))
	}
}

// massBetween subtracts in the tail that keeps the digits.
func massBetween(f *family.Family, low, high *autodiff.Node, parameters []*autodiff.Node) *autodiff.Node {
	below, above := expression.Tails(f)
	at := func(tail *expression.Function, x *autodiff.Node) *autodiff.Node {
		return autodiff.Apply(tail, append([]*autodiff.Node{x}, parameters...)...)
	}
	switch {
	case !isBound(low) && !isBound(high):
		return one
	case !isBound(high):
		return at(above, low)
	case !isBound(low):
		return at(below, high)
	}
	return call("if", call(">", at(below, low), constant(0.5)),
		call("-", at(above, low), at(above, high)), call("-", at(below, high), at(below, low)))
}
