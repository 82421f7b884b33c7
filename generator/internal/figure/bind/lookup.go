package bind

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/result"
)

// Figures are the figures of a lesson, by id.
type Figures interface {
	IDs() []string
	Has(id string) bool
	// Yields reports whether there is a figure of that id whose result has a table.
	Yields(id string) bool
	// Result computes a figure, unless that has been done. It is nil if the figure has failed, and an error if it is
	// still waiting for the directive that asks.
	Result(id string) (*result.Result, error)
	// Missing is the error for a value that a figure does not have.
	Missing(id, name string, offset int) *diag.Fault
}

// Reference is a figure's value as an expression names it: fit.w_map, or with an element fit.w_map[1].
type Reference struct {
	ID, Name string
	Element  string // "" for the whole value
}

var withElement = regexp.MustCompile(`^(.*)\[(-?\d+)\]$`)

// Reference reads a dotted name. Since an id may hold points too, the longest id wins.
func (a *Arguments) Reference(name string) (r Reference, ok bool) {
	if found := withElement.FindStringSubmatch(name); found != nil {
		name, r.Element = found[1], found[2]
	}
	for dot := strings.LastIndexByte(name, '.'); dot > 0; dot = strings.LastIndexByte(name[:dot], '.') {
		if r.ID, r.Name = norm.NFC.String(name[:dot]), name[dot+1:]; a.env.Figures.Has(r.ID) {
			return r, !strings.Contains(r.Name, "[")
		}
	}
	return Reference{}, false
}

// Knows reports whether a name in an expression is one of the Others, a column of data=, or has the id of a figure.
func (a *Arguments) Knows(name string) bool {
	_, isOwn := a.findOwn(name)
	_, isColumn := a.findColumn(name)
	_, isReference := a.Reference(name)
	return isOwn || isColumn || isReference
}

// columnNames is nil without data=, or if the file could not be read.
func (a *Arguments) columnNames() []string {
	if !a.Has("data") || a.Data().Table == nil {
		return nil
	}
	return a.Data().Names
}

func (a *Arguments) findColumn(name string) (int, bool) {
	if names := a.columnNames(); names == nil || isConstant(name) && !slices.Contains(names, name) {
		return 0, false
	}
	return a.Data().Find(name)
}

// Lookup reads a name that stands at an offset of the directive. It is not ok after an error.
func (a *Arguments) Lookup(name string, offset int) (Input, bool) {
	i, isColumn := a.findColumn(name)
	// In y="mean(y)", the second y is the column.
	if key, ok := a.findOwn(name); ok && (!isColumn || a.own[key] == nil || a.own[key].done) {
		return a.readOwn(key, offset)
	}
	if isColumn {
		return a.columnInput(a.Data().Table, i, a.Node("data").Offset)
	}
	if r, ok := a.Reference(name); ok {
		return a.readReference(r, offset)
	}
	a.Add(a.UnknownName(name, offset))
	return Input{}, false
}

// Labels is [Arguments.Lookup] for a list that names groups. It gives words, even for numbers.
func (a *Arguments) Labels(name string, offset int) ([]string, bool) {
	_, isOwn := a.findOwn(name)
	if i, ok := a.findColumn(name); ok && !isOwn {
		words, problem := a.Data().Text(i)
		a.FailInFile(problem)
		return words, problem == nil
	}
	in, ok := a.Lookup(name, offset)
	if in.Words == nil {
		for _, x := range in.Numbers {
			in.Words = append(in.Words, syntax.FormatNumber(x))
		}
	}
	return in.Words, ok
}

func (a *Arguments) columnInput(table *dataset.Table, i, offset int) (Input, bool) {
	in := Input{Value: expression.Value{IsList: true}}
	var problem *diag.Problem
	if table.IsText(i) {
		in.Words, problem = table.Text(i)
	} else {
		in.Numbers, problem = table.Column(i)
	}
	a.failElsewhere(offset, problem)
	return in, problem == nil
}

// figure returns nil if the figure has failed. That is no new error, but this directive cannot be computed either.
func (a *Arguments) figure(id string, offset int) *result.Result {
	r, err := a.env.Figures.Result(id)
	if err != nil {
		a.Fail(offset, "type one of the numbers, or move what they share into a calc", "%s", err)
	}
	a.failed = a.failed || r == nil
	return r
}

func (a *Arguments) readReference(r Reference, offset int) (Input, bool) {
	figure := a.figure(r.ID, offset)
	if figure == nil {
		return Input{}, false
	}
	in, ok := a.valueOf(figure, r, offset)
	if !ok || r.Element == "" {
		return in, ok
	}
	full := r.ID + "." + r.Name
	switch i, err := strconv.Atoi(r.Element); {
	case in.IsText():
		return in, true
	case !in.IsList:
		a.Fail(offset, "write "+full, "%s is one number, not a list", full)
	case err != nil || i < 0 || i >= len(in.Numbers):
		a.Fail(offset, "", "%s has no element %s: its elements count from 0 to %d", full, syntax.Shorten(r.Element), len(in.Numbers)-1)
	default:
		if in.Value = expression.Scalar(in.Numbers[i]); in.StdErrs != nil {
			in.StdErrs = in.StdErrs[i : i+1]
		}
		return in, true
	}
	return Input{}, false
}

func (a *Arguments) valueOf(figure *result.Result, r Reference, offset int) (Input, bool) {
	if v := figure.Find(r.Name); v != nil {
		return Input{Value: expression.Value{Numbers: v.Numbers, IsList: v.Index != nil}, StdErrs: v.StdErrs, Why: v.Why}, true
	}
	if figure.Table != nil {
		if i, ok := figure.Table.Find(r.Name); ok {
			return a.columnInput(figure.Table, i, offset)
		}
	}
	a.Add(a.env.Figures.Missing(r.ID, r.Name, offset+len(r.ID)+1))
	return Input{}, false
}

// UnknownName is the error for a name that [Arguments.Knows] does not.
func (a *Arguments) UnknownName(name string, offset int) *diag.Fault {
	fault := diag.Faultf(offset, "unknown name %s", syntax.Quote(name))
	id, _, dotted := strings.Cut(name, ".")
	ids, local := a.env.Figures.IDs(), slices.Concat(a.Others, a.columnNames())
	_, reserved := a.Parameters.Find(typed.Keyword(name))
	switch {
	case dotted:
		fault.Message = "this lesson has no figure with the id " + syntax.Quote(id)
		fault.Fix = cmp.Or(diag.DidYouMean(id, ids), "its figures are "+Listed(ids, "and"))
		if len(ids) == 0 {
			fault.Fix = "add id=" + syntax.Shorten(id) + " to a figure directive"
		}
	case a.env.Figures.Has(name):
		return a.env.Figures.Missing(name, "", offset)
	case !a.OpenEnded:
		fault.Fix = cmp.Or(diag.DidYouMean(name, local), "write a figure's id, a point and a value, as in coin.map")
	case reserved:
		fault.Fix = "that is an argument of " + a.Directive + ": give the parameter another name"
	default:
		fault.Fix = cmp.Or(diag.DidYouMean(name, local), "give it a value as an argument: "+syntax.Shorten(name)+"=1")
	}
	return fault
}
