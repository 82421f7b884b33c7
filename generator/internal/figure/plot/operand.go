package plot

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
)

// operand is an argument of a layer: a number, a list of numbers or of texts, or a function of the axes.
type operand struct {
	node    syntax.Node
	ok      bool
	column  string // its name, if it is one
	numbers []float64
	texts   []string
	isList  bool
	groups  []string          // the labels of its elements, if they are not their positions
	width   int               // of a matrix, whose numbers are by rows; 0 for anything else
	bound   *expression.Bound // of a number or a function, where a function may stand
	varies  bool              // it is a function
}

// title names the operand in a message.
func (o operand) title() string {
	if o.column != "" {
		return "the column " + syntax.Quote(o.column)
	}
	return syntax.Shorten(o.node.Source)
}

func (r *reader) hasColumn(name string) bool {
	if r.a.ColumnNames() == nil {
		return false
	}
	_, found := r.a.Data().Find(name)
	return found
}

func isName(n syntax.Node) bool { return n.Kind == syntax.Word || n.Kind == syntax.String }

// columnOrOperand reads x=, or an item of y=. There a column comes first, even one called x or 2024.
func (r *reader) columnOrOperand(n syntax.Node, what string, mayBeText bool, free ...string) operand {
	if isName(n) && r.hasColumn(n.Text) || n.Kind == syntax.Number && r.a.Has("data") {
		return r.column(n, what, mayBeText)
	}
	return r.operand(n, what, mayBeText, free...)
}

func (r *reader) column(n syntax.Node, what string, mayBeText bool) operand {
	o, i := operand{node: n, isList: true}, bind.ColumnIndex(r.a, n, what)
	if i < 0 {
		return o
	}
	var problem *diag.Problem
	if data := r.a.Data(); mayBeText && data.IsText(i) {
		o.texts, problem = data.Text(i)
	} else {
		o.numbers, problem = data.Column(i)
	}
	bind.FailInFile(r.a, problem)
	o.column, o.ok = r.a.Data().Names[i], problem == nil
	return o
}

// arithmetic matches what only an expression would hold, and not the name of a column.
var arithmetic = regexp.MustCompile(`[*/^+<>=]|\pL\(|\pL\.\pL`)

func (r *reader) wholeOperand(n syntax.Node, what string, mayBeText bool, free ...string) operand {
	isOwn := isName(n) && slices.Contains(r.a.Scope.Own, strings.ToLower(n.Text))
	switch {
	case n.Kind == syntax.Invalid:
		return operand{node: n}
	case n.Kind == syntax.List && mayBeText && what != "y" && r.isTextList(n):
		return r.textList(n)
	case n.Kind == syntax.List:
		in, ok := bind.ReadInput(r.a, n, what)
		return r.checked(operand{node: n, ok: ok}, in, mayBeText)
	case !isName(n) || slices.Contains(free, n.Text):
	case isOwn && free == nil:
		in, ok := r.a.Scope.Lookup(n.Text, n.Offset)
		return r.checked(operand{node: n, ok: ok}, in, mayBeText)
	case isOwn, r.isOverData():
	case r.hasColumn(n.Text):
		return r.column(n, what, mayBeText)
	case n.Text == "x" && r.xColumn != nil:
		return *r.xColumn
	case r.a.Has("data") && !arithmetic.MatchString(n.Text) && r.compiled(n, free) == nil:
		return r.column(n, what, mayBeText) // for the error that lists the columns
	}
	return r.evaluate(n, free)
}

// compiled is n as an expression, or nil if it is none. It reports nothing.
func (r *reader) compiled(n syntax.Node, free []string) *expression.Compiled {
	e, _ := expression.Compile(bind.Code(r.a, n, "").Text, func(name string) bool {
		return slices.Contains(free, name) || r.a.Scope.Knows(name)
	})
	return e
}

func (r *reader) evaluate(n syntax.Node, free []string) operand {
	const mostOperations = 25_000 // a function that sums over rows is computed at thousands of points
	o := operand{node: n}
	e := bind.Compile(r.a, n, free...)
	if e == nil {
		return o
	}
	if r.isOverData() {
		r.takeDataRow(e)
	}
	o.varies = slices.ContainsFunc(e.Variables(), func(v expression.Variable) bool {
		return slices.Contains(free, v.Name)
	})
	if !o.varies {
		in, ok := e.Evaluate(r.a)
		if !ok || in.IsList() || free == nil {
			return r.checked(operand{node: n, ok: ok}, in, false)
		}
		o.numbers = in.Numbers
	}
	bound, fault := e.Bind(e.Inputs, free...)
	switch hidden := slices.IndexFunc(free, r.hasColumn); {
	case fault != nil && hidden >= 0:
		r.a.Add(e.Locate(fault).WithFix("here " + free[hidden] +
			" is the axis: to use the column, give it another name, as in column=" + free[hidden]))
	case fault != nil:
		r.a.Add(e.Locate(fault))
	case bound.Cost > mostOperations:
		r.a.Fail(n.Offset, "use fewer rows, or write it through their sums and means",
			"this takes about %d operations at each point, and the limit is %d", bound.Cost, mostOperations)
	default:
		o.bound, o.ok = bound, true
	}
	return o
}

// checked fills an operand from an input, which must have something to draw in every place.
func (r *reader) checked(o operand, in expression.Value, mayBeText bool) operand {
	switch i := slices.IndexFunc(in.Numbers, func(x float64) bool { return !finite(x) }); {
	case !o.ok:
	case in.IsText() && mayBeText:
		o.texts, o.isList = in.Words, true
	case in.IsText():
		r.a.Fail(o.node.Offset, "", "%s holds text, such as %s, and not numbers", o.title(), syntax.Quote(in.Words[0]))
	case len(in.Shape) > 2:
		r.a.Fail(o.node.Offset, "take one matrix, as in A[0]", "%s is %s", o.title(), in.Describe())
	case i >= 0 && in.IsList():
		r.a.Fail(o.node.Offset, "", "%s is undefined or infinite in row %d", o.title(), i+1)
	case i >= 0:
		r.a.Fail(o.node.Offset, "", "%s is undefined or infinite", o.title())
	default:
		o.numbers, o.isList, o.groups = in.Numbers, in.IsList(), in.Groups
		if len(in.Shape) == 2 {
			o.width = in.Shape[1]
		}
	}
	o.ok = len(o.numbers)+len(o.texts) > 0
	return o
}

// isTextList reports whether a list names categories. Text in quotes does, as "2024" and "10-19" do,
// unless it computes something from data or from a figure.
func (r *reader) isTextList(n syntax.Node) bool {
	return slices.ContainsFunc(n.Items, func(item syntax.Argument) bool {
		if !isName(item.Value) {
			return false
		}
		e := r.compiled(item.Value, nil)
		return e == nil || item.Value.IsText() ||
			item.Value.Kind == syntax.String && (len(e.Variables()) == 0 || !arithmetic.MatchString(item.Value.Text))
	})
}

func (r *reader) textList(n syntax.Node) operand {
	o := operand{node: n, ok: true, isList: true}
	for _, item := range n.Items {
		o.texts = append(o.texts, r.label(item.Value, "a category"))
	}
	return o
}

// number reads one number.
func (r *reader) number(n syntax.Node, what string) (float64, bool) {
	o := r.operand(n, what, false)
	if o.ok && o.isList {
		r.a.Fail(n.Offset, "take one, as in mean(…) or w[0], or draw them all with points(x, y)",
			"%s must be one number, but %s is a list of %d", what, o.title(), len(o.numbers))
	}
	if !o.ok || o.isList {
		return 0, false
	}
	return o.numbers[0], true
}

// sameLength reports whether the operands are all right and have a value for each row. It repeats a single number.
func (r *reader) sameLength(operands ...*operand) bool {
	if slices.ContainsFunc(operands, func(o *operand) bool { return !o.ok }) {
		return false
	}
	length := func(o *operand) int { return cmp.Or(len(o.texts), len(o.numbers)) }
	first := operands[max(slices.IndexFunc(operands, func(o *operand) bool { return o.isList }), 0)]
	for _, o := range operands {
		if !o.isList {
			o.numbers = slices.Repeat(o.numbers[:1], length(first))
		} else if length(o) != length(first) {
			fix := ""
			if first == r.xColumn && first.node.Kind != syntax.List {
				fix = "to draw a list over its own positions, write y= with no x="
			}
			r.a.Fail(o.node.Offset, fix, "the lists are of unequal length: %s has %d and %s has %d",
				first.title(), length(first), o.title(), length(o))
			return false
		}
	}
	return true
}
