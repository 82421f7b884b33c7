package expression

import (
	"slices"

	"urok/generator/internal/base/diag"
)

// Bound is an expression as a function of a few free variables, with the others fixed. It is safe for concurrent use.
type Bound struct {
	// Root has only the free variables as names. What does not depend on them is a Number, or is Fixed.
	Root *Expr
	// Cost is about the number of operations in one call of [Bound.At]. Lists can make it large.
	Cost int

	eval Evaluator
}

// Bind fixes every variable but those named free. values has an element for each of [Compiled.Variables], and those of
// the free ones are ignored. Fixed variables may be lists, as in sum((y - x)^2), but the result must be one number.
func (e *Compiled) Bind(values []Value, free ...string) (*Bound, *diag.Fault) {
	root, fault := over(values).fold(e.root, free)
	if fault != nil {
		return nil, fault
	}
	// No shape may depend on the free variables, so one trial finds every fault of shapes.
	trial := over(slices.Repeat([]Value{Scalar(0)}, len(free)))
	result, fault := trial.Compute(root)
	switch {
	case fault != nil:
		return nil, fault
	case result.IsText():
		return nil, NotNumbers(e.root, result)
	case result.IsList():
		return nil, diag.Faultf(root.Start(), "this is %s, and one number is needed", result.Describe()).
			WithFix("take one element, as in w[0], or use sum or mean")
	}
	return &Bound{root, 1 + trial.Work/elementCost, NewEvaluator(root)}, nil
}

// fold copies the tree, and computes each part of it that has no free variable.
func (c *Calculator) fold(node *Expr, free []string) (*Expr, *diag.Fault) {
	isFree := func(n *Expr) bool { return n.Kind == Name && slices.Contains(free, n.Name) }
	if !node.Any(isFree) {
		result, fault := c.compute(node)
		if fault != nil {
			return nil, fault
		}
		if v := result.value(); !v.IsList() && !v.IsText() && result.at(0).logScale == 0 {
			return &Expr{Kind: Number, Offset: node.Start(), Value: v.Numbers[0]}, nil
		}
		return &Expr{Kind: Fixed, Offset: node.Start(), fixed: &result}, nil
	}
	folded := *node
	folded.slot = slices.Index(free, node.Name)
	folded.Args = make([]*Expr, len(node.Args))
	for i, argument := range node.Args {
		var fault *diag.Fault
		if folded.Args[i], fault = c.fold(argument, free); fault != nil {
			return nil, fault
		}
	}
	if node.Kind == Transform || node.Kind == Reduction {
		return &folded, checkShapeIsFixed(&folded, len(free))
	}
	return &folded, nil
}

// checkShapeIsFixed plans a function without the numbers of the arguments that vary, as a model would.
func checkShapeIsFixed(call *Expr, free int) (fault *diag.Fault) {
	trial, arguments := over(slices.Repeat([]Value{Scalar(0)}, free)), make([]Value, len(call.Args))
	for i, argument := range call.Args {
		if arguments[i], fault = trial.Compute(argument); fault != nil {
			return fault
		}
		if argument.Kind != Number && argument.Kind != Fixed {
			arguments[i].Numbers = nil
		}
	}
	_, fault = PlanOf(call, arguments)
	return fault
}

// At computes the expression from the values of the free variables, in the order given to [Compiled.Bind].
func (b *Bound) At(free ...float64) float64 { return b.eval(free) }
