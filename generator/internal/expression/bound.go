package expression

import (
	"math"
	"slices"

	"urok/generator/internal/diag"
	"urok/generator/internal/family"
)

// Bound is an expression as a function of a few free variables, with the others fixed. It is safe for concurrent use.
type Bound struct {
	root *Node
	eval evaluator
}

// Bind fixes every variable but those named free. values has an element for each of [Expr.Variables], and those of
// the free ones are ignored. Fixed variables may be lists, as in sum((y - x)^2), but the result must be one number.
func (e *Expr) Bind(values []Value, free ...string) (*Bound, *diag.Fault) {
	root, fault := fold(e.root, operandsOf(values), free)
	if fault != nil {
		return nil, fault
	}
	result, fault := compute(root, slices.Repeat([]operand{single(number{})}, len(free)))
	if fault != nil {
		return nil, fault
	}
	if result.isList {
		return nil, diag.Faultf(root.Start(), "this is a list of %d numbers, and one number is needed", len(result.numbers)).
			WithFix("take one element, as in w[0], or use sum or mean")
	}
	return &Bound{root, newEvaluator(root)}, nil
}

// fold copies the tree, and computes each part of it that has no free variable.
func fold(node *Node, variables []operand, free []string) (*Node, *diag.Fault) {
	if !node.Any(func(n *Node) bool { return n.Kind == Name && slices.Contains(free, n.Name) }) {
		result, fault := compute(node, variables)
		if fault == nil && !result.isList && result.numbers[0].logScale == 0 {
			return &Node{Kind: Number, Offset: node.Start(), Value: result.numbers[0].value}, nil
		}
		return &Node{Kind: precomputed, Offset: node.Start(), computed: result}, fault
	}
	folded := *node
	folded.slot = slices.Index(free, node.Name)
	folded.Args = make([]*Node, len(node.Args))
	for i, argument := range node.Args {
		var fault *diag.Fault
		if folded.Args[i], fault = fold(argument, variables, free); fault != nil {
			return nil, fault
		}
	}
	return &folded, nil
}

// At computes the expression from the values of the free variables, in the order given to [Expr.Bind].
func (b *Bound) At(free ...float64) float64 { return b.eval(free) }

// Cost is about the number of operations in one call of [Bound.At]. Lists can make it large.
func (b *Bound) Cost() int {
	nodes, longest := 0, 1
	for node := range b.root.All() {
		nodes++
		longest = max(longest, len(node.computed.numbers))
	}
	return nodes * longest
}

// Atoms reports whether the expression is a mass function of its first free variable, as 0.5*poisson(x, 3) is.
// If so it is 0 but at origin + k·step, for whole k. binomial(7, 10, x) and poisson(floor(x), 3) are not such.
func (b *Bound) Atoms() (origin, step float64, ok bool) {
	for node := range b.root.All() {
		if node.Kind == Call && node.Function.Log != nil && node.Function.Family != nil && node.Function.Family.Support.Whole {
			if intercept, slope, isLine := line(node.Args[0]); isLine {
				return -intercept/slope + 0, 1 / math.Abs(slope), true
			}
		}
	}
	return 0, 0, false
}

// Landmarks are the values of the first free variable, in order, around which the expression changes quickly:
// the edges and quantiles of its densities, and the places where a comparison turns. A drawing or an integral
// that passes through them misses no narrow peak or step.
func (b *Bound) Landmarks() []float64 {
	var marks []float64
	for node := range b.root.All() {
		if node.Kind != Call {
			continue
		}
		argument, targets := landmarksOf(node)
		if argument == nil {
			continue
		}
		if intercept, slope, isLine := line(argument); isLine {
			for _, target := range targets {
				marks = append(marks, (target-intercept)/slope)
			}
		}
	}
	marks = slices.DeleteFunc(marks, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
	slices.Sort(marks)
	return slices.Compact(marks)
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

// line reports whether the node is intercept + slope·x, for the first free variable x and a slope other than 0.
func line(node *Node) (intercept, slope float64, ok bool) {
	intercept, slope, ok = affine(node)
	return intercept, slope, ok && slope != 0
}

func affine(node *Node) (intercept, slope float64, ok bool) {
	switch {
	case node.Kind == Number:
		return node.Value, 0, true
	case node.Kind == Name:
		return 0, 1, node.slot == 0
	case node.Kind != Call || len(node.Args) > 2:
		return 0, 0, false
	}
	a, aSlope, aOK := affine(node.Args[0])
	if node.Calls("neg") || len(node.Args) == 1 {
		return -a, -aSlope, aOK && node.Calls("neg")
	}
	b, bSlope, bOK := affine(node.Args[1])
	switch ok = aOK && bOK; node.Function.Name {
	case "+":
		return a + b, aSlope + bSlope, ok
	case "-":
		return a - b, aSlope - bSlope, ok
	case "*":
		return a * b, a*bSlope + b*aSlope, ok && (aSlope == 0 || bSlope == 0)
	case "/":
		return a / b, aSlope / b, ok && bSlope == 0
	}
	return 0, 0, false
}
