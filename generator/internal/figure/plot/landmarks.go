package plot

import (
	"cmp"
	"slices"

	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// landmarksIn lists the values of x, in order, around which a function of it changes quickly:
// the edges and quantiles of its densities, and the places where a comparison turns. A drawing or an integral
// that passes through them misses no narrow peak or step. Those beyond low and high may be left out.
func landmarksIn(root *expression.Expr, low, high float64) []float64 {
	const most = 2000
	var marks []float64
	for node := range root.All() {
		if node.Kind != expression.Call || len(marks) > most {
			continue
		}
		for _, call := range elementsOf(node) {
			if argument, targets := landmarksOf(call); argument != nil {
				marks = append(marks, crossings(argument, targets, low, high)...)
			}
		}
	}
	marks = slices.DeleteFunc(marks, func(x float64) bool { return !finite(x) })
	slices.Sort(marks)
	return slices.Compact(marks)
}

// elementsOf is a call on each element of its lists, such as each component of a mixture.
// A long list has none: it is data, whose peaks merge.
func elementsOf(call *expression.Expr) (calls []*expression.Expr) {
	const longest = 30
	length := 1
	for node := range call.All() {
		length = max(length, len(node.Numbers()))
	}
	isElementwise := !call.Any(func(n *expression.Expr) bool { return n.Kind != expression.Call && len(n.Args) > 0 })
	if length == 1 || !isElementwise {
		return []*expression.Expr{call}
	}
	for i := 0; i < length && length <= longest; i++ {
		calls = append(calls, atElement(call, i))
	}
	return calls
}

func atElement(node *expression.Expr, i int) *expression.Expr {
	if numbers := node.Numbers(); len(numbers) > 0 {
		return &expression.Expr{Kind: expression.Number, Value: numbers[min(i, len(numbers)-1)]}
	}
	picked := *node
	picked.Args = nil
	for _, argument := range node.Args {
		picked.Args = append(picked.Args, atElement(argument, i))
	}
	return &picked
}

// crossings finds where a node equals each target: exactly for a line, and otherwise by bisection between low and high.
func crossings(node *expression.Expr, targets []float64, low, high float64) (roots []float64) {
	const steps, most = 256, 100
	if intercept, slope, isLine := affine(node); isLine {
		for _, target := range targets {
			roots = append(roots, (target-intercept)/slope)
		}
		return roots
	}
	eval := expression.NewEvaluator(node)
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
func landmarksOf(call *expression.Expr) (*expression.Expr, []float64) {
	f, distribution := call.Function, cmp.Or(call.Function.Family, call.Function.LogOf)
	switch {
	case f.IsComparison() || f.Name == "min" || f.Name == "max":
		return expression.NewCall(expression.Lookup("-", 2), 0, call.Args...), []float64{0}
	// a kink, or the centre of exp(-(x-m)^2)
	case f.Name == "abs" || f.Name == "sign" || f.Name == "sqrt" || f.Name == "^" || f.Name == "pow",
		f.Name == "*" && haveOneRoot(call.Args[0], call.Args[1]):
		return call.Args[0], []float64{0}
	case f == expression.LogIsInside:
		return call.Args[0], []float64{call.Args[1].Value, call.Args[2].Value}
	case distribution == nil || f.Name == "quantile":
		return nil, nil
	}
	var fixed family.Parameters
	for i, parameter := range call.Args[1:] {
		if parameter.Kind != expression.Number {
			return likelihoodPeak(call, distribution, i)
		}
		fixed[i] = parameter.Value
	}
	return call.Args[0], quantiles(distribution, fixed)
}

// haveOneRoot reports whether two factors are lines that make a square, as in (x - m)*(x - m).
func haveOneRoot(left, right *expression.Expr) bool {
	a, aSlope, aOK := affine(left)
	b, bSlope, bOK := affine(right)
	return aOK && bOK && aSlope != 0 && bSlope != 0 && a*bSlope == b*aSlope
}

// likelihoodPeak serves a density as a function of the parameter i, through the conjugate distribution of that.
func likelihoodPeak(call *expression.Expr, f *family.Family, i int) (*expression.Expr, []float64) {
	var a expression.Args
	for j, argument := range call.Args {
		a[j] = argument.Value
		if j != i+1 && argument.Kind != expression.Number {
			return nil, nil
		}
	}
	parameter := call.Args[i+1]
	switch {
	case f.Name == "binomial" && i == 1:
		return parameter, quantiles(family.Find("beta", 2), family.Parameters{a[0] + 1, a[1] - a[0] + 1})
	case f.Name == "poisson":
		return parameter, quantiles(family.Find("gamma", 2), family.Parameters{a[0] + 1, 1})
	case f.Name == "uniform" || f.Name == "lognormal" || f.Parameters[i].Range != family.Real:
		return parameter, a[:1]
	}
	a[i+1] = a[0] // a location and the value can change places
	return parameter, quantiles(f, family.Parameters(a[1:]))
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
