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
	case name == "max" && args[0].Size > 1 && args[1].Size == 1:
		return hinge, 2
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

// hinge is the greater of each element and one number, as in max(t - tau, 0).
func hinge(out Slot, args []Slot) (forward, backward func()) {
	x, floor := args[0], args[1]
	forward = func() {
		for i, value := range x.Value {
			out.Value[i] = max(value, floor.Value[0])
		}
	}
	return forward, func() {
		for i, adjoint := range out.Adjoint {
			if out.Value[i] == x.Value[i] {
				x.Add(i, adjoint)
			} else {
				floor.Add(0, adjoint)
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
	forward = func() {
		for i, value := range x.Value {
			if out.Value[i] = quickExp(value); !(value*value < quickExpLimit*quickExpLimit) {
				out.Value[i] = math.Exp(value)
			}
		}
	}
	return forward, func() { addProducts(x.Adjoint, out.Adjoint, out.Value) }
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
	slopes = slopes[:len(values)]
	for i := 0; i < len(values); {
		// A loop without calls keeps its numbers in registers. It takes the usual rows, with one logarithm for as many
		// as cannot overflow.
		product := 1.0
		for end := min(i+48, len(values)); i < end && values[i]*values[i] < 14*14; i++ {
			odds := quickExp(-values[i])
			product, slopes[i] = product*(1+odds), odds/(1+odds)
		}
		if product != 1 {
			sum -= math.Log(product)
			continue
		}
		x := values[i]
		odds := math.Exp(-math.Abs(x))
		if sum, slopes[i] = sum+min(x, 0)-math.Log1p(odds), odds/(1+odds); x < 0 {
			slopes[i] = 1 - slopes[i]
		}
		i++
	}
	return sum
}

const expSteps, quickExpLimit = 2048, 700

// expTable holds the bits of 2 to the powers 0, 1/expSteps, 2/expSteps, ….
var expTable = func() (table [expSteps]uint64) {
	for i := range table {
		table[i] = math.Float64bits(math.Exp2(float64(i) / expSteps))
	}
	return table
}()

// quickExp is exp(x) within three units of the last place, if |x| is below quickExpLimit. It takes a table and a short
// series (Tang, 1989), and is small enough to be inlined, which makes it several times as fast as math.Exp.
func quickExp(x float64) float64 {
	const (
		// The step of the table is in two parts, of which the first has so few digits that its multiples are exact.
		stepHigh = 0x1.62e42feep-1 / expSteps
		stepLow  = math.Ln2/expSteps - stepHigh
		// Adding this rounds a number, and leaves it in the last bits.
		rounder = 0x1.8p52
	)
	shifted := x*(expSteps/math.Ln2) + rounder
	bits := math.Float64bits(shifted)
	x = x - (shifted-rounder)*stepHigh - (shifted-rounder)*stepLow
	return math.Float64frombits(expTable[bits%expSteps]+bits/expSteps<<52) * (1 + (x + x*x*(1.0/2+x*(1.0/6))))
}

// LogChanceOfTrials is the log of the chance of so many successes in one given order, summed over the rows.
// Only the logit of a success has a gradient.
func LogChanceOfTrials(successes, trials, logit *Node) *Node {
	return New(1, 25*successes.Size, logitKernel, successes, trials, logit)
}

func logitKernel(out Slot, args []Slot) (forward, backward func()) {
	successes, trials, logit := args[0].Value, args[1], args[2]
	slopes := make([]float64, len(successes))
	forward = func() {
		sum := 0.0
		for i, k := range successes {
			// The likelier outcome has the chance 1/(1 + odds).
			t, n := logit.At(i), trials.At(i)
			odds, isUp := math.Exp(-math.Abs(t)), float64(1-math.Float64bits(t)>>63)
			unlikely := k + isUp*(n-2*k)
			sum -= unlikely*math.Abs(t) + n*math.Log1p(odds)
			slopes[i] = (2*isUp - 1) * (n*odds/(1+odds) - unlikely)
		}
		out.Value[0] = sum
	}
	return forward, func() {
		if len(logit.Adjoint) == 1 {
			logit.Adjoint[0] += out.Adjoint[0] * floats.Sum(slopes)
		} else {
			floats.AddScaled(logit.Adjoint, out.Adjoint[0], slopes)
		}
	}
}
