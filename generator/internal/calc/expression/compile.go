// Package expression reads and computes the arithmetic that authors write in plots, values and models.
//
// An expression has numbers, variables, operators, the constants pi, e and inf, and the [Functions]. A variable is a
// plain name such as x, or a figure's value such as two-coins.map, and holds a [Value]: a number, a list or a matrix.
// All of it is float64: a comparison is 1 or 0, and what is undefined is NaN.
//
// Package syntax parses the text, and a [Scope] resolves that tree to an [Expr]. Three evaluators take it from there,
// all by the one table of functions: the [Calculator] for what a reader sees, closures for the points of a curve,
// and the graph of package model for what is random.
package expression

import (
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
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

// Compiled is an expression with the list of its variables. It is safe for concurrent use.
type Compiled struct {
	root      *Expr
	variables []Variable
}

// Compile parses an expression and resolves its names.
func Compile(src string, known Scope) (*Compiled, *Error) {
	parsed, syntaxErr := syntax.ParseExpression(src, known.HasValue)
	if syntaxErr != nil {
		return nil, known.Explain(syntaxErr)
	}
	root, err := known.Resolve(parsed)
	if err != nil {
		return nil, err
	}
	e := &Compiled{root: root}
	for node := range root.All() {
		if node.Kind != Name {
			continue
		}
		node.slot = slices.IndexFunc(e.variables, func(v Variable) bool { return v.Name == node.Name })
		if node.slot < 0 {
			node.slot, e.variables = len(e.variables), append(e.variables, Variable{node.Name, node.Offset})
		}
	}
	return e, nil
}

// Variables lists each variable once, in the order in which [Compiled.Compute] takes their values.
func (e *Compiled) Variables() []Variable {
	return slices.Clone(e.variables)
}

// Compute computes the expression from one value for each of [Compiled.Variables]. The result has at least one number.
func (e *Compiled) Compute(values []Value) (Value, *diag.Fault) {
	result, fault := over(values).Compute(e.root)
	switch {
	case fault != nil:
	case result.Len() == 0:
		fault = EmptyList(e.root)
	case result.IsText():
		fault = NotNumbers(e.root, result)
	}
	return result, fault
}

// over is a calculator whose variables have these values, by their slots.
func over(values []Value) *Calculator {
	return &Calculator{Variable: func(name *Expr) Value { return values[name.slot] }}
}

// EmptyList is the fault of a result that has no element.
func EmptyList(node *Expr) *diag.Fault {
	return diag.Faultf(node.Start(), "this list is empty").WithFix("check the condition that selects from it")
}

// inBrowser are the operators, and the functions that JavaScript's Math has too. Its round takes halves up.
var inBrowser = strings.Fields(`+ - * / ^ neg min max sqrt cbrt exp expm1 log log2 log10 log1p
	sin cos tan asin acos atan sinh cosh tanh abs sign floor ceil`)

// Postfix is the expression in reverse Polish notation, for a browser to evaluate. A token is
//   - a number,
//   - "$" and the name of a variable,
//   - one of + - * / ^ min max, which take two operands,
//   - "neg", or the name of a function of JavaScript's Math, which take one.
//
// It is not ok if the expression has a list, or a function that Math lacks or defines differently.
func (e *Compiled) Postfix() (tokens []string, ok bool) {
	for node := range e.root.All() {
		switch {
		case node.Kind == Number:
			tokens = append(tokens, strconv.FormatFloat(node.Value, 'g', -1, 64))
		case node.Kind == Name:
			tokens = append(tokens, "$"+node.Name)
		case node.Calls("pow"):
			tokens = append(tokens, "^")
		case node.Kind == Call && slices.Contains(inBrowser, node.Function.Name):
			tokens = append(tokens, node.Function.Name)
		default:
			return nil, false
		}
	}
	return tokens, true
}
