package model

import (
	"math"
	"slices"
	"strconv"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// Value is what an expression of the model stands for.
type Value struct {
	*autodiff.Node // nil for text
	expression.Layout

	words []string
}

// Short names keep the formulas of this package readable.
var (
	call, constant          = autodiff.Call, autodiff.Constant
	zero, one               = constant(0), constant(1)
	minusInfinity, infinity = constant(math.Inf(-1)), constant(math.Inf(1))
)

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// listOf is the value of a node that is a list.
func listOf(node *autodiff.Node) Value {
	return Value{Node: node, Layout: expression.Layout{Shape: []int{node.Size}}}
}

// known is the value as package expression takes it. It has no numbers if it is random.
func (v Value) known() expression.Value {
	if v.Node == nil {
		return expression.Value{Layout: v.Layout, Words: v.words}
	}
	return expression.Value{Layout: v.Layout, Numbers: v.Constant}
}

// fail ends the building of a graph. [guarded] turns the panic into its result.
func fail(fault *diag.Fault) { panic(fault) }

// check fails unless the fault is nil.
func check(fault *diag.Fault) {
	if fault != nil {
		fail(fault)
	}
}

// guarded runs build, and returns the fault with which that failed, if any. Every step of building can fail, and
// none can go on without the step before, so they do not each return a fault.
func guarded(build func()) (fault *diag.Fault) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *diag.Fault:
			fault = r
		default:
			panic(r)
		}
	}()
	build()
	return nil
}

// evaluate builds an expression that must give numbers.
func (g *Graph) evaluate(node *expression.Expr) Value {
	v := g.term(node)
	numeric(node, v.known())
	return v
}

// numeric fails for text, and for an empty list.
func numeric(node *expression.Expr, v expression.Value) expression.Value {
	if v.IsText() {
		fail(expression.NotNumbers(node, v))
	}
	if v.Len() == 0 {
		fail(expression.EmptyList(node))
	}
	return v
}

// term builds an expression that may also give text. What is not random is left to the calculator, so that it has
// the same value here as anywhere else.
func (g *Graph) term(node *expression.Expr) Value {
	if !g.isRandom(node) {
		v := g.compute(node)
		if g.count(node.Start(), v.Shape); v.IsText() {
			return Value{Layout: v.Layout, words: v.Words}
		}
		return Value{Node: constant(v.Numbers...), Layout: v.Layout}
	}
	if node.Kind == expression.Name {
		return g.lookUp(node)
	}
	if g.needsCare(node) {
		return g.careful(node)
	}
	if selection := g.randomSelection(node); selection != nil {
		node = selection
	}
	return g.combine(node, mapped(node.Args, g.term))
}

func (g *Graph) isRandom(node *expression.Expr) bool {
	return !g.isRun && node.Any(func(n *expression.Expr) bool {
		return n.Kind == expression.Name && g.Named[n.Name] != nil && g.lookUp(n).Constant == nil
	})
}

func (g *Graph) compute(node *expression.Expr) expression.Value {
	v, fault := g.calculator.Compute(node)
	check(fault)
	return v
}

// variable is the value of a name that is not random.
func (g *Graph) variable(name *expression.Expr) expression.Value {
	if g.Named[name.Name] != nil {
		return g.lookUp(name).known()
	}
	datum := g.Data[name.Name]
	if len(datum.Shape) == 1 && datum.Len() > MaxRows {
		fail(diag.Faultf(name.Offset, "%s has %d rows, and a model takes at most %d", name.Name, datum.Len(), MaxRows))
	}
	return datum
}

func (g *Graph) lookUp(name *expression.Expr) Value {
	v, isBuilt := g.Values[g.Named[name.Name]]
	if !isBuilt {
		fail(diag.Faultf(name.Offset, "%s cannot bound itself", name.Name))
	}
	return v
}

// randomSelection rewrites a summary such as mean(w[w > 0]) whose condition is random or never holds, because no list
// in a graph can change its length or be empty. It is nil for any other node.
func (g *Graph) randomSelection(node *expression.Expr) *expression.Expr {
	if node.Kind != expression.Reduction || len(node.Args) != 1 {
		return nil
	}
	index, where := node.Args[0], expression.Where(node.Function)
	if where == nil || index.Kind != expression.Index || len(index.Args) != 2 {
		return nil
	}
	switch condition := index.Args[1]; {
	case !g.isRandom(condition):
		if v := g.compute(condition); v.Meaning != expression.Condition || slices.Contains(v.Numbers, 1) {
			return nil
		}
	case condition.Kind == expression.Name && g.lookUp(condition).Meaning == expression.Condition:
	case condition.Kind != expression.Call || !condition.Function.IsCondition():
		return nil
	}
	return expression.NewCall(where, node.Offset, index.Args...)
}

// combine builds a node that has arguments from their values.
func (g *Graph) combine(node *expression.Expr, arguments []Value) (result Value) {
	for i, argument := range arguments {
		if argument.Len() == 0 || node.Kind == expression.Call || node.Kind == expression.Index && i == 0 {
			numeric(node.Args[i], argument.known())
		}
	}
	if node.Kind == expression.Call {
		result = shapeOf(node.Offset, arguments...)
		if result.Node = autodiff.Apply(node.Function, nodesOf(arguments)...); node.Function.IsCondition() {
			result.Meaning = expression.Condition
		}
	} else {
		result = g.planned(node, arguments)
	}
	g.count(node.Offset, result.Shape)
	return result
}

func (g *Graph) planned(node *expression.Expr, arguments []Value) Value {
	plan, fault := expression.PlanOf(node, mapped(arguments, Value.known))
	check(fault)
	if plan.Len() == 0 {
		fail(expression.EmptyList(node))
	}
	if node.Kind == expression.Index {
		g.checkRandomIndex(node, arguments, plan.Ignores == 0)
	}
	result := Value{Layout: plan.Layout}
	switch isWhole := node.Kind == expression.Reduction && len(arguments) == 1; {
	case isWhole && node.Function.Name == "sum":
		result.Node = autodiff.Sum(arguments[0].Node)
	case isWhole && node.Function.Name == "mean":
		result.Node = autodiff.Mean(arguments[0].Node)
	default:
		result.Node = autodiff.Planned(plan, nodesOf(arguments)...)
	}
	return result
}

// checkRandomIndex refuses an index that varies smoothly, or that may be meant as a condition.
func (g *Graph) checkRandomIndex(node *expression.Expr, arguments []Value, isRandom bool) {
	for i := 1; i < len(arguments) && isRandom; i++ {
		index, v := node.Args[i], arguments[i]
		switch l := g.Laws[g.Named[index.Name]]; {
		case numeric(index, v.known()).Numbers != nil:
		case !g.isDiscrete(index) && !autodiff.Compile(v.Node).HasJumps():
			fail(diag.Faultf(index.Start(), "an index must be a whole number, and this one varies smoothly").
				WithFix("draw it from integers or choice, or choose between values with if(condition, a, b)"))
		case l != nil && l.isFlag() && v.Size > 2 && v.Size == arguments[0].Shape[i-1]:
			fail(expression.FlagsAsIndex(index))
		}
	}
}

// count keeps the graph within its limits.
func (g *Graph) count(offset int, shape expression.Shape) {
	if g.numbers += shape.Len(); g.numbers > maxNumbers || len(shape) == 1 && shape[0] > MaxRows && !g.isRun {
		fail(diag.Faultf(offset, "the model is too large: a list has at most %d numbers, and all its steps together %d",
			MaxRows, maxNumbers).
			WithFix("use fewer rows, or fewer terms"))
	}
}

func nodesOf(values []Value) []*autodiff.Node {
	return mapped(values, func(v Value) *autodiff.Node { return v.Node })
}

// mapped applies f to each item, in order.
func mapped[T, U any](items []T, f func(T) U) []U {
	results := make([]U, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

// shapeOf checks that values can be combined element by element, and gives the layout of the result.
func shapeOf(offset int, values ...Value) (shape Value) {
	for _, v := range values {
		var fault *diag.Fault
		shape.Layout, fault = shape.With(v.Layout, offset)
		check(fault)
	}
	return shape
}

// labelsOf gives the elements of a list that names groups, as text.
func (g *Graph) labelsOf(index *expression.Expr) (labels []string, isList bool) {
	v := g.term(index).known()
	if v.Numbers == nil && !v.IsText() {
		fail(diag.Faultf(index.Start(), "groups must come from the data, and these are random"))
	}
	for _, x := range v.Numbers {
		labels = append(labels, strconv.FormatFloat(x, 'f', -1, 64))
	}
	return append(labels, v.Words...), len(v.Shape) == 1
}
