// Package expression compiles the arithmetic that authors write in plots and inline values.
//
// An expression has numbers, variables, + - * / ^ (or **), parentheses, the constants pi and e,
// and the [Functions]. All of it is float64, and what is undefined is NaN. A variable is a plain
// name such as x, or a figure's value such as two-coins.map or fit.w_map[1].
//
// The scanner reads what people type and admits nothing but arithmetic. expr-lang/expr then parses
// it with placeholders for numbers and names, so its keywords, builtins and integers never apply.
package expression

import (
	"fmt"
	"math"
	"slices"
)

// maxLength bounds the source in bytes, and with it the depth and the cost of an expression.
const maxLength = 4096

// Error is what is wrong at one place of an expression.
type Error struct {
	Offset  int // in bytes, into the source
	Message string
	Fix     string // may be empty
	Unknown string // the variable, if the error is that it is not known: the caller may know a likelier one
}

func (e *Error) Error() string { return e.Message }

func errorAt(offset int, format string, args ...any) *Error {
	return &Error{Offset: offset, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) withFix(fix string) *Error {
	e.Fix = fix
	return e
}

// Variable is a name that an expression reads.
type Variable struct {
	Name   string // as known accepted it, with any index: "fit.w_map[1]"
	Offset int    // of its first use, in bytes
}

// Expr is a compiled expression. It is safe for concurrent use.
type Expr struct {
	variables []Variable
	eval      evaluator
	postfix   []string
}

// Compile reads src. The function known says which variables exist. It tells the id in
// two-coins.map from the subtraction in 1-coin.map, and a name that it knows hides a constant.
func Compile(src string, known func(name string) bool) (*Expr, *Error) {
	if len(src) > maxLength {
		return nil, errorAt(0, "the expression is longer than %d bytes", maxLength)
	}
	tokens, err := scan(src, known)
	if err != nil {
		return nil, err
	}
	if err := checkOrder(tokens, len(src)); err != nil {
		return nil, err
	}
	return build(tokens)
}

// Variables lists each variable once, in the order in which [Expr.Eval] takes their values.
func (e *Expr) Variables() []Variable {
	return slices.Clone(e.variables)
}

// Eval computes the expression from one value for each of [Expr.Variables].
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
// It is not ok if the expression calls a function that Math lacks or defines differently.
func (e *Expr) Postfix() (tokens []string, ok bool) {
	if slices.Contains(e.postfix, notInBrowser) {
		return nil, false
	}
	return slices.Clone(e.postfix), true
}
