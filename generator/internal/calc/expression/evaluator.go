package expression

import "math"

// evaluator computes an expression whose variables and result are single numbers.
type evaluator func(values []float64) float64

// newEvaluator uses plain float64, and turns to [compute] for lists, and where that may have run out of range.
func newEvaluator(root *Node) evaluator {
	careful := func(values []float64) float64 {
		variables := make([]operand, len(values))
		for i, x := range values {
			variables[i] = single(number{value: x})
		}
		result, fault := compute(root, variables)
		if fault != nil || result.isList {
			return math.NaN()
		}
		return result.numbers[0].float()
	}
	if root.Any(func(n *Node) bool { return n.Kind != Number && n.Kind != Name && n.Kind != Call }) {
		return careful
	}
	quick := closure(root)
	if !root.Any(func(n *Node) bool { return n.Kind == Call && (n.Function.Log != nil || n.Function.browser == "^") }) {
		return quick
	}
	return func(values []float64) float64 {
		y := quick(values)
		// The log of a subnormal number has few right digits, and lies in this range.
		mayBeLogOfSubnormal := math.Abs(y) > wideFrom && root.Calls("log")
		if isExtreme(y) && (root.Kind != Call || !root.Function.IsCondition()) || mayBeLogOfSubnormal {
			return careful(values)
		}
		return y
	}
}

func closure(node *Node) evaluator {
	switch node.Kind {
	case Number:
		return func([]float64) float64 { return node.Value }
	case Name:
		return func(v []float64) float64 { return v[node.slot] }
	}
	arguments := make([]evaluator, len(node.Args))
	for i, argument := range node.Args {
		arguments[i] = closure(argument)
	}
	apply := node.Function.Apply
	return func(v []float64) float64 {
		var a Args
		for i, argument := range arguments {
			a[i] = argument(v)
		}
		return apply(a)
	}
}
