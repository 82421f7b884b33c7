package bind

import (
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/result"
)

// Input is a value that a directive was given, or that it reads from its data or from another figure.
type Input struct {
	expression.Value
	StdErrs []float64 // nil if it is exact
}

// Named is the input as a value of a figure.
func (in Input) Named(name string) result.Value {
	v := result.Of(name, in.Value)
	v.StdErrs = in.StdErrs
	return v
}

func noteInput(a *Arguments, argument string, n syntax.Node, in Input) {
	if isWhole(a, argument, n) {
		a.Inputs = append(a.Inputs, in.Named(argument))
	}
}

// isWhole reports whether n is the whole value of an argument, and not a part of it or of another.
func isWhole(a *Arguments, argument string, n syntax.Node) bool {
	if given, ok := a.given[argument]; ok {
		return given.Value.Offset == n.Offset
	}
	p, _ := a.Parameters.Find(argument)
	return p.Default != "" && p.Default == n.Source
}
