package expression

import (
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
)

// Plan is how to compute a function of whole lists and matrices, once the shapes of its arguments are known.
// The [Calculator] and a model's graph both follow it, so each such function is written once.
// Its steps keep no state, because several goroutines may run them.
type Plan struct {
	Layout
	Cost int // about the nanoseconds of Forward, besides a step for each number that it reads or writes
	// Ignores counts the last arguments, such as a size, that the steps do not get.
	Ignores int

	// Pick is for a function that only rearranges. It gives the place of element i among the arguments, end to end.
	Pick func(i int) int
	// Forward sets all of out. It may return the reason why that is NaN.
	Forward func(out []float64, args [][]float64) estimator.Reason
	// Backward is nil if the function only steps.
	Backward func(Gradient)
	// Jumps says that the function steps, although it also has slopes.
	Jumps bool

	// tidy sets to 0 those numbers of out that are only rounding error, so that a reader does not see them.
	tidy func(out []float64, args [][]float64)
	// fold computes with the safeguards of a [number], in place of Forward. It returns nil where Forward will do.
	fold func(*operand) []number
	// degrees says how the result scales with each of the first arguments: see [rescale].
	degrees []float64
}

// Gradient is what the backward step of a [Plan] works on. It adds to Adjoints, the derivatives of some final result
// by the arguments, from Adjoint, those by Out. The adjoints of a fixed argument are nil.
type Gradient struct {
	Out, Adjoint   []float64
	Args, Adjoints [][]float64
}

// Add adds to the adjoint of an argument's element, unless the argument is fixed.
func (g Gradient) Add(argument, i int, amount float64) {
	if g.Adjoints[argument] != nil {
		g.Adjoints[argument][i] += amount
	}
}

// Planner checks the arguments of a function as it is planned. After a fault its methods return harmless values,
// and the plan is never run, so the function need not stop.
type Planner struct {
	Args []Value // in a model, one that is random has no numbers

	node  *Expr
	fault *diag.Fault
}

// PlanOf plans a node that is a Reduction, a Transform, a List or an Index.
func PlanOf(node *Expr, arguments []Value) (Plan, *diag.Fault) {
	p := &Planner{Args: arguments, node: node}
	var plan Plan
	switch node.Kind {
	case List:
		plan = planList(p)
	case Index:
		plan = planIndex(p)
	case Distribution:
		return plan, notAValue(node)
	default:
		plan = node.Function.Plan(p)
	}
	if p.fault != nil {
		return plan, p.fault
	}
	read := arguments[:len(arguments)-plan.Ignores]
	for i, argument := range read {
		if argument.IsText() && plan.Pick == nil || argument.IsText() != read[0].IsText() {
			if !argument.IsText() {
				i = 0
			}
			return plan, NotNumbers(node.Args[i], read[i])
		}
	}
	return plan, checkSize(node.Offset, plan.Shape)
}

// NotNumbers is the fault of text where numbers are needed.
func NotNumbers(node *Expr, text Value) *diag.Fault {
	if node.Kind != Name || len(text.Words) == 0 {
		return diag.Faultf(node.Start(), "this is text, and numbers are needed").WithFix("compare it with == or !=")
	}
	return diag.Faultf(node.Offset, "%s holds text, such as %s, and not numbers", node.Name, syntax.Quote(text.Words[0])).
		WithFix("compare it, as in " + node.Name + " == '" + syntax.Shorten(text.Words[0]) + "', or name groups by it")
}

func notAValue(distribution *Expr) *diag.Fault {
	return diag.Faultf(distribution.Offset, "a distribution cannot stand here, where numbers are needed")
}

// Fail keeps the first fault, which stands at an argument.
func (p *Planner) Fail(argument int, fix, format string, args ...any) {
	if p.fault == nil {
		p.fault = diag.Faultf(p.node.Args[argument].Start(), format, args...).WithFix(fix)
	}
}

// Mismatch fails, at the function itself, for two arguments whose shapes do not fit.
func (p *Planner) Mismatch(first, second int, fix string) {
	if p.fault == nil {
		p.fault = diag.Faultf(p.node.Offset, "%s cannot take %s and %s",
			p.node.Function.Name, p.Args[first].Describe(), p.Args[second].Describe()).WithFix(fix)
	}
}

func (p *Planner) wrongShape(argument int, wanted, fix string) {
	p.Fail(argument, fix, "%s takes %s, and this is %s", p.node.Function.Name, wanted, p.Args[argument].Describe())
}

// List is the length of an argument that must be a list, and not an empty one.
func (p *Planner) List(argument int) int {
	if v := p.Args[argument]; len(v.Shape) == 1 && v.Len() > 0 {
		return v.Len()
	}
	p.wrongShape(argument, "a list", "")
	return 1
}

// Matrix is the shape of an argument that must be a matrix, and not an empty one.
func (p *Planner) Matrix(argument int) (rows, columns int) {
	if v := p.Args[argument]; len(v.Shape) == 2 && v.Len() > 0 {
		return v.Shape[0], v.Shape[1]
	}
	p.wrongShape(argument, "a matrix", "write one by rows, [[1, 2], [3, 4]], or by columns, cbind(x, y)")
	return 1, 1
}

// Square is the order of an argument that must be a square matrix.
func (p *Planner) Square(argument int) int {
	rows, columns := p.Matrix(argument)
	if rows != columns {
		p.wrongShape(argument, "a square matrix", "")
	}
	return rows
}

// Known is the number of an argument that decides a shape, and so may not be random.
func (p *Planner) Known(argument int) float64 {
	switch v := p.Args[argument]; {
	case v.IsList() || v.IsText():
		p.wrongShape(argument, "a single number here", "")
	case v.Numbers == nil:
		p.Fail(argument, "use a number from the data", "this decides the shape of %s, so it cannot vary",
			p.node.Function.Name)
	default:
		return v.Numbers[0]
	}
	return 1
}

// Count is [Planner.Known] for a whole number from 1 to [MaxSize].
func (p *Planner) Count(argument int) int {
	x := onStep(p.Known(argument))
	if x != math.Trunc(x) || x < 1 || x > MaxSize {
		p.Fail(argument, "", "this must be a whole number from 1 to %d, and is %s", MaxSize, syntax.FormatNumber(x))
		return 1
	}
	return int(x)
}

// undefined fills out with NaN, for a reason.
func undefined(out []float64, why estimator.Reason) estimator.Reason {
	for i := range out {
		out[i] = math.NaN()
	}
	return why
}

func inOrder(i int) int { return i }
