package autodiff

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// The kernels here do what a call through the table of functions does, for the few on which large models spend their
// time. Like that call, they skip an adjoint of 0, where the derivative may be NaN.

// directKernel is the kernel for a call on lists, if there is one, with its cost for each element.
func directKernel(name string, args []*Node) (kernel Kernel, cost int) {
	switch {
	case name == "*" && args[0].Size == args[1].Size:
		return product, 1
	case !slices.ContainsFunc(args, isVariable) || args[len(args)-1].Size == 1:
	case name == "/":
		return quotient, 2
	case name == "sqrt":
		return squareRoot, 3
	case name == "exp":
		return exponential, 4
	}
	return nil, 0
}

func product(out Slot, args []Slot) (forward, backward func()) {
	forward = func() { floats.MulTo(out.Value, args[0].Value, args[1].Value) }
	return forward, func() {
		addProducts(args[0].Adjoint, out.Adjoint, args[1].Value)
		addProducts(args[1].Adjoint, out.Adjoint, args[0].Value)
	}
}

func addProducts(sums, adjoints, slopes []float64) {
	adjoints, slopes = adjoints[:len(sums)], slopes[:len(sums)]
	for i, adjoint := range adjoints {
		if adjoint != 0 {
			sums[i] += adjoint * slopes[i]
		}
	}
}

func quotient(out Slot, args []Slot) (forward, backward func()) {
	dividend, divisor := args[0], args[1]
	forward = func() {
		for i, x := range divisor.Value {
			out.Value[i] = dividend.At(i) / x
		}
	}
	return forward, func() {
		for i, adjoint := range out.Adjoint {
			if adjoint != 0 {
				slope := adjoint / divisor.Value[i]
				dividend.Add(i, slope)
				divisor.Add(i, -slope*out.Value[i])
			}
		}
	}
}

func squareRoot(out Slot, args []Slot) (forward, backward func()) {
	x := args[0]
	forward = func() {
		for i, value := range x.Value {
			out.Value[i] = math.Sqrt(value)
		}
	}
	return forward, func() {
		for i, adjoint := range out.Adjoint {
			if adjoint != 0 {
				x.Adjoint[i] += adjoint / (2 * out.Value[i])
			}
		}
	}
}

func exponential(out Slot, args []Slot) (forward, backward func()) {
	x := args[0]
	return func() { exps(out.Value, 1, x.Value) }, func() { addProducts(x.Adjoint, out.Adjoint, out.Value) }
}

// sumOfLogs takes one logarithm for as many factors as cannot overflow.
func sumOfLogs(out Slot, args []Slot) (forward, backward func()) {
	x := args[0]
	forward = func() {
		sum, product := 0.0, 1.0
		for _, value := range x.Value {
			if !(value > 1e-100 && value < 1e100) {
				sum += math.Log(value)
			} else if product *= value; product < 1e-200 || product > 1e200 {
				sum, product = sum+math.Log(product), 1
			}
		}
		out.Value[0] = sum + math.Log(product)
	}
	return forward, func() {
		if adjoint := out.Adjoint[0]; adjoint != 0 {
			for i, value := range x.Value {
				x.Adjoint[i] += adjoint / value
			}
		}
	}
}

// SumOfLogSigmoids adds log(sigmoid(x)) over a node's elements, as the likelihood of a logistic regression does.
func SumOfLogSigmoids(list *Node) *Node {
	return New(1, 4*list.Size, func(out Slot, args []Slot) (forward, backward func()) {
		x, slopes := args[0], make([]float64, list.Size)
		forward = func() { out.Value[0] = logSigmoids(x.Value, slopes) }
		return forward, func() { floats.AddScaled(x.Adjoint, out.Adjoint[0], slopes) }
	}, list)
}

func logSigmoids(values, slopes []float64) (sum float64) {
	exps(slopes, -1, values)
	// A loop without calls keeps its numbers in registers. It takes the usual rows, in runs whose product cannot overflow.
	for i := 0; i < len(slopes); {
		product := 1.0
		for ; i < len(slopes) && slopes[i] > 1e-6 && slopes[i] < 1e50 && product < 1e200; i++ {
			factor := 1 + slopes[i]
			product, slopes[i] = product*factor, slopes[i]/factor
		}
		if product != 1 {
			sum -= math.Log(product)
		} else if odds := slopes[i]; odds > 1 {
			sum, slopes[i], i = sum+values[i], 1, i+1
		} else {
			sum, slopes[i], i = sum-odds*(1-odds*(0.5-odds/3)), odds/(1+odds), i+1
		}
	}
	return sum
}

const expSteps = 256

// expTable holds the bits of 2 to the powers 0, 1/expSteps, 2/expSteps, ….
var expTable = func() (table [expSteps]uint64) {
	for i := range table {
		table[i] = math.Float64bits(math.Exp2(float64(i) / expSteps))
	}
	return table
}()

// exps sets each result to exp(sign·value), within three units of the last place, by a table and a short series
// (Tang, 1989). With no call in its loop, it is several times as fast as math.Exp.
func exps(results []float64, sign float64, values []float64) {
	const (
		// The step of the table is in two parts, of which the first has so few digits that its multiples are exact.
		stepHigh = 0x1.62e42feep-1 / expSteps
		stepLow  = math.Ln2/expSteps - stepHigh
		// Adding this rounds a number, and leaves it in the last bits.
		rounder = 0x1.8p52
		largest = 700
	)
	results = results[:len(values)]
	for i, x := range values {
		x *= sign
		shifted := x*(expSteps/math.Ln2) + rounder
		steps, bits := shifted-rounder, math.Float64bits(shifted)
		r := x - steps*stepHigh - steps*stepLow
		power, square := math.Float64frombits(expTable[bits%expSteps]+bits/expSteps<<52), r*r
		results[i] = power + power*(r+square*(1.0/2+r*(1.0/6)+square*(1.0/24)))
	}
	if floats.Dot(values, values) < largest*largest { // one quick pass usually shows that none is out of range
		return
	}
	for i, x := range values {
		if !(x*x < largest*largest) {
			results[i] = math.Exp(sign * x)
		}
	}
}
