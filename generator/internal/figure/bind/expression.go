package bind

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
)

// Expression is a compiled expression with the values of its variables.
type Expression struct {
	*expression.Expr
	Source
	Inputs []Input // one for each variable; blank for a free one
	free   []string
}

var sweepCall = regexp.MustCompile(`(?i)\bsweep\s*[(（]`)

// Compile compiles a quoted or a bare expression. Its names are the free ones, such as x, and those that
// [Scope.Knows]. It returns nil after an error.
func Compile(a *Arguments, n syntax.Node, free ...string) *Expression {
	if n.Kind == syntax.Invalid {
		return nil
	}
	e := &Expression{Source: Code(a, n, ""), free: free}
	if at := sweepCall.FindStringIndex(e.Text); at != nil {
		a.Fail(e.Start+at[0], "list the results, as in sweep(1/2, 1/4); in plot or calc, sweep a name and use that", "a sweep cannot stand inside an expression")
		return nil
	}
	var err *expression.Error
	if e.Expr, err = expression.Compile(e.Text, func(name string) bool { return slices.Contains(free, name) || a.Scope.Knows(name) }); err != nil {
		a.Add(explain(a, err, e))
		return nil
	}
	ok := true
	for _, variable := range e.Variables() {
		var in Input
		if offset := e.Start + variable.Offset; !slices.Contains(free, variable.Name) {
			var found bool
			in, found = a.Scope.Lookup(variable.Name, offset)
			ok = ok && found
		}
		e.Inputs = append(e.Inputs, in)
	}
	if !ok {
		return nil
	}
	return e
}

func explain(a *Arguments, err *expression.Error, e *Expression) *diag.Fault {
	fault := e.Locate(&err.Fault)
	switch {
	case err.Unknown == "":
		return fault
	case a.Has("data") && a.Data().Table == nil: // it may be a column of the file that could not be read
		return diag.Faultf(a.Node("data").Offset, "%s", fault.Message)
	}
	better := a.Scope.unknownName(err.Unknown, fault.Offset)
	if fault.Fix != "" && !a.Surroundings.Figures.Has(err.Unknown) { // a function without its parentheses
		return fault
	}
	if len(e.free) > 0 && !strings.Contains(err.Unknown, ".") && diag.Closest(err.Unknown, a.Scope.Own) == "" {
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
	if fault == nil {
		fault = e.RequireNumbers(value)
	}
	if fault != nil {
		return Input{}, e.Locate(fault)
	}
	return Input{Value: value, StdErrs: e.propagate(value)}, nil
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
