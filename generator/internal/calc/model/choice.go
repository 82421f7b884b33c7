package model

import (
	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// choice is one of the values of a list.
func (b *lawBuilder) choice() *Law {
	arguments := b.match(expression.ChoiceSignatures...)
	lists := mapped(arguments, b.evaluate)
	l := &Law{atoms: lists[0].Node, low: minusInfinity, high: infinity}
	l.require("each value", family.Real, lists[0], arguments[0].Start())
	if len(lists) > 1 {
		l.require("each weight", family.NonNegative, lists[1], arguments[1].Start())
		l.require("the sum of the weights", family.Positive, Value{Node: autodiff.Sum(lists[1].Node)}, arguments[1].Start())
	}
	at := func(f *expression.Function, x *autodiff.Node) *autodiff.Node {
		tree := expression.NewCall(f, b.form.Offset, append(arguments[:1:1], arguments...)...)
		return b.planned(tree, append([]Value{listOf(x)}, lists...)).Node
	}
	l.each = func(x *autodiff.Node) *autodiff.Node { return call("log", at(expression.ChoiceMass, x)) }
	l.draw = func(uniform *autodiff.Node) *autodiff.Node { return at(expression.ChoiceQuantile, uniform) }
	if areConstant(nodesOf(lists)) {
		var weights []float64
		if len(lists) > 1 {
			weights = lists[1].Constant
		}
		l.fixChoice(weights)
	}
	return l
}

// fixChoice sorts fixed values only once, and not for each of them as they are summed over.
func (l *Law) fixChoice(weights []float64) {
	l.each(one) // it fails for lists of the wrong shape
	d, err := estimator.NewChoice(l.atoms.Constant, weights)
	if err != nil {
		return // the check of parameters says why
	}
	logMass := &expression.Function{
		Name:  "log choice",
		Apply: func(a expression.Args) float64 { return d.LogDensity(a[0]) },
	}
	quantile := &expression.Function{Name: "choice", Apply: func(a expression.Args) float64 {
		x, _ := d.Quantile(a[0]) // it fails only outside [0, 1]
		return x
	}}
	l.each = func(x *autodiff.Node) *autodiff.Node { return autodiff.Apply(logMass, x) }
	l.draw = func(uniform *autodiff.Node) *autodiff.Node { return autodiff.Apply(quantile, uniform) }
}
