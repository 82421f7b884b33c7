// Package expression reads and computes the arithmetic that authors write in plots, values and models.
//
// An expression has numbers, variables, + - * / ^ (or **), comparisons, "and" and "or", parentheses,
// the constants pi, e and inf, and the [Functions]. A variable is a plain name such as x, or a figure's value
// such as two-coins.map, and holds a number or a list. Lists combine element by element, [1, 2] writes one,
// and w[0] is the first element of w. All of it is float64: a comparison is 1 or 0, and what is undefined is NaN.
package expression

import (
	"math"
	"slices"
	"strconv"

	"urok/generator/internal/base/diag"
)

// Error is what is wrong at one place of an expression.
type Error struct {
	diag.Fault
	Unknown string // the variable, if the error is that it is not known: the caller may know a likelier one
}

func errorAt(offset int, format string, args ...any) *Error {
	return &Error{Fault: *diag.Faultf(offset, format, args...)}
}

func (e *Error) withFix(fix string) *Error {
	e.Fix = fix
	return e
}

// Variable is a name that an expression reads.
type Variable struct {
	Name   string // as known accepted it
	Offset int    // of its first use, in bytes
}

// Expr is a compiled expression. It is safe for concurrent use.
type Expr struct {
	root      *Node
	variables []Variable
	eval      evaluator
}

// Compile reads src. The function known says which variables exist. It tells the id in
// two-coins.map from the subtraction in 1-coin.map, and a name that it knows hides a constant.
// If it knows a name with its index, such as "fit.w_map[1]", that whole is a variable.
func Compile(src string, known func(name string) bool) (*Expr, *Error) {
	root, err := Parse(src, 0, known)
	if err != nil {
		return nil, err
	}
	e := &Expr{root: root}
	for node := range root.All() {
		if node.Kind != Name {
			continue
		}
		node.slot = slices.IndexFunc(e.variables, func(v Variable) bool { return v.Name == node.Name })
		if node.slot < 0 {
			node.slot, e.variables = len(e.variables), append(e.variables, Variable{node.Name, node.Offset})
		}
	}
	e.eval = newEvaluator(root)
	return e, nil
}

// Variables lists each variable once, in the order in which [Expr.Eval] and [Expr.Compute] take their values.
func (e *Expr) Variables() []Variable {
	return slices.Clone(e.variables)
}

// Eval computes the expression quickly, from one number for each of [Expr.Variables].
// It is NaN if the result is a list. [Expr.Compute] is for results that a reader will see.
func (e *Expr) Eval(values []float64) float64 {
	if len(values) < len(e.variables) {
		return math.NaN()
	}
	return e.eval(values)
}

// Postfix is the expression in reverse Polish notation, for a browser to evaluate. A token is
//   - a number,
//   - "$" and the name of a variable,
//   - one of + - * / ^ min max, which take two operands,
//   - "neg", or the name of a function of JavaScript's Math, which take one.
//
// It is not ok if the expression has a list, or a function that Math lacks or defines differently.
func (e *Expr) Postfix() (tokens []string, ok bool) {
	for node := range e.root.All() {
		switch {
		case node.Kind == Number:
			tokens = append(tokens, strconv.FormatFloat(node.Value, 'g', -1, 64))
		case node.Kind == Name:
			tokens = append(tokens, "$"+node.Name)
		case node.Kind == Call && node.Function.browser != "":
			tokens = append(tokens, node.Function.browser)
		default:
			return nil, false
		}
	}
	return tokens, true
}
