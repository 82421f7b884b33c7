package bind

import (
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
)

// Expression is a compiled expression with the values of its variables.
type Expression struct {
	*expression.Compiled
	Source
	Inputs []expression.Value // one for each variable; blank for a free one
}

var sweepCall = regexp.MustCompile(`(?i)\bsweep\s*[(（]`)

// Compile compiles a quoted or a bare expression. Its names are the free ones, such as x, and those that
// [Scope.Knows]. It returns nil after an error.
func Compile(a *Arguments, n syntax.Node, free ...string) *Expression {
	if n.Kind == syntax.Invalid {
		return nil
	}
	e := &Expression{Source: Code(a, n, "")}
	if at := sweepCall.FindStringIndex(e.Text); at != nil {
		a.Fail(e.Start+at[0], "list the results, as in sweep(1/2, 1/4); in plot or calc, sweep a name and use that",
			"a sweep cannot stand inside an expression")
		return nil
	}
	known := func(name string) bool { return slices.Contains(free, name) || a.Scope.Knows(name) }
	var err *expression.Error
	if e.Compiled, err = expression.Compile(e.Text, known); err != nil {
		a.Add(explain(a, err, e.Source, free))
		return nil
	}
	ok := true
	for _, variable := range e.Variables() {
		var in expression.Value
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

func explain(a *Arguments, err *expression.Error, source Source, free []string) *diag.Fault {
	fault := source.Locate(&err.Fault)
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
	if len(free) > 0 && !strings.Contains(err.Unknown, ".") && diag.Closest(err.Unknown, a.Scope.Own) == "" {
		better.Fix = "it is a function of " + Listed(free, "and") + "; " + better.Fix
	}
	return better
}

// Evaluate computes an expression that has no free variable. It is not ok after an error.
func (e *Expression) Evaluate(a *Arguments) (value expression.Value, ok bool) {
	value, fault := e.Compute(e.Inputs)
	if fault != nil {
		a.Add(e.Locate(fault))
		return expression.Value{}, false
	}
	return value, true
}
