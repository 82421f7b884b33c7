package expression

import (
	"math"
	"slices"

	"urok/generator/internal/base/diag"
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
			intercept, slope, isLine := line(node.Args[0])
			switch {
			case isLine && !ok:
				origin, step, ok = -intercept/slope+0, 1/math.Abs(slope), true
			case isLine: // another part of a mixture, whose atoms may lie between those of the first
				step = commonStep(step, 1/slope, -intercept/slope-origin)
			}
		}
	}
	return origin, step, ok
}

// commonStep is the largest whole part of step that measures all the lengths, or step if there is none.
func commonStep(step float64, lengths ...float64) float64 {
	const mostParts = 1000
	for parts := 1.0; parts <= mostParts; parts++ {
		if !slices.ContainsFunc(lengths, func(length float64) bool { return math.Abs(math.Remainder(length*parts/step, 1)) > 1e-9 }) {
			return step / parts
		}
	}
	return step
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
