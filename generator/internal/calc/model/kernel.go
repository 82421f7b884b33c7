package model

import (
	"math"
	"slices"

	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

var logSqrtTwoPi = math.Log(2*math.Pi) / 2

// logDensity is the sum of a family's log density over the elements of x. The likelihoods of regression have kernels of
// their own, which are faster and, through the logit and the log, keep their digits where a chance rounds to 1.
func logDensity(f *family.Family, x *autodiff.Node, parameters []*autodiff.Node) *autodiff.Node {
	last := parameters[len(parameters)-1]
	areCounts := x.Constant != nil && !slices.ContainsFunc(x.Constant, family.Count.Excludes)
	switch {
	case f.Name == "normal" && x.Size > 1:
		return normalDensity(x, parameters[0], last)
	case x.Constant != nil && x.Size > 1 && autodiff.Size(parameters...) == 1:
		return sameForAllRows(x.Constant, func(x *autodiff.Node) *autodiff.Node { return EachLogDensity(f, x, parameters) })
	case x.Size == 1 && !areCounts:
	case f.Name == "student" && len(parameters) == 3 && parameters[0].Size == 1 && last.Size == 1:
		return studentWithOneScale(x, parameters[0], parameters[1], last)
	case f.Name == "cauchy" && last.Size == 1:
		return studentWithOneScale(x, one, parameters[0], last)
	case f.Name == "bernoulli" && areCounts && last.Calls("sigmoid"):
		return binomialOfLogit(x, one, last.Args[0])
	case f.Name == "binomial" && areCounts && last.Calls("sigmoid") && parameters[0].Constant != nil:
		return binomialOfLogit(x, parameters[0], last.Args[0])
	case f.Name == "poisson" && areCounts && last.Calls("exp"):
		logFactorials := call("lgamma", call("+", x, one))
		return autodiff.Sum(call("-", call("*", x, last.Args[0]), last),
			call("neg", autodiff.Sum(logFactorials)))
	}
	return autodiff.Sum(EachLogDensity(f, x, parameters))
}

// EachLogDensity is a family's log density at each element of x.
func EachLogDensity(f *family.Family, x *autodiff.Node, parameters []*autodiff.Node) *autodiff.Node {
	if f.Name == "normal" && x.Size > 1 && parameters[1].Size == 1 { // one logarithm serves all
		scores := call("/", call("-", x, parameters[0]), parameters[1])
		return call("-", call("*", constant(-0.5), call("*", scores, scores)),
			call("+", call("log", parameters[1]), constant(logSqrtTwoPi)))
	}
	return autodiff.Apply(expression.LogDensity(f), append([]*autodiff.Node{x}, parameters...)...)
}

// eachLogLikelihood is [EachLogDensity] for data. Through the logit it keeps its digits where a chance rounds to 1.
func eachLogLikelihood(f *family.Family, data *autodiff.Node, parameters []*autodiff.Node) *autodiff.Node {
	if f.Name == "bernoulli" && parameters[0].Calls("sigmoid") {
		return call("log", call("sigmoid", call("*", parameters[0].Args[0], call("-", call("+", data, data), one))))
	}
	return EachLogDensity(f, data, parameters)
}

// sameForAllRows takes each distinct value once.
func sameForAllRows(data []float64, each func(x *autodiff.Node) *autodiff.Node) *autodiff.Node {
	var distinct, counts []float64
	for _, x := range slices.Sorted(slices.Values(data)) {
		if len(distinct) == 0 || distinct[len(distinct)-1] != x {
			distinct, counts = append(distinct, x), append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	return autodiff.Sum(call("*", constant(counts...), each(constant(distinct...))))
}

func normalDensity(x, mean, sd *autodiff.Node) *autodiff.Node {
	logScales := call("*", constant(float64(x.Size/sd.Size)), autodiff.Sum(call("log", sd)))
	var squares *autodiff.Node
	if residuals := call("-", x, mean); sd.Size == 1 {
		squares = call("/", call("/", autodiff.SumOfSquares(residuals), sd), sd)
	} else {
		squares = autodiff.SumOfSquares(call("/", residuals, sd))
	}
	return call("-", call("*", constant(-0.5), squares),
		call("+", logScales, constant(float64(x.Size)*logSqrtTwoPi)))
}

// studentWithOneScale computes the costly constant once, as the density at the centre.
func studentWithOneScale(x, df, centre, scale *autodiff.Node) *autodiff.Node {
	peak := EachLogDensity(family.Find("student", 3), zero, []*autodiff.Node{df, zero, scale})
	residuals := call("-", x, centre)
	falls := autodiff.Sum(call("log1p",
		call("*", call("*", residuals, residuals), call("/", one, call("*", df, call("*", scale, scale))))))
	return call("-", call("*", constant(float64(x.Size)), peak),
		call("*", call("/", call("+", df, one), constant(2)), falls))
}

func binomialOfLogit(successes, trials, logit *autodiff.Node) *autodiff.Node {
	if slices.Max(successes.Constant) <= 1 && slices.Min(trials.Constant) == 1 && slices.Max(trials.Constant) == 1 {
		// The chance of a failure is the sigmoid of minus the logit.
		return autodiff.SumOfLogSigmoids(call("*", logit, call("-", call("+", successes, successes), one)))
	}
	logWays := autodiff.Sum(autodiff.Apply(expression.Lookup("choose", 2).Log, trials, successes))
	return autodiff.Sum(logWays, autodiff.LogChanceOfTrials(successes, trials, logit))
}
