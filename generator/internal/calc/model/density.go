package model

import (
	"context"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// shape is the expression of density(expression, low, high). Its program takes the variable, and then each
// largest part of the expression that does not hold the variable. Those parts are the law's parameters.
type shape struct {
	value, log *autodiff.Program
	parts      int
}

// normalisationCost is that of one integral, in evaluations of the expression.
const normalisationCost = 2000

func (b *lawBuilder) ownDensity() *Law {
	arguments := b.ordered("density(expression, low, high)", []string{"expression", "low", "high"})
	variable := b.Name
	if b.Role == Observed {
		if variable = b.formula.Name; b.formula.Kind != expression.Name {
			fail(diag.Faultf(b.Offset, "density needs a plain name before the sign").WithFix("name the formula first: z = log(y); z ~ density(…)"))
		}
	}
	var parts []*autodiff.Node
	var build func(node *expression.Node, inReduction bool) Value
	build = func(node *expression.Node, inReduction bool) Value {
		switch {
		case node.Kind == expression.Name && node.Name == variable:
			return Value{Node: autodiff.Input(0, 1)}
		case node.Any(func(n *expression.Node) bool { return n.Kind == expression.Name && n.Name == variable }):
			if node.Kind != expression.Call && node.Kind != expression.Reduction {
				fail(diag.Faultf(node.Offset, "in a density, %s is one number, and cannot stand in or before square brackets", variable))
			}
			values := make([]Value, len(node.Args))
			for i, argument := range node.Args {
				values[i] = build(argument, inReduction || node.Kind == expression.Reduction)
			}
			return b.combine(node, values)
		}
		part := b.evaluate(node)
		switch {
		case part.Constant != nil && (!part.IsList || inReduction):
			return part
		case part.IsList && inReduction:
			fail(diag.Faultf(node.Start(), "a density can sum over data, but not over a list of unknowns"))
		}
		parts = append(parts, b.operand(node).Node)
		return Value{Node: autodiff.Input(len(parts), 1)}
	}
	density := build(arguments[0], false).Node
	sh := &shape{autodiff.Compile(density), autodiff.Compile(logOf(density)), len(parts)}
	l := &Law{}
	b.bound(l, b.operand(arguments[1]), b.operand(arguments[2]))
	operands := append([]*autodiff.Node{l.low, l.high}, parts...)
	b.checkShape(sh, operands)
	cost := func(x *autodiff.Node) int {
		integrals := autodiff.Size(operands...)
		if integrals == 1 && areConstant(operands) {
			integrals = 0 // a machine keeps the one that it needs
		}
		return (100 + sh.log.Cost()) * (x.Size + normalisationCost*integrals)
	}
	l.logDensity = func(x *autodiff.Node) *autodiff.Node {
		return autodiff.New(1, cost(x), sh.logDensityKernel, append([]*autodiff.Node{x}, operands...)...)
	}
	if components := componentsOf(arguments[0], variable); components != nil {
		l.logDensity = b.mixtureDensity(l, components)
	}
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		return autodiff.New(uniform.Size, cost(uniform), sh.drawKernel, append([]*autodiff.Node{uniform}, operands...)...)
	}
	return l
}

func areConstant(nodes []*autodiff.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *autodiff.Node) bool { return n.Constant == nil })
}

// logOf takes the log of each factor apart, so that a far tail does not underflow.
func logOf(n *autodiff.Node) *autodiff.Node {
	isPositive := func(factor *autodiff.Node) bool { return factor.Function != nil && factor.Function.Log != nil }
	switch {
	case n.Calls("*") && slices.ContainsFunc(n.Args, isPositive):
		return autodiff.Call("+", logOf(n.Args[0]), logOf(n.Args[1]))
	case n.Calls("/") && slices.ContainsFunc(n.Args, isPositive):
		return autodiff.Call("-", logOf(n.Args[0]), logOf(n.Args[1]))
	}
	return autodiff.Call("log", n)
}

// checkShape refuses a fixed expression that is no density.
func (b *lawBuilder) checkShape(sh *shape, operands []*autodiff.Node) {
	if !areConstant(operands) {
		return
	}
	var slots []autodiff.Slot
	for _, operand := range operands {
		slots = append(slots, autodiff.Slot{Value: operand.Constant})
	}
	n := sh.newNormaliser(slots)
	n.load(0)
	if !(n.domain.Low < n.domain.High) {
		return // the check of parameters says so
	}
	for u := -12.0; u <= 12; u += 0.05 {
		n.input[0] = n.domain.Constrain(u + 0.01)
		if height := sh.value.Evaluate(n.input, nil); !(height >= -1e-12) {
			fail(diag.Faultf(b.form.Offset, "this density is %s at %s = %s, but must be 0 or more", Show(height), b.Name, Show(n.input[0])).WithFix("narrow its bounds, or use max(…, 0)"))
		}
	}
	if n.integral == nil {
		fail(diag.Faultf(b.form.Offset, "this density cannot be normalised: its integral is 0 or infinite").WithFix("narrow its bounds; an improper prior is flat(), and the prior 1/s is t ~ flat(); s = exp(t)"))
	}
}

// normaliser holds the integral of a shape for the latest parameters. Each machine has its own.
type normaliser struct {
	*shape
	operands []autodiff.Slot // low, high and the parts
	input    []float64       // of the shape
	gradient []float64
	domain   estimator.Domain
	integral *estimator.Integrated // nil if there is none
	slopes   []float64             // of the log integral by the operands; nil until needed
}

func (sh *shape) newNormaliser(operands []autodiff.Slot) *normaliser {
	return &normaliser{shape: sh, operands: operands, input: make([]float64, 1+sh.parts), gradient: make([]float64, 1+sh.parts), domain: estimator.Domain{Whole: true}}
}

// load takes the parameters of one element, and integrates if they are new.
func (n *normaliser) load(element int) {
	domain := estimator.Domain{Low: n.operands[0].At(element), High: n.operands[1].At(element)}
	isNew := domain != n.domain
	for i, part := range n.operands[2:] {
		isNew = isNew || n.input[1+i] != part.At(element)
		n.input[1+i] = part.At(element)
	}
	if !isNew {
		return
	}
	target := estimator.Target{Domains: []estimator.Domain{domain}, LogDensity: func(x, _ []float64) float64 { return n.logAt(x[0], nil) }, MaxEvaluations: 20_000}
	for _, part := range n.input[1:] { // one may well be a location
		target.Guesses = append(target.Guesses, []float64{part})
	}
	for u := -4.1; u < 4; u += 0.5 {
		target.Guesses = append(target.Guesses, []float64{domain.Constrain(u)})
	}
	// It is short and bounded, so it needs no cancelling. A failure leaves no integral, which makes the density NaN.
	n.integral, _ = estimator.Quadrature(context.Background(), target)
	n.domain, n.slopes = domain, nil
}

func (n *normaliser) logAt(x float64, gradient []float64) float64 {
	n.input[0] = x
	return n.log.Evaluate(n.input, gradient)
}

// logIntegralSlopes are the density at the ends, and for each part the mean derivative of the log of the expression.
func (n *normaliser) logIntegralSlopes() []float64 {
	if n.slopes != nil {
		return n.slopes
	}
	n.slopes = make([]float64, len(n.operands))
	for i, end := range []float64{n.domain.Low, n.domain.High} {
		if n.operands[i].Adjoint != nil {
			n.slopes[i] = float64(2*i-1) * math.Exp(n.logAt(end, nil)-n.integral.LogIntegral)
		}
	}
	for x, weight := range n.integral.Marginals[0].Points() {
		if n.logAt(x, n.gradient); weight > 1e-14 {
			for i, slope := range n.gradient[1:] {
				n.slopes[2+i] += weight * slope
			}
		}
	}
	return n.slopes
}

func (sh *shape) logDensityKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	x, n := args[0], sh.newNormaliser(args[1:])
	isFixed := !slices.ContainsFunc(n.operands, func(s autodiff.Slot) bool { return s.Adjoint != nil })
	forward = func() {
		out.Value[0] = 0
		for i, at := range x.Value {
			switch n.load(i); {
			case n.integral == nil:
				out.Value[0] = math.NaN()
			case n.domain.Contains(at):
				out.Value[0] += n.logAt(at, nil) - n.integral.LogIntegral
			default:
				out.Value[0] = math.Inf(-1)
			}
		}
	}
	return forward, func() {
		for i, at := range x.Value {
			if n.load(i); n.integral == nil {
				return
			}
			if !isFixed {
				for j, slope := range n.logIntegralSlopes() {
					n.operands[j].Add(i, -out.Adjoint[0]*slope)
				}
			}
			n.logAt(at, n.gradient)
			x.Add(i, out.Adjoint[0]*n.gradient[0])
			for j, slope := range n.gradient[1:] {
				n.operands[2+j].Add(i, out.Adjoint[0]*slope)
			}
		}
	}
}

func (sh *shape) drawKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	n := sh.newNormaliser(args[1:])
	return func() {
		for i, uniform := range args[0].Value {
			out.Value[i] = math.NaN()
			if n.load(i); n.integral != nil {
				out.Value[i], _ = n.integral.Marginals[0].Quantile(uniform)
			}
		}
	}, nil
}
