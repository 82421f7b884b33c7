package model

import (
	"slices"

	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// needsCare reports whether a random node is a sum, or a step above one, of discrete draws alone.
func (g *Graph) needsCare(node *expression.Expr) bool {
	isStep := node.Kind == expression.Call && node.Function.Partials == nil
	return (isStep && node.MayCancel() || node.Calls("+") || node.Calls("-")) && g.isDiscrete(node) &&
		!g.isWholeArithmetic(node)
}

// isWholeArithmetic reports whether an expression only adds, multiplies and compares whole numbers, which is exact.
func (g *Graph) isWholeArithmetic(node *expression.Expr) bool {
	return !node.Any(func(n *expression.Expr) bool {
		switch l := g.Laws[g.Named[n.Name]]; {
		case n.Kind == expression.Call:
			return n.Function.Partials != nil && !n.Calls("+") && !n.Calls("-") && !n.Calls("*")
		case n.Kind == expression.Name && l != nil:
			return !l.IsWhole
		case n.Kind == expression.Name && !g.isRandom(n):
			return slices.ContainsFunc(g.variable(n).Numbers, family.Whole.Excludes)
		}
		return n.Kind != expression.Number || family.Whole.Excludes(n.Value)
	})
}

// isDiscrete reports whether every random statement that an expression reads, itself or through formulas, is discrete.
func (g *Graph) isDiscrete(node *expression.Expr) bool {
	return !node.Any(func(n *expression.Expr) bool {
		s := g.Named[n.Name]
		if n.Kind != expression.Name || s == nil || g.lookUp(n).Constant != nil {
			return false
		}
		if _, isKnown := g.areDiscrete[s]; !isKnown {
			g.areDiscrete[s] = s.Law != nil && g.Laws[s].IsDiscrete() || s.Law == nil && g.isDiscrete(s.formula)
		}
		return !g.areDiscrete[s]
	})
}

// careful builds arithmetic on discrete draws as one node, which the calculator computes. Such numbers land exactly on
// the steps of a comparison, as k = 498 does in abs(k/1000 - 0.5) <= 0.002, so plain rounding would move a probability.
// A continuous number has no chance of that, and keeps its quick nodes with their gradient.
func (g *Graph) careful(root *expression.Expr) Value {
	const leafCost = 80
	var leaves []*autodiff.Node
	places := map[*expression.Expr]int{}
	var build func(node *expression.Expr) (Value, *expression.Expr)
	build = func(node *expression.Expr) (Value, *expression.Expr) {
		if node.Kind != expression.Call || !g.isRandom(node) {
			v, leaf := g.term(node), &expression.Expr{Kind: expression.Name}
			places[leaf], leaves = len(leaves), append(leaves, v.Node)
			return v, leaf
		}
		values, arguments := make([]Value, len(node.Args)), make([]*expression.Expr, len(node.Args))
		for i, argument := range node.Args {
			values[i], arguments[i] = build(argument)
		}
		return g.combine(node, values), expression.NewCall(node.Function, node.Offset, arguments...)
	}
	result, tree := build(root)
	kernel := func(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
		element := 0
		c := expression.Calculator{Variable: func(leaf *expression.Expr) expression.Value {
			numbers := args[places[leaf]].Value
			return expression.Value{Numbers: numbers[min(element, len(numbers)-1):][:1]}
		}}
		return func() {
			for element = range out.Value {
				var ok bool
				if out.Value[element], ok = c.Number(tree); !ok { // a number is NaN, which if may still pass over
					c.Work = 0
					v, _ := c.Compute(tree) // single numbers have no fault
					out.Value[element] = v.Numbers[0]
				}
			}
		}, nil
	}
	result.Node = autodiff.New(result.Size, leafCost*len(leaves)*result.Size, kernel, leaves...)
	if root.Function.IsCondition() { // the methods know an event by its function
		result.Node = call("!=", result.Node, zero)
	}
	return result
}
