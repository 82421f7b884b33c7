package catalogue

import (
	"errors"
	"math"
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/bind"
)

// authorsModel is what posterior, simulate and iterate share: a model, and the data that it names.
type authorsModel struct {
	source  bind.Source
	model   *model.Model // nil after an error
	data    model.Data
	seed    int
	hasSeed bool
}

func (m *authorsModel) with(example string, others ...bind.Parameter) []bind.Parameter {
	return append([]bind.Parameter{
		bind.Required("model", example, "statements with ~ or =, on lines of their own or parted by ;",
			bind.Into(&m.source, bind.Code)),
		bind.Optional("data", "FILE.csv", "a data file or the id of a figure, whose columns the model may name", nil),
		bind.Defaulted("seed", "1", "fixes the random draws; directives draw the same numbers only if given the same one",
			bind.Into(&m.seed, bind.Int(0, 1<<31-1))),
	}, others...)
}

// read parses the model and looks up its names. given are those that the directive itself supplies.
func (m *authorsModel) read(a *bind.Arguments, given model.Data) {
	m.hasSeed = a.Has("seed")
	var names []string
	for _, key := range a.Scope.Own {
		names = append(names, a.Scope.TypedName(key))
	}
	names = append(names, a.ColumnNames()...)
	if a.Failed() { // without its data, every name of the model would seem unknown
		return
	}
	has := func(name string) bool { return a.Scope.Knows(name) || given[name].Numbers != nil }
	// A model that defines "variant" means its own, so it is first read without the lesson's.
	hasOwn := func(name string) bool { return has(name) && (name != bind.VariantName || slices.Contains(names, name)) }
	parsed, fault := model.Parse(m.source.Text, model.Scope{Has: hasOwn, Names: names})
	if fault != nil && has(bind.VariantName) {
		parsed, fault = model.Parse(m.source.Text, model.Scope{Has: has, Names: names})
	}
	if fault != nil {
		a.Add(m.source.Locate(fault))
		return
	}
	m.data = model.Data{}
	for _, read := range parsed.Reads() {
		datum, isGiven := given[read.Name]
		if !isGiven {
			datum = m.lookUp(a, read)
		}
		m.data[read.Name] = datum
	}
	a.Scope.RejectUnused("the model")
	if !a.Failed() {
		m.model = parsed
	}
}

func (m *authorsModel) lookUp(a *bind.Arguments, read expression.Variable) expression.Value {
	offset := m.source.Start + read.Offset
	in, ok := a.Scope.Lookup(read.Name, offset)
	if ok && slices.ContainsFunc(in.Numbers, math.IsNaN) {
		a.Fail(offset, "", "%s has no value, so the model cannot use it", read.Name)
	}
	return in
}

// unroll writes out the model's recurrences, for a directive that needs its graph.
func (m *authorsModel) unroll(a *bind.Arguments) {
	if m.model == nil {
		return
	}
	var fault *diag.Fault
	if m.model, fault = m.model.Unrolled(m.data); fault != nil {
		a.Add(m.source.Locate(fault))
		m.model = nil
	}
}

// locate moves a fault of the model to its place in the directive.
func (m *authorsModel) locate(err error) error {
	if fault, ok := errors.AsType[*diag.Fault](err); ok {
		return m.source.Locate(fault)
	}
	return err
}
