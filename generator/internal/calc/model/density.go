package model

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// shape is the expression of density(expression, low, high), or of mass(…). Its program takes the variable, and then each
// largest part of the expression that does not hold the variable. Those parts are the law's parameters.
type shape struct {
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
	l, turns := &Law{IsWhole: b.form.Name == ownMass}, turnsOf(density)
	sh := &shape{autodiff.Compile(density), autodiff.Compile(logOf(density)), valuesOf(turns), len(parts), l.IsWhole}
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
	l.each = func(x *autodiff.Node) *autodiff.Node {
		b.addTurns(turns, inputs, append([]*autodiff.Node{x}, parts...))
		return autodiff.New(x.Size, cost(x), sh.logDensityKernel, append([]*autodiff.Node{x}, operands...)...)
	}
	if components := componentsOf(arguments[0], variable); components != nil && !l.IsWhole {
		l.each = b.mixtureDensity(l, components)
	}
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		return autodiff.New(uniform.Size, cost(uniform), sh.drawKernel, append([]*autodiff.Node{uniform}, operands...)...)
	}
	return l
}

// addTurns gives the graph those of a shape, which its kernel hides, with each element of the values for its inputs.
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
		return autodiff.Call("+", logOf(n.Args[0]), logOf(n.Args[1]))
	case n.Calls("/") && slices.ContainsFunc(n.Args, isPositive):
		return autodiff.Call("-", logOf(n.Args[0]), logOf(n.Args[1]))
	case isPower(n) && isPositive(n):
		return autodiff.Call("xlogy", n.Args[1], n.Args[0])
	}
	return autodiff.Call("log", n)
}

func isPower(n *autodiff.Node) bool { return n.Calls("^") || n.Calls("pow") }

// isPositive reports whether a factor is never negative. A power whose exponent varies is taken to have such a base,
// unless that is a fixed number below 0.
func isPositive(n *autodiff.Node) bool {
	switch {
	case n.Constant != nil:
		return slices.Min(n.Constant) > 0
	case isPower(n):
		return n.Args[1].Constant == nil && (n.Args[0].Constant == nil || isPositive(n.Args[0]))
	case n.Calls("*") || n.Calls("/"):
		return isPositive(n.Args[0]) && isPositive(n.Args[1])
	}
	return n.Function != nil && n.Function.Log != nil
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
	if !(n.domain.Low <= n.domain.High) || n.domain.Low == n.domain.High && !sh.isWhole {
		return // the check of parameters says so
	}
	for u := -12.0; u <= 12; u += 0.05 {
		if n.input[0] = n.domain.Constrain(u + 0.01); sh.isWhole {
			n.input[0] = math.Round(n.input[0])
		}
		// A ratio of two overflows has a logarithm all the same.
		if height := sh.value.Evaluate(n.input, nil); !(height >= -1e-12) && math.IsNaN(sh.log.Evaluate(n.input, nil)) {
			fail(diag.Faultf(b.form.Offset, "this %s is %s at %s = %s, but must be 0 or more", b.form.Name, Show(height), b.Name,
				Show(n.input[0])).
				WithFix("narrow its bounds, or use max(…, 0)"))
		}
	}
	switch {
	case n.integral != nil:
	case sh.isWhole:
		fail(diag.Faultf(b.form.Offset, "this mass cannot be normalised: its sum is 0 or infinite").
			WithFix("narrow its bounds"))
	default:
		fail(diag.Faultf(b.form.Offset, "this density cannot be normalised: its integral is 0 or infinite").
			WithFix("narrow its bounds; for whole numbers write mass(…); an improper prior is flat(), " +
				"and the prior 1/s is t ~ flat(); s = exp(t)"))
	}
}

// normaliser holds the integral of a shape for the latest parameters. Each machine has its own.
type normaliser struct {
	*shape
	operands []autodiff.Slot // low, high and the parts
	input    []float64       // of the shape
	gradient []float64
	domain   estimator.Domain
	integral *estimator.Normalised // nil if there is none
	slopes   []float64             // of the log integral by the operands; nil until needed
}

func (sh *shape) newNormaliser(operands []autodiff.Slot) *normaliser {
	return &normaliser{
		shape:    sh,
		operands: operands,
		input:    make([]float64, 1+sh.parts),
		gradient: make([]float64, 1+sh.parts),
		domain:   estimator.Domain{Low: math.NaN()},
	}
}

// load takes the parameters of one element, and integrates if they are new.
func (n *normaliser) load(element int) {
	domain := estimator.Domain{Low: n.operands[0].At(element), High: n.operands[1].At(element), Whole: n.isWhole}
	isNew := domain != n.domain
	for i, part := range n.operands[2:] {
		isNew = isNew || n.input[1+i] != part.At(element)
		n.input[1+i] = part.At(element)
	}
	if !isNew {
		return
	}
	n.domain, n.slopes = domain, nil
	// A failure leaves no integral, which makes the density NaN.
	if integral, err := estimator.Normalise(n.target()); err == nil {
		n.integral = integral
	} else {
		n.integral = nil
	}
}

func (n *normaliser) isFixed() bool {
	return !slices.ContainsFunc(n.operands, func(s autodiff.Slot) bool { return s.Adjoint != nil })
}

// target is the shape under the latest parameters.
func (n *normaliser) target() estimator.Target {
	target := estimator.Target{
		Domains: []estimator.Domain{n.domain}, MaxEvaluations: 20_000,
		LogDensity: func(x, _ []float64) float64 { return n.logAt(x[0], nil) },
	}
	if n.turns != nil {
		target.Turns = func(x []float64) []float64 {
			n.input[0] = x[0]
			return n.turns(n.input)
		}
	}
	for _, part := range n.input[1:] { // one may well be a location
		target.Guesses = append(target.Guesses, []float64{part})
	}
	isList := func(s autodiff.Slot) bool { return len(s.Value) > 1 }
	// it is integrated only once, so it can be searched well
	if n.isFixed() && !n.isWhole && !slices.ContainsFunc(n.operands, isList) {
		for u := -12.1; u < 12; u += 0.5 {
			target.Guesses = append(target.Guesses, []float64{n.domain.Constrain(u)})
		}
		// It is short and bounded, so it needs no cancelling.
		target.MaxEvaluations = 600_000
		more, _ := estimator.Explore(context.Background(), target, nil)
		target.Guesses = append(target.Guesses, more...)
	}
	return target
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
		if n.operands[i].Adjoint != nil && !n.isWhole {
			n.slopes[i] = float64(2*i-1) * math.Exp(n.logAt(end, nil)-n.integral.LogIntegral)
		}
	}
	n.integral.Each(func(x, weight float64) {
		if weight > 1e-14 {
			n.logAt(x, n.gradient)
			floats.AddScaled(n.slopes[2:], weight, n.gradient[1:])
		}
	})
	return n.slopes
}

func (sh *shape) logDensityKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	x, n := args[0], sh.newNormaliser(args[1:])
	forward = func() {
		for i, at := range x.Value {
			switch n.load(i); {
			case n.integral == nil:
				out.Value[i] = math.NaN()
			case n.domain.Contains(at):
				out.Value[i] = n.logAt(at, nil) - n.integral.LogIntegral
			default:
				out.Value[i] = math.Inf(-1)
			}
		}
	}
	return forward, func() {
		for i, at := range x.Value {
			if n.load(i); n.integral == nil || out.Adjoint[i] == 0 {
				continue
			}
			if !n.isFixed() {
				for j, slope := range n.logIntegralSlopes() {
					n.operands[j].Add(i, -out.Adjoint[i]*slope)
				}
			}
			n.logAt(at, n.gradient)
			x.Add(i, out.Adjoint[i]*n.gradient[0])
			for j, slope := range n.gradient[1:] {
				n.operands[2+j].Add(i, out.Adjoint[i]*slope)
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
				out.Value[i] = n.integral.Quantile(uniform)
			}
		}
	}, nil
}
