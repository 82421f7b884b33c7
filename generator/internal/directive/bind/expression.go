package bind

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"urok/generator/internal/diag"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/expression"
	"urok/generator/internal/typed"
)

// Expression is a compiled expression with the values of its variables.
type Expression struct {
	*expression.Expr
	Source
	Inputs []Input // one for each variable; blank for a free one
	free   []string
}

// Expression compiles a quoted or a bare expression. Its names are the free ones, such as x, and those that
// [Arguments.Knows]. It returns nil after an error.
func (a *Arguments) Expression(n syntax.Node, free ...string) *Expression {
	if n.Kind == syntax.Invalid {
		return nil
	}
	e := &Expression{Source: Code(a, n, ""), free: free}
	var err *expression.Error
	if e.Expr, err = expression.Compile(e.Text, func(name string) bool { return slices.Contains(free, name) || a.Knows(name) }); err != nil {
		a.Add(a.explain(err, e))
		return nil
	}
	ok := true
	for _, variable := range e.Variables() {
		var in Input
		if offset := e.Start + variable.Offset; !slices.Contains(free, variable.Name) {
			found := false
			if in, found = a.Lookup(variable.Name, offset); found && in.IsText() {
				a.Fail(offset, "", "%s holds text, such as %s, and not numbers", variable.Name, syntax.Quote(in.Words[0]))
			}
			ok = ok && found && !in.IsText()
		}
		e.Inputs = append(e.Inputs, in)
	}
	if !ok {
		return nil
	}
	return e
}

func (a *Arguments) explain(err *expression.Error, e *Expression) *diag.Fault {
	fault := e.Locate(&err.Fault)
	switch {
	case err.Unknown == "":
		return fault
	case a.Has("data") && a.Data().Table == nil: // it may be a column of the file that could not be read
		return diag.Faultf(a.Node("data").Offset, "%s", fault.Message)
	}
	better := a.UnknownName(err.Unknown, fault.Offset)
	if fault.Fix != "" && !a.env.Figures.Has(err.Unknown) { // a function without its parentheses
		return fault
	}
	if len(e.free) > 0 && !strings.Contains(err.Unknown, ".") && diag.Closest(err.Unknown, a.Others) == "" {
		better.Fix = "it is a function of " + Listed(e.free, "and") + "; " + better.Fix
	}
	return better
}

// Values are the values of the variables, as package expression takes them.
func (e *Expression) Values() []expression.Value {
	values := make([]expression.Value, len(e.Inputs))
	for i, in := range e.Inputs {
		values[i] = in.Value
	}
	return values
}

// Function is the expression as a function of its free variables.
func (e *Expression) Function() (*expression.Bound, *diag.Fault) {
	bound, fault := e.Bind(e.Values(), e.free...)
	if fault != nil {
		return nil, e.Locate(fault)
	}
	return bound, nil
}

// Evaluate computes an expression that has no free variable.
func (e *Expression) Evaluate() (Input, *diag.Fault) {
	value, fault := e.Compute(e.Values())
	if fault != nil {
		return Input{}, e.Locate(fault)
	}
	out := Input{Value: value, StdErrs: e.propagate(value)}
	for _, in := range e.Inputs {
		if slices.ContainsFunc(in.Numbers, math.IsNaN) {
			out.Why = cmp.Or(out.Why, in.Why)
		}
	}
	return out, nil
}

// propagate bounds the standard errors of the result. It moves each estimated number by its own error, and adds up
// the effects, not their squares: estimates from the same draws are correlated, by an amount that is not known here.
func (e *Expression) propagate(centre expression.Value) (stdErrs []float64) {
	for v, in := range e.Inputs {
		for i, stdErr := range in.StdErrs {
			if !(stdErr > 0) {
				continue
			}
			if stdErrs == nil {
				stdErrs = make([]float64, len(centre.Numbers))
			}
			below, above := e.moved(v, i, -stdErr), e.moved(v, i, stdErr)
			for j := range min(len(below), len(above), len(stdErrs)) {
				stdErrs[j] += max(distance(below[j], centre.Numbers[j]), distance(above[j], centre.Numbers[j]))
			}
		}
	}
	return stdErrs
}

// moved computes the expression with element i of variable v changed.
func (e *Expression) moved(v, i int, by float64) []float64 {
	values := e.Values()
	values[v].Numbers = slices.Clone(values[v].Numbers)
	values[v].Numbers[i] += by
	out, _ := e.Compute(values) // nothing after a fault, as of an index that is no longer whole
	return out.Numbers
}

// distance is 0 if a step has left the domain of a function.
func distance(x, y float64) float64 {
	if d := math.Abs(x - y); d < math.Inf(1) {
		return d
	}
	return 0
}

// date is what nobody means as a subtraction or a division: 2024-01-05, 5/1/2024 or 2024-01.
var date = regexp.MustCompile(`^(\d{4}-\d\d?(-\d\d?)?|\d\d?-\d\d?-\d{4}|\d\d?/\d\d?/\d{4}|\d{4}/\d\d?/\d\d?|0\d[-/]\d+|\d+[-/]0\d)$`)

func looksLikeDate(n syntax.Node) bool { return date.MatchString(typed.Plain(n.Text)) }

// compute reads arithmetic, which gives a number or a list.
func (a *Arguments) compute(n syntax.Node, what string) (Input, bool) {
	if fix, refused := a.notArithmetic(n); refused {
		a.Fail(n.Offset, fix, "%s must be a number, not %s", what, n.Brief())
		return Input{}, false
	}
	e := a.Expression(n)
	if e == nil {
		return Input{}, false
	}
	in, fault := e.Evaluate()
	if fault != nil {
		a.Add(fault)
	}
	return in, fault == nil
}

// notArithmetic picks out the slips that an error about an expression would explain badly.
func (a *Arguments) notArithmetic(n syntax.Node) (fix string, refused bool) {
	text := typed.Plain(n.Text)
	switch latin, cause := syntax.Cyrillic(text); {
	case n.Kind == syntax.List:
		return "for a frame at each of several numbers, write sweep(…)", true
	case n.Kind != syntax.Word:
		return "", false
	case strings.HasSuffix(text, "%"):
		return "write a share as a decimal: 95% is 0.95", true
	case looksLikeDate(n):
		return "it looks like a date; if it is arithmetic, put spaces round its signs", true
	case latin != "" && unicode.IsDigit(rune(text[0])) && !strings.ContainsAny(text[1:], "*/^+-"):
		return syntax.Quote(text) + " " + cause, true
	}
	return "", false
}

// arithmetic reads one finite number. It returns NaN after an error.
func (a *Arguments) arithmetic(n syntax.Node, what string) float64 {
	switch in, ok := a.compute(n, what); {
	case !ok:
	case in.IsList:
		a.Fail(n.Offset, "pick an element, counting from 0, or use sum or mean", "%s must be one number, but %s is a list of %d", what, syntax.Shorten(n.Source), len(in.Numbers))
	case math.IsNaN(in.Numbers[0]) || math.IsInf(in.Numbers[0], 0):
		a.Fail(n.Offset, "", "%s must be a number, but %s is undefined or infinite", what, syntax.Shorten(n.Source))
	default:
		return in.Numbers[0]
	}
	return math.NaN()
}

// elements are the items of a list, or the numbers of an expression that gives a list, such as sample.x.
func (a *Arguments) elements(n syntax.Node, what string) (items []syntax.Node) {
	if n.Kind == syntax.List || n.Kind == syntax.Number {
		return List(Raw)(a, n, what)
	}
	in, _ := a.compute(n, what)
	for _, x := range in.Numbers {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			a.Fail(n.Offset, "", "%s must be numbers, but %s is undefined or infinite", what, syntax.Shorten(n.Source))
			return nil
		}
		items = append(items, syntax.Node{Kind: syntax.Number, Offset: n.Offset, Text: syntax.FormatNumber(x), Number: x})
	}
	return items
}
