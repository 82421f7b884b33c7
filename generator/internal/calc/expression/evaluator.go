package expression

import (
	"math"
	"slices"
)

// Evaluator computes an expression whose variables and result are single numbers. It is NaN after any fault.
type Evaluator func(values []float64) float64

// NewEvaluator takes a node of a [Bound]. It uses plain float64, and turns to a [Calculator] for most lists, and
// where float64 may have run out of range or rounding may decide a step.
func NewEvaluator(root *Expr) Evaluator {
	careful := carefully(root)
	if !isPlain(root, false) {
		return careful
	}
	element := closure(root)
	quick := func(values []float64) float64 { return element(values, 0) }
	mayOverflow := func(n *Expr) bool { return n.Kind == Call && n.Function.Log != nil || n.Calls("^") || n.Calls("pow") }
	if !root.Any(mayOverflow) {
		return quick
	}
	hasLog := root.Any(func(n *Expr) bool { return n.Calls("log") })
	return func(values []float64) float64 {
		y := quick(values)
		// The log of a subnormal number has few right digits, and lies in this range.
		mayBeLogOfSubnormal := math.Abs(y) > wideFrom && hasLog
		if isExtreme(y) && (root.Kind != Call || !root.Function.IsCondition()) || mayBeLogOfSubnormal {
			return careful(values)
		}
		return y
	}
}

func carefully(root *Expr) Evaluator {
	return func(values []float64) float64 {
		c := Calculator{Variable: func(name *Expr) Value { return Value{Numbers: values[name.slot:][:1]} }}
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

// isPlain reports whether a tree has only single numbers, but for the terms of a sum or a mean over fixed lists.
func isPlain(node *Expr, isTerm bool) bool {
	switch node.Kind {
	case Number, Name:
		return true
	case Fixed:
		return isTerm && len(node.Numbers()) > 0 && !node.fixed.isWide()
	case Call:
		if isTerm && node.mayMissStep() {
			return false
		}
		return !slices.ContainsFunc(node.Args, func(argument *Expr) bool { return !isPlain(argument, isTerm) })
	case Reduction:
		isSum := node.Function.Name == "sum" || node.Function.Name == "mean"
		return isSum && !isTerm && len(node.Args) == 1 && isPlain(node.Args[0], true)
	}
	return false
}

// closure computes a plain tree. Within a sum it gives the term i.
func closure(node *Expr) func(v []float64, i int) float64 {
	arguments := make([]func([]float64, int) float64, len(node.Args))
	for j, argument := range node.Args {
		arguments[j] = closure(argument)
	}
	switch node.Kind {
	case Number:
		return func([]float64, int) float64 { return node.Value }
	case Name:
		return func(v []float64, _ int) float64 { return v[node.slot] }
	case Fixed:
		return func(_ []float64, i int) float64 { return node.fixed.Numbers[i] }
	case Reduction:
		count, divisor := 0, 1.0
		for term := range node.All() {
			count = max(count, len(term.Numbers()))
		}
		if node.Function.Name == "mean" {
			divisor = float64(count)
		}
		return func(v []float64, _ int) (sum float64) {
			for i := range count {
				sum += arguments[0](v, i)
			}
			return sum / divisor
		}
	}
	f, careful, mayMissStep := node.Function, carefully(node), node.mayMissStep()
	return func(v []float64, i int) float64 {
		var a Args
		for j, argument := range arguments {
			a[j] = argument(v, i)
		}
		if mayMissStep && f.isNearStep(a) {
			return careful(v)
		}
		return f.Apply(a)
	}
}

func (n *Expr) mayMissStep() bool { return n.Function.Partials == nil && n.MayCancel() }

// MayCancel reports whether the tree adds or subtracts. Without that, its rounding errors stay as small as the
// stepping functions allow for by themselves.
func (n *Expr) MayCancel() bool {
	return n.Any(func(node *Expr) bool { return node.Calls("+") || node.Calls("-") || node.Kind == Reduction })
}

// isNearStep reports whether a stepping function is so near to a step, but not on it, that rounding may be the cause.
func (f *Function) isNearStep(a Args) bool {
	step := math.Round(2*a[0]) / 2
	if f.IsComparison() {
		step = a[1]
	}
	return a[0] != step && math.Abs(a[0]-step) < 1e-9*max(math.Abs(step), 1)
}
