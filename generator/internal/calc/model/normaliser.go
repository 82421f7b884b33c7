package model

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
)

// normaliser holds the integral of an expression for the latest parameters. Each machine has its own.
type normaliser struct {
	*unnormalised
	operands []autodiff.Slot // low, high and the parts
	input    []float64       // of the expression
	gradient []float64
	domain   estimator.Domain
	integral *estimator.Normalised // nil if there is none
	slopes   []float64             // of the log integral by the operands; nil until needed
	// least is the lowest height that the integration met below 0, or 0, and top the highest log.
	least, top float64
}

func (own *unnormalised) newNormaliser(operands []autodiff.Slot) *normaliser {
	input, gradient := make([]float64, 1+own.parts), make([]float64, 1+own.parts)
	unloaded := estimator.Domain{Low: math.NaN()}
	return &normaliser{unnormalised: own, operands: operands, input: input, gradient: gradient, domain: unloaded}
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
	n.domain, n.slopes, n.least, n.top = domain, nil, 0, math.Inf(-1)
	// A failure leaves no integral, which makes the density NaN.
	n.integral, _ = estimator.Normalise(n.target())
	if math.Log(-n.least) > n.top-20 { // it is more than rounding
		n.integral = nil
	} else {
		n.least = 0
	}
}

func (n *normaliser) isFixed() bool {
	return !slices.ContainsFunc(n.operands, func(s autodiff.Slot) bool { return s.Adjoint != nil })
}

// target is the expression under the latest parameters.
func (n *normaliser) target() estimator.Target {
	target := estimator.Target{
		Domains: []estimator.Domain{n.domain}, MaxEvaluations: 4000,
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
	log := n.log.Evaluate(n.input, gradient)
	if !math.IsNaN(log) {
		n.top = max(n.top, log)
		return log
	}
	// [logOf] takes the base of a power to be positive, which that of (x - 1)^k need not be if k is whole.
	height := n.value.Evaluate(n.input, nil)
	if !(height > 0 && isFinite(height)) {
		if height < n.least {
			n.least = height
		}
		return log
	}
	n.value.Evaluate(n.input, gradient)
	floats.Scale(1/height, gradient)
	return math.Log(height)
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

func (own *unnormalised) logDensityKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	x, n := args[0], own.newNormaliser(args[1:])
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

func (own *unnormalised) drawKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	n := own.newNormaliser(args[1:])
	return func() {
		for i, uniform := range args[0].Value {
			out.Value[i] = math.NaN()
			if n.load(i); n.integral != nil {
				out.Value[i] = n.integral.Quantile(uniform)
			}
		}
	}, nil
}

// leastKernel gives a height below 0 that the expression takes under its parameters, or 0.
func (own *unnormalised) leastKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	n := own.newNormaliser(args)
	size := len(slices.MaxFunc(args, func(a, b autodiff.Slot) int { return len(a.Value) - len(b.Value) }).Value)
	return func() {
		out.Value[0] = 0
		for i := range size {
			n.load(i)
			out.Value[0] = min(out.Value[0], n.least)
		}
	}, nil
}
