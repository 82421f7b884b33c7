package expression

import (
	"cmp"
	"math"
	"slices"

	"urok/generator/internal/base/diag"
)

const (
	// MaxWork bounds what one [Calculator] does, in nominal nanoseconds.
	MaxWork = 10_000_000_000
	// The work of a node, of an element that it computes, and of one that it only reads or moves.
	nodeCost, elementCost, moveCost = 100, 50, 5
)

// Calculator computes expressions whose variables all have numbers. No step of arithmetic overflows or underflows
// if the result does not, and where equal terms cancel the result is exactly 0.
type Calculator struct {
	// Variable gives the value of a Name.
	Variable func(name *Expr) Value
	// Element, unless it is nil, may give the value of an Index itself, as for a list that is still being made.
	Element func(index *Expr) (Value, bool)
	// Work is what it has done so far.
	Work int
}

// Compute computes an expression. The fault is for shapes that do not fit, and for a limit that is passed.
func (c *Calculator) Compute(node *Expr) (Value, *diag.Fault) {
	if node.Kind == Call {
		if n, ok := c.single(node); ok {
			v := n.asValue()
			if node.Function.IsCondition() {
				v.Meaning = Condition
			}
			return v, c.Spend(node.Offset, 0)
		}
	}
	result, fault := c.compute(node)
	if len(result.careful) == 1 && !result.IsList() && result.careful[0].exceedsFloat() {
		return result.careful[0].asValue(), fault
	}
	if slices.ContainsFunc(result.careful, number.needsKeeping) {
		result.Precise = result.careful
	}
	return result.value(), fault
}

// Number computes an expression quickly, if all its parts are single numbers. Otherwise it is not ok.
func (c *Calculator) Number(node *Expr) (x float64, ok bool) {
	n, ok := c.single(node)
	return n.float(), ok
}

// single is compute without its allocations, which would be most of the time of a long recurrence.
// It leaves every fault, and every NaN with its reason, to compute.
func (c *Calculator) single(node *Expr) (n number, ok bool) {
	var v Value
	switch node.Kind {
	case Number:
		return rounded(node.Value, 1), true
	case Call:
		var operands numbers
		for i, argument := range node.Args {
			if operands[i], ok = c.single(argument); !ok {
				return n, false
			}
		}
		c.Work += node.Function.cost()
		return node.Function.applyTo(&operands), true
	case Name:
		v = c.Variable(node)
	case Index:
		if c.Element == nil {
			return n, false
		}
		v, _ = c.Element(node)
	}
	if v.IsList() || len(v.Numbers) != 1 || math.IsNaN(v.Numbers[0]) {
		return n, false
	}
	return v.numberAt(0), true
}

// operand is a [Value] while it is being computed. If it has careful numbers, it may still lack the plain ones.
type operand struct {
	Value
	careful []number
}

func (o *operand) value() Value {
	if o.Numbers == nil && o.careful != nil {
		o.Numbers = make([]float64, len(o.careful))
		for i, n := range o.careful {
			o.Numbers[i] = n.float()
		}
	}
	return o.Value
}

// at is element i, or the only one, which stands for all.
func (o *operand) at(i int) number {
	if !o.IsList() {
		i = 0
	}
	if o.careful != nil {
		return o.careful[i]
	}
	return o.numberAt(i)
}

func (c *Calculator) compute(node *Expr) (operand, *diag.Fault) {
	switch node.Kind {
	case Number:
		return operand{careful: []number{rounded(node.Value, 1)}}, nil
	case Name:
		return operand{Value: c.Variable(node)}, nil
	case Text, Label:
		return operand{Value: Value{Words: []string{node.Name}}}, nil
	case Fixed:
		return *node.fixed, nil
	case Index:
		if c.Element != nil {
			if element, ok := c.Element(node); ok {
				return operand{Value: element}, nil
			}
		}
	}
	arguments := make([]operand, 0, len(Args{}))
	for _, argument := range node.Args {
		computed, fault := c.compute(argument)
		if fault != nil {
			return operand{}, fault
		}
		arguments = append(arguments, computed)
	}
	step := c.planned
	if node.Kind == Call {
		step = c.elementwise
	}
	result, fault := step(node, arguments)
	for i := range arguments {
		if why := arguments[i].Why; why != "" && slices.ContainsFunc(arguments[i].value().Numbers, math.IsNaN) {
			result.Why = cmp.Or(result.Why, why)
		}
	}
	return result, fault
}

// Spend counts work that is about to be done.
func (c *Calculator) Spend(offset, work int) *diag.Fault {
	if c.Work += work; c.Work > MaxWork {
		return diag.Faultf(offset, "this takes more steps than urok allows").WithFix("use shorter lists or smaller matrices")
	}
	return nil
}

func (c *Calculator) elementwise(node *Expr, arguments []operand) (result operand, fault *diag.Fault) {
	hasText := false
	for i := range arguments {
		hasText = hasText || arguments[i].IsText()
		if arguments[i].IsList() {
			if result.Layout, fault = result.With(arguments[i].Layout, node.Offset); fault != nil {
				return operand{}, fault
			}
		}
	}
	if node.Function.IsCondition() {
		result.Meaning = Condition
	}
	if fault := c.Spend(node.Offset, nodeCost+result.Len()*node.Function.cost()); fault != nil {
		return operand{}, fault
	}
	if hasText {
		return compareTexts(node, result.Layout, arguments)
	}
	result.careful = make([]number, result.Len())
	var operands numbers
	for i := range result.careful {
		for j := range arguments {
			operands[j] = arguments[j].at(i)
		}
		result.careful[i] = node.Function.applyTo(&operands)
	}
	return result, nil
}

func (c *Calculator) planned(node *Expr, arguments []operand) (operand, *diag.Fault) {
	values := make([]Value, len(arguments))
	for i := range arguments {
		values[i] = arguments[i].value()
	}
	plan, fault := PlanOf(node, values)
	if fault != nil {
		return operand{}, fault
	}
	arguments = arguments[:len(arguments)-plan.Ignores]
	args, work := make([][]float64, len(arguments)), 3*nodeCost+plan.Cost+moveCost*plan.Len()
	for i := range arguments {
		args[i] = arguments[i].Numbers
		if plan.Pick == nil {
			work += moveCost * len(args[i])
		}
	}
	if fault := c.Spend(node.Offset, work); fault != nil {
		return operand{}, fault
	}
	if plan.Pick != nil {
		return picked(plan, arguments), nil
	}
	if plan.fold != nil {
		if folded := plan.fold(&arguments[0]); folded != nil {
			return operand{Value{Layout: plan.Layout}, folded}, c.Spend(node.Offset, elementCost*len(args[0]))
		}
	}
	logFactor := rescale(plan.degrees, arguments, args)
	result := Value{Layout: plan.Layout, Numbers: make([]float64, plan.Len())}
	result.Why = plan.Forward(result.Numbers, args)
	if plan.tidy != nil {
		plan.tidy(result.Numbers, args)
	}
	if logFactor != 0 {
		return result.scaledBy(logFactor), nil
	}
	return operand{Value: result}, nil
}

// picked rearranges the numbers or the words of the arguments.
func picked(plan Plan, arguments []operand) operand {
	from := arguments[0]
	if len(arguments) > 1 {
		from = operand{Value: Value{Layout: shaped(0)}, careful: []number{}}
		for _, argument := range arguments {
			if argument.IsText() {
				from.Words = append(from.Words, argument.Words...)
			}
			for i := range argument.Numbers {
				from.careful = append(from.careful, argument.at(i))
			}
		}
	}
	result := operand{Value: Value{Layout: plan.Layout}}
	switch {
	case arguments[0].IsText():
		result.Words = pickAll(plan, func(i int) string { return from.Words[i] })
	case from.careful != nil || from.Precise != nil:
		result.careful = pickAll(plan, from.at)
	default:
		result.Numbers = pickAll(plan, func(i int) float64 { return from.Numbers[i] })
	}
	return result
}

func pickAll[T any](plan Plan, from func(int) T) []T {
	all := make([]T, plan.Len())
	for i := range all {
		all[i] = from(plan.Pick(i))
	}
	return all
}
