package expression

import (
	"math"
	"slices"

	"urok/generator/internal/calc/family"
)

// Landmarks are the values of the one free variable, in order, around which the expression changes quickly:
// the edges and quantiles of its densities, and the places where a comparison turns. A drawing or an integral
// that passes through them misses no narrow peak or step. Those beyond low and high may be left out.
func (b *Bound) Landmarks(low, high float64) []float64 {
	const most = 2000
	var marks []float64
	for node := range b.root.All() {
		if node.Kind != Call || len(marks) > most {
			continue
		}
		for _, call := range elementsOf(node) {
			if argument, targets := landmarksOf(call); argument != nil {
				marks = append(marks, solve(argument, targets, low, high)...)
			}
		}
	}
	marks = slices.DeleteFunc(marks, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	slices.Sort(marks)
	return slices.Compact(marks)
}

// elementsOf is a call on each element of its lists, such as each component of a mixture.
// A long list has none: it is data, whose peaks merge.
func elementsOf(call *Node) (calls []*Node) {
	const longest = 30
	length := 1
	for node := range call.All() {
		length = max(length, len(node.computed.numbers))
	}
	if length == 1 && !call.Any(func(n *Node) bool { return n.computed.isList }) || call.Any(func(n *Node) bool { return n.Kind == Reduction || n.Kind == Index }) {
		return []*Node{call}
	}
	for i := 0; i < length && length <= longest; i++ {
		calls = append(calls, element(call, i))
	}
	return calls
}

func element(node *Node, i int) *Node {
	if node.computed.isList {
		return &Node{Kind: Number, Value: node.computed.numbers[i].float()}
	}
	picked := *node
	picked.Args = nil
	for _, argument := range node.Args {
		picked.Args = append(picked.Args, element(argument, i))
	}
	return &picked
}

// solve finds where a node equals each target: exactly for a line, and otherwise by bisection between low and high.
func solve(node *Node, targets []float64, low, high float64) (roots []float64) {
	const steps, most = 256, 100
	if intercept, slope, isLine := affine(node); isLine {
		for _, target := range targets {
			roots = append(roots, (target-intercept)/slope)
		}
		return roots
	}
	eval := newEvaluator(node)
	xs, values := make([]float64, steps+1), make([]float64, steps+1)
	for i := range xs {
		share := float64(i) / steps
		xs[i] = low*(1-share) + high*share
		values[i] = eval(xs[i : i+1])
	}
	for _, target := range targets {
		for i := 1; i <= steps && len(roots) < most; i++ {
			from, to, startsAbove := xs[i-1], xs[i], values[i-1] >= target
			if startsAbove == (values[i] >= target) {
				continue
			}
			for range 100 {
				if middle := from/2 + to/2; (eval([]float64{middle}) >= target) == startsAbove {
					from = middle
				} else {
					to = middle
				}
			}
			roots = append(roots, to)
		}
	}
	return roots
}

// landmarksOf names an expression, and the values of it at which a call changes quickly.
func landmarksOf(call *Node) (*Node, []float64) {
	f := call.Function
	switch {
	case f.IsComparison() || f.Name == "min" || f.Name == "max":
		return newCall(operators["-"], 0, call.Args...), []float64{0}
	case f.Name == "abs" || f.Name == "sign" || f.Name == "sqrt" || f.browser == "^": // a kink, or the centre of exp(-(x-m)^2)
		return call.Args[0], []float64{0}
	case f.Family == nil || f.Name == "quantile":
		return nil, nil
	}
	var fixed family.Parameters
	for i, parameter := range call.Args[1:] {
		if parameter.Kind != Number {
			return likelihoodPeak(call, i)
		}
		fixed[i] = parameter.Value
	}
	return call.Args[0], quantiles(f.Family, fixed)
}

// likelihoodPeak serves a density as a function of the parameter i, through the conjugate distribution of that.
func likelihoodPeak(call *Node, i int) (*Node, []float64) {
	var a Args
	for j, argument := range call.Args {
		if a[j] = argument.Value; j != i+1 && argument.Kind != Number {
			return nil, nil
		}
	}
	f, parameter := call.Function.Family, call.Args[i+1]
	switch {
	case f.Name == "binomial" && i == 1:
		return parameter, quantiles(family.Find("beta", 2), family.Parameters{a[0] + 1, a[1] - a[0] + 1})
	case f.Name == "poisson":
		return parameter, quantiles(family.Find("gamma", 2), family.Parameters{a[0] + 1, 1})
	case f.Name == "uniform" || f.Name == "lognormal" || f.Parameters[i].Range != family.Real:
		return parameter, a[:1]
	}
	a[i+1] = a[0] // a location and the value can change places
	return parameter, quantiles(f, parametersOf(a))
}

func quantiles(f *family.Family, p family.Parameters) []float64 {
	d, err := f.New(p)
	if err != nil {
		return nil
	}
	var found []float64
	for _, tail := range []float64{0, 1e-14, 1e-9, 1e-5, 1e-3, 0.02, 0.1, 0.3, 0.5} {
		low, _ := d.Quantile(tail)
		high, _ := d.Quantile(1 - tail)
		found = append(found, low, high)
	}
	return found
}
