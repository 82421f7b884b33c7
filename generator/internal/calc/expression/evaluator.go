package expression

import "math"

// Evaluator computes an expression whose variables and result are single numbers. It is NaN after any fault.
type Evaluator func(values []float64) float64

// NewEvaluator takes a node of a [Bound]. It uses plain float64, and turns to a [Calculator] for lists, and where that
// may have run out of range.
func NewEvaluator(root *Node) Evaluator {
	careful := func(values []float64) float64 {
		c := Calculator{Variable: func(name *Node) Value { return Value{Numbers: values[name.slot:][:1]} }}
		result, fault := c.compute(root)
		if fault != nil || result.IsList() || result.IsText() {
			return math.NaN()
		}
		return result.at(0).float()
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

func closure(node *Node) Evaluator {
	switch node.Kind {
	case Number:
		return func([]float64) float64 { return node.Value }
	case Name:
		return func(v []float64) float64 { return v[node.slot] }
	}
	arguments := make([]Evaluator, len(node.Args))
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
