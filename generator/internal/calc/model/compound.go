package model

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

const totalWeight = "the total weight"

// compoundBuilder builds a mixture or a truncated distribution from the expressions that it writes of itself.
type compoundBuilder struct {
	*lawBuilder
	law *Law
	// arguments has the value of each argument of the distribution and its parts.
	arguments map[*expression.Expr]Value
}

// newCompoundBuilder gives the law the log density of a distribution, and returns the values of all its arguments too.
func (b *lawBuilder) newCompoundBuilder(l *Law, whole *expression.Compound) (c compoundBuilder, arguments []Value) {
	c = compoundBuilder{b, l, map[*expression.Expr]Value{}}
	for _, part := range whole.All() {
		for _, argument := range part.Arguments {
			c.arguments[argument] = b.operand(argument)
			arguments = append(arguments, c.arguments[argument])
		}
	}
	variable := &expression.Expr{Kind: expression.Number, Offset: b.form.Offset}
	l.each = func(x *autodiff.Node) *autodiff.Node {
		c.arguments[variable] = Value{Node: x}
		return c.build(whole.LogDensity(variable))
	}
	return c, arguments
}

func (b *lawBuilder) compound() *Law {
	whole, err := b.form.Compound()
	if err != nil {
		fail(&err.Fault)
	}
	l := &Law{IsWhole: whole.IsWhole()}
	c, arguments := b.newCompoundBuilder(l, whole)
	b.setShape(l)
	var hasEdges bool
	l.low, l.high, hasEdges = c.describe(whole)
	l.logDensity = func(x *autodiff.Node) *autodiff.Node {
		if x.Constant != nil && autodiff.Size(nodesOf(arguments)...) == 1 {
			return sameForAllRows(x.Constant, l.each)
		}
		if hasEdges && x.Constant == nil { // the comparisons tell the sampler that the density steps
			return autodiff.Sum(l.each(x), l.logIsInside(x))
		}
		return autodiff.Sum(l.each(x))
	}
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		levels := listOf(uniform)
		switch uniform.Size {
		case 1:
			levels.Layout = expression.Layout{}
		case l.Size:
			levels.Layout = l.shape.Layout
		}
		quantile := whole.Quantile(&expression.Expr{Kind: expression.Number, Offset: b.form.Offset})
		return b.planned(quantile, append([]Value{levels}, arguments...)).Node
	}
	return l
}

// build makes the node of an expression in the arguments.
func (c compoundBuilder) build(node *expression.Expr) *autodiff.Node {
	if v, isArgument := c.arguments[node]; isArgument {
		return v.Node
	}
	if node.Kind == expression.Number {
		return constant(node.Value)
	}
	operands := mapped(node.Args, c.build)
	if name, _ := strings.CutPrefix(node.Function.Name, "log "); name == "normal" { // it has a faster form
		return EachLogDensity(family.Find(name, 2), operands[0], operands[1:])
	}
	return autodiff.Apply(node.Function, operands...)
}

// describe adds the ranges of a distribution's arguments to the law, and gives the bounds of its support.
// hasEdges says that the support of a part ends within them.
func (c compoundBuilder) describe(d *expression.Compound) (low, high *autodiff.Node, hasEdges bool) {
	add := func(name string, within family.Range, argument *expression.Expr) {
		v, isArgument := c.arguments[argument]
		if !isArgument {
			v.Node = c.build(argument)
		}
		c.law.require(name, within, v, argument.Start())
	}
	switch d.Name {
	case expression.Mixture:
		add(totalWeight, unitSum, d.TotalWeight())
		for i, part := range d.Parts {
			add("each weight", family.Chance, d.Arguments[i])
			partLow, partHigh, partHasEdges := c.describe(part)
			if i == 0 {
				low, high = partLow, partHigh
			}
			hasEdges = hasEdges || partHasEdges || !areSame(low, partLow) || !areSame(high, partHigh)
			low, high = extreme("min", low, partLow), extreme("max", high, partHigh)
		}
		c.noteInterchangeable(d)
	case expression.Truncated:
		low, high, hasEdges = c.describe(d.Parts[0])
		c.bound(c.law, c.arguments[d.Arguments[0]], c.arguments[d.Arguments[1]])
		low, high = extreme("max", low, c.law.low), extreme("min", high, c.law.high)
		if d.IsWhole() {
			low, high = call("ceil", low), call("floor", high)
		}
		if slices.Contains(c.build(d.LogMass()).Constant, math.Inf(-1)) {
			fail(diag.Faultf(d.Offset, "this %s has no probability between these bounds", d.Parts[0].Name).
				WithFix("give the lower bound first, and -inf or inf for an open end"))
		}
	default:
		low, high = constant(d.Family.Support.Low), constant(d.Family.Support.High)
		for i, p := range d.Family.Parameters {
			switch add("the "+d.Name+"'s "+p.Name, p.Range, d.Arguments[i]); p.Name {
			case d.Family.LowBound:
				low = c.arguments[d.Arguments[i]].Node
			case d.Family.HighBound:
				high = c.arguments[d.Arguments[i]].Node
			}
		}
		if d.Family.HighBound != "" {
			c.bound(c.law, Value{Node: low}, Value{Node: high})
		}
	}
	return low, high, hasEdges
}

func areSame(a, b *autodiff.Node) bool {
	return a == b || a.Constant != nil && slices.Equal(a.Constant, b.Constant)
}

// extreme is the min or the max of two bounds. One that is fixed and infinite decides it, or has no part in it.
func extreme(name string, a, b *autodiff.Node) *autodiff.Node {
	for range 2 {
		if a.Size == 1 && !isBound(a) {
			if (a.Constant[0] > 0) == (name == "max") {
				return a
			}
			return b
		}
		a, b = b, a
	}
	return call(name, a, b)
}

// noteInterchangeable records the parameters of a mixture's parts that have one form, and so can swap their places.
func (c compoundBuilder) noteInterchangeable(mixture *expression.Compound) {
	alike := map[string][][]*autodiff.Node{} // by form, part and parameter
	var forms []string
	for _, part := range mixture.Parts {
		var names []string
		var parameters []*autodiff.Node
		for _, inner := range part.All() {
			names = append(names, inner.Name, strconv.Itoa(len(inner.Arguments)))
			for _, argument := range inner.Arguments {
				parameters = append(parameters, autodiff.Mean(c.arguments[argument].Node))
			}
		}
		form := strings.Join(names, " ")
		if alike[form] = append(alike[form], parameters); len(alike[form]) == 2 {
			forms = append(forms, form)
		}
	}
	for _, form := range forms {
		for i := range alike[form][0] {
			ofEachPart := mapped(alike[form], func(parameters []*autodiff.Node) *autodiff.Node { return parameters[i] })
			c.law.Interchangeable = append(c.law.Interchangeable, autodiff.Concat(ofEachPart...))
		}
	}
}
