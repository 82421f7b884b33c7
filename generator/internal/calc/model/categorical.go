package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/family"
)

// categorical is a position in a list of chances, from 0. A matrix has a row of chances for each element.
func (b *lawBuilder) categorical() *Law {
	argument := b.ordered([]string{"p"})[0]
	p := b.evaluate(argument)
	if !p.IsList() || len(p.Shape) > 2 {
		fail(diag.Faultf(argument.Start(), "categorical takes a list of chances, and this is %s", p.Describe()).
			WithFix("write categorical([0.2, 0.5, 0.3]), or bernoulli(p) for 0 and 1"))
	}
	count := p.Shape[len(p.Shape)-1]
	sums := Value{Node: autodiff.New(p.Size/count, p.Size, rowSumKernel, p.Node)}
	if len(p.Shape) == 2 {
		sums.Shape = p.Shape[:1]
		b.operands = append(b.operands, sums)
	}
	l := &Law{IsWhole: true, low: zero, high: constant(float64(count - 1))}
	l.require("p", family.Chance, p, argument.Start())
	l.require("the sum of p", unitSum, sums, argument.Start())
	l.each = func(x *autodiff.Node) *autodiff.Node {
		return call("log", autodiff.New(x.Size, 4*x.Size, chanceKernel(count), x, p.Node))
	}
	l.draw = func(uniform *autodiff.Node) *autodiff.Node {
		return autodiff.New(uniform.Size, count*uniform.Size, categoryKernel(count), uniform, p.Node)
	}
	return l
}

// rowSumKernel only serves a check, so it has no gradient.
func rowSumKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	count := len(args[0].Value) / len(out.Value)
	return func() {
		for i := range out.Value {
			out.Value[i] = floats.Sum(args[0].Value[i*count:][:count])
		}
	}, nil
}

// chanceKernel takes categories and rows of so many chances, and gives the chance of each category.
func chanceKernel(count int) autodiff.Kernel {
	return func(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
		chances, categories := args[1], estimator.Domain{High: float64(count - 1), Whole: true}
		each := func(visit func(i, place int)) {
			for i, x := range args[0].Value {
				if categories.Contains(x) {
					visit(i, i*count%len(chances.Value)+int(x))
				}
			}
		}
		forward = func() {
			clear(out.Value)
			each(func(i, place int) { out.Value[i] = chances.Value[place] })
		}
		return forward, func() { each(func(i, place int) { chances.Add(place, out.Adjoint[i]) }) }
	}
}

// categoryKernel draws a category for each uniform number.
func categoryKernel(count int) autodiff.Kernel {
	return func(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
		sums := make([]float64, count)
		return func() {
			for i, uniform := range args[0].Value {
				floats.CumSum(sums, args[1].Value[i*count%len(args[1].Value):][:count])
				at, _ := slices.BinarySearch(sums, uniform*sums[count-1])
				if out.Value[i] = float64(at); !(math.Abs(sums[count-1]-1) <= 1e-6) {
					out.Value[i] = math.NaN()
				}
			}
		}, nil
	}
}
