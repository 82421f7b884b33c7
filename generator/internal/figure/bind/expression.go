package bind

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
)

// Expression is a compiled expression with the values of its variables.
type Expression struct {
	*expression.Compiled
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
		a.Fail(e.Start+at[0], "list the results, as in sweep(1/2, 1/4); in plot or calc, sweep a name and use that",
			"a sweep cannot stand inside an expression")
		return nil
	}
	var err *expression.Error
	if e.Compiled, err = expression.Compile(e.Text,
		func(name string) bool { return slices.Contains(free, name) || a.Scope.Knows(name) }); err != nil {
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
// A long list or a matrix moves as a whole, or the work would grow as the square of its size.
func (e *Expression) propagate(centre expression.Value) (stdErrs []float64) {
	const longest = 100
	for v, in := range e.Inputs {
		if !slices.ContainsFunc(in.StdErrs, func(stdErr float64) bool { return stdErr > 0 }) {
			continue
		}
		if stdErrs == nil {
			stdErrs = make([]float64, len(centre.Numbers))
		}
		if len(in.StdErrs) > longest {
			floats.Add(stdErrs, e.greatestEffect(centre, v, withSigns(in.StdErrs)...))
			continue
		}
		for i, stdErr := range in.StdErrs {
			if stdErr > 0 {
				step := make([]float64, len(in.StdErrs))
				step[i] = stdErr
				floats.Add(stdErrs, e.greatestEffect(centre, v, step))
			}
		}
	}
	return stdErrs
}

// withSigns lists steps that move all numbers at once: all one way, as a sum feels most, and each its own way.
func withSigns(stdErrs []float64) [][]float64 {
	const tries = 12
	steps, random := [][]float64{stdErrs}, rand.New(rand.NewPCG(1, 1))
	for range tries {
		step := slices.Clone(stdErrs)
		for i := range step {
			step[i] *= float64(1 - 2*random.IntN(2))
		}
		steps = append(steps, step)
	}
	return steps
}

// greatestEffect is how far each number of the result moves when variable v takes any of the steps, there or back.
func (e *Expression) greatestEffect(centre expression.Value, v int, steps ...[]float64) []float64 {
	effect := make([]float64, len(centre.Numbers))
	for _, step := range steps {
		for _, way := range []float64{-1, 1} {
			values := e.Values()
			values[v].Numbers = slices.Clone(values[v].Numbers)
			for i, by := range step {
				if !math.IsNaN(by) {
					values[v].Numbers[i] += way * by
				}
			}
			moved, _ := e.Compute(values) // nothing after a fault, as of an index that is no longer whole
			for j := range min(len(moved.Numbers), len(effect)) {
				effect[j] = max(effect[j], distance(moved.Numbers[j], centre.Numbers[j]))
			}
		}
	}
	return effect
}

// distance is 0 if a step has left the domain of a function.
func distance(x, y float64) float64 {
	if d := math.Abs(x - y); d < math.Inf(1) {
		return d
	}
	return 0
}
