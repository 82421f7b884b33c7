package model

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/autodiff"
	"urok/generator/internal/expression"
	"urok/generator/internal/family"
)

var logSqrtTwoPi = math.Log(2*math.Pi) / 2

// logDensity is the sum of a family's log density over the elements of x. The likelihoods of regression have kernels of
// their own, which are faster and, through the logit and the log, keep their digits where a chance rounds to 1.
func logDensity(f *family.Family, x *autodiff.Node, parameters []*autodiff.Node) *autodiff.Node {
	last := parameters[len(parameters)-1]
	areCounts := x.Constant != nil && !slices.ContainsFunc(x.Constant, family.Count.Excludes)
	switch {
	case x.Constant != nil && x.Size > 1 && autodiff.Size(parameters...) == 1:
		return sameForAllRows(f, x.Constant, parameters)
	case f.Name == "normal" && last.Size == 1:
		return autodiff.New(1, 30+2*x.Size, normalKernel, x, parameters[0], last)
	case f.Name == "student" && len(parameters) == 3 && parameters[0].Size == 1 && last.Size == 1:
		return studentWithOneScale(x, parameters[0], parameters[1], last)
	case f.Name == "cauchy" && last.Size == 1:
		return studentWithOneScale(x, one, parameters[0], last)
	case f.Name == "bernoulli" && areCounts && last.Calls("sigmoid"):
		return binomialOfLogit(x, one, last.Args[0])
	case f.Name == "binomial" && areCounts && last.Calls("sigmoid") && parameters[0].Constant != nil:
		return binomialOfLogit(x, parameters[0], last.Args[0])
	case f.Name == "poisson" && areCounts && last.Calls("exp"):
		logFactorials := autodiff.Call("lgamma", autodiff.Call("+", x, one))
		return autodiff.Sum(autodiff.Call("-", autodiff.Call("*", x, last.Args[0]), last), autodiff.Call("neg", autodiff.Sum(logFactorials)))
	}
	return autodiff.Sum(eachLogDensity(f, x, parameters))
}

func eachLogDensity(f *family.Family, x *autodiff.Node, parameters []*autodiff.Node) *autodiff.Node {
	return autodiff.Apply(expression.LogDensity(f), append([]*autodiff.Node{x}, parameters...)...)
}

// sameForAllRows takes each distinct value once or, for the normal distribution, only the mean and the variance.
func sameForAllRows(f *family.Family, data []float64, parameters []*autodiff.Node) *autodiff.Node {
	if f.Name == "normal" {
		mean, variance := stat.PopMeanVariance(data, nil)
		scatter := autodiff.Call("/", autodiff.Constant(-variance/2), autodiff.Call("^", parameters[1], autodiff.Constant(2)))
		return autodiff.Call("*", autodiff.Constant(float64(len(data))), autodiff.Sum(logDensity(f, autodiff.Constant(mean), parameters), scatter))
	}
	var distinct, counts []float64
	for _, x := range slices.Sorted(slices.Values(data)) {
		if len(distinct) == 0 || distinct[len(distinct)-1] != x {
			distinct, counts = append(distinct, x), append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	return autodiff.Sum(autodiff.Call("*", autodiff.Constant(counts...), eachLogDensity(f, autodiff.Constant(distinct...), parameters)))
}

// normalKernel takes x, the mean, and one sd for all.
func normalKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	x, mean, scale := args[0], args[1], args[2]
	residuals := make([]float64, len(x.Value))
	n := float64(len(residuals))
	var squares float64
	forward = func() {
		if len(mean.Value) == len(residuals) {
			floats.SubTo(residuals, x.Value, mean.Value)
		} else {
			copy(residuals, x.Value)
			floats.AddConst(-mean.Value[0], residuals)
		}
		sd := scale.Value[0]
		squares = floats.Dot(residuals, residuals) / sd / sd
		out.Value[0] = -squares/2 - n*(math.Log(sd)+logSqrtTwoPi)
	}
	return forward, func() {
		sd := scale.Value[0]
		pull := out.Adjoint[0] / sd / sd
		if x.Adjoint != nil {
			floats.AddScaled(x.Adjoint, -pull, residuals)
		}
		if len(mean.Adjoint) == len(residuals) {
			floats.AddScaled(mean.Adjoint, pull, residuals)
		} else if mean.Adjoint != nil {
			mean.Adjoint[0] += pull * floats.Sum(residuals)
		}
		scale.Add(0, out.Adjoint[0]*(squares-n)/sd)
	}
}

// studentWithOneScale computes the costly constant once, as the density at the centre.
func studentWithOneScale(x, df, centre, scale *autodiff.Node) *autodiff.Node {
	call, zero := autodiff.Call, autodiff.Constant(0)
	peak := eachLogDensity(family.Find("student", 3), zero, []*autodiff.Node{df, zero, scale})
	residuals := call("-", x, centre)
	falls := autodiff.Sum(call("log1p", call("*", call("*", residuals, residuals), call("/", one, call("*", df, call("*", scale, scale))))))
	return call("-", call("*", autodiff.Constant(float64(x.Size)), peak), call("*", call("/", call("+", df, one), autodiff.Constant(2)), falls))
}

func binomialOfLogit(successes, trials, logit *autodiff.Node) *autodiff.Node {
	logWays := autodiff.Sum(autodiff.Apply(expression.Lookup("choose", 2).Log, trials, successes))
	return autodiff.Sum(logWays, autodiff.New(1, 35*successes.Size, func(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
		k, n, logit := args[0], args[1], args[2]
		slopes := make([]float64, len(k.Value))
		forward = func() {
			sum := 0.0
			for i := range slopes {
				// The likelier outcome has the chance 1/(1 + odds).
				t := logit.At(i)
				odds, side, unlikely := math.Exp(-math.Abs(t)), 1.0, n.At(i)-k.Value[i]
				if t < 0 {
					side, unlikely = -1, k.Value[i]
				}
				sum -= n.At(i)*math.Log1p(odds) + unlikely*math.Abs(t)
				slopes[i] = side * (n.At(i)*odds/(1+odds) - unlikely)
			}
			out.Value[0] = sum
		}
		return forward, func() {
			for i, slope := range slopes {
				logit.Add(i, out.Adjoint[0]*slope)
			}
		}
	}, successes, trials, logit))
}
