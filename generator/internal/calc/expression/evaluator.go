package expression

import "math"

// Evaluator computes an expression whose variables and result are single numbers. It is NaN after any fault.
type Evaluator func(values []float64) float64

// NewEvaluator takes a node of a [Bound]. It uses plain float64, and turns to a [Calculator] for lists, and where
// float64 may have run out of range or rounding may decide a step.
func NewEvaluator(root *Node) Evaluator {
	careful := carefully(root)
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

func carefully(root *Node) Evaluator {
	return func(values []float64) float64 {
		c := Calculator{Variable: func(name *Node) Value { return Value{Numbers: values[name.slot:][:1]} }}
		if x, ok := c.Number(root); ok {
			return x
		}
		result, fault := c.compute(root)
		if fault != nil || result.IsList() || result.IsText() {
			return math.NaN()
		}
		return result.at(0).float()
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
	f, careful := node.Function, carefully(node)
	mayMissStep := f.Partials == nil && node.MayCancel()
	return func(v []float64) float64 {
		var a Args
		for i, argument := range arguments {
			a[i] = argument(v)
		}
		if mayMissStep && f.isNearStep(a) {
			return careful(v)
		}
		return f.Apply(a)
	}
}

// MayCancel reports whether the tree adds or subtracts. Without that, its rounding errors stay as small as the
// stepping functions allow for by themselves.
func (n *Node) MayCancel() bool {
	return n.Any(func(node *Node) bool { return node.Calls("+") || node.Calls("-") })
}

// isNearStep reports whether a stepping function is so near to a step, but not on it, that rounding may be the cause.
func (f *Function) isNearStep(a Args) bool {
	step := math.Round(2*a[0]) / 2
	if f.IsComparison() {
		step = a[1]
	}
	return a[0] != step && math.Abs(a[0]-step) < 1e-9*max(math.Abs(step), 1)
}
