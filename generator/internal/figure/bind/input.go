package bind

import (
	"cmp"

	"urok/generator/estimator"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/result"
)

// Input is a number or a list that a directive was given, or that it reads from its data or from another figure.
type Input struct {
	expression.Value                  // it has no numbers if it is text
	Words            []string         // of text, and of a list that was typed out: a label for each element
	StdErrs          []float64        // nil if it is exact
	Why              estimator.Reason // for its numbers that are NaN
}

// IsText reports whether the input has words only.
func (in Input) IsText() bool { return in.Numbers == nil }

// Named is the input as a value of a figure.
func (in Input) Named(name string) result.Value {
	var over *result.Index
	if in.IsList {
		over = result.Positions(len(in.Numbers))
	}
	v := result.List(name, over, in.Numbers)
	if v.Title, v.StdErrs = name, in.StdErrs; v.Why != "" {
		v.Why = cmp.Or(in.Why, v.Why)
	}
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
