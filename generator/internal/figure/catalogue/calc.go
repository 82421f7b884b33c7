package catalogue

import (
	"cmp"
	"context"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/result"
)

var calcSpec = &Spec{
	Name:      "calc",
	Summary:   "names for numbers and expressions, to use as values",
	Example:   `<<calc id=test sens=0.99 prev=0.001 ppv="sens*prev/(sens*prev + 0.05*(1 - prev))">>`,
	OpenEnded: true,
	Hidden:    true,
	New:       func() Directive { return new(calcParameters) },
}

type calcParameters struct {
	values []result.Value
}

func (p *calcParameters) Parameters() []bind.Parameter {
	return []bind.Parameter{
		bind.Optional("data", "FILE.csv", "a data file or the id of a figure, whose columns are lists in the expressions",
			nil),
		bind.Words("labels", `["…"]`, "for the table, a label for each name"),
	}
}

// Check computes the author's names, which may use each other in any order.
func (p *calcParameters) Check(a *bind.Arguments) {
	if a.Has("data") {
		a.Data()
	}
	if len(a.Scope.Own) == 0 && !a.Failed() {
		a.Fail(0, `give it some, as in p=0.3 odds="p/(1 - p)"`, "calc has no names to compute")
	}
	for _, key := range a.Scope.Own {
		if a.Node(key).Kind != syntax.List { // first, to learn which lists of words they use
			a.Scope.Lookup(a.Scope.TypedName(key), a.NameOffset(key))
		}
	}
	for _, key := range a.Scope.Own {
		name := a.Scope.TypedName(key)
		if !syntax.IsName(name) {
			a.Fail(a.NameOffset(key), "use letters, digits and _, and start with a letter",
				"an expression could not read the name %s", syntax.Quote(name))
		}
		isUsed := a.Scope.IsRead(key)
		in, ok := a.Scope.Lookup(name, a.NameOffset(key))
		if !in.IsText() {
			p.values = append(p.values, result.Of(name, in))
		} else if ok && !isUsed {
			bind.Read(a, key, bind.Numbers(bind.Number)) // to say which item is no number
		}
	}
	result.ShareIndexes(p.values)
	for i, label := range readLabels(a, len(p.values), "name") {
		p.values[i].Title = cmp.Or(label, p.values[i].Title)
	}
}

func (p *calcParameters) Compute(context.Context, Options) (result.Result, error) {
	return result.Result{Values: p.values}, nil
}

// readLabels reads labels=, which has one for each of n things. It returns nil if there are none, or after an error.
func readLabels(a *bind.Arguments, n int, thing string) []string {
	if !a.Has("labels") {
		return nil
	}
	labels := bind.List(bind.Text)(a, a.Node("labels"), "a label")
	if len(labels) != n {
		a.Fail(a.Node("labels").Offset, "give one for each", "labels has %d for %s", len(labels), diag.Plural(n, thing))
		return nil
	}
	return labels
}
