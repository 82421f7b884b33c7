// Package bind turns the arguments that an author typed into a directive's typed parameters.
//
// A directive declares each [Parameter] with the field that it fills and the [Reader] of its type, much as
// package flag does. A reader reports what is wrong and returns a blank, so one run finds every error.
package bind

import (
	"cmp"
	"slices"

	"urok/generator/internal/calc/syntax"
)

// Parameter declares an argument. It is required unless it is optional or has a default.
type Parameter struct {
	Name       string
	Example    string
	Default    string // as an author would type it
	Optional   bool
	Translated bool // twins may differ in it
	Doc        string
	Read       Setter // nil if a [Checker] reads it, because its type depends on other arguments
}

// Required declares an argument that the author must give.
func Required(name, example, doc string, read Setter) Parameter {
	return Parameter{Name: name, Example: example, Doc: doc, Read: read}
}

// Optional declares an argument that is read only if it is given.
func Optional(name, example, doc string, read Setter) Parameter {
	return Parameter{Name: name, Example: example, Optional: true, Doc: doc, Read: read}
}

// Defaulted declares an argument that has a default.
func Defaulted(name, value, doc string, read Setter) Parameter {
	return Parameter{Name: name, Default: value, Doc: doc, Read: read}
}

// Words declares an optional argument that a translator translates. A [Checker] reads it.
func Words(name, example, doc string) Parameter {
	return Parameter{Name: name, Example: example, Optional: true, Translated: true, Doc: doc}
}

// Reader reads a value of one type. Messages call the value what.
type Reader[T any] func(a *Arguments, n syntax.Node, what string) T

// Setter reads a value into a field.
type Setter func(a *Arguments, n syntax.Node, what string)

// Into is the setter that fills a field.
func Into[T any](field *T, read Reader[T]) Setter {
	return func(a *Arguments, n syntax.Node, what string) { *field = read(a, n, what) }
}

// Declarer is a struct of parameters.
type Declarer interface {
	Parameters() []Parameter
}

// Checker is a Declarer whose parameters depend on each other. Check runs after they are read, even if some are wrong.
type Checker interface {
	Check(a *Arguments)
}

// Fill fills the fields of d.
func Fill(a *Arguments, d Declarer) {
	for _, p := range d.Parameters() {
		if p.Read != nil && (!p.Optional || a.Has(p.Name)) {
			p.Read(a, a.Node(p.Name), p.Name)
		}
	}
	if checker, ok := d.(Checker); ok {
		checker.Check(a)
	}
}

// Read reads one argument, which is required unless it has a default.
func Read[T any](a *Arguments, name string, read Reader[T]) T {
	return read(a, a.Node(name), name)
}

// Usage is the parameter as an author might type it.
func (p Parameter) Usage() string { return p.Name + "=" + cmp.Or(p.Default, p.Example) }

// DefaultNode is the parameter's default, parsed.
func (p Parameter) DefaultNode() syntax.Node {
	parsed, _ := syntax.Parse("<<default " + p.Usage() + ">>")
	return parsed.Arguments[0].Value
}

// Parameters are all that a directive accepts.
type Parameters []Parameter

// Find returns the parameter of a name.
func (ps Parameters) Find(name string) (Parameter, bool) {
	if i := slices.IndexFunc(ps, func(p Parameter) bool { return p.Name == name }); i >= 0 {
		return ps[i], true
	}
	return Parameter{}, false
}

// Names lists the parameters' names.
func (ps Parameters) Names() (names []string) {
	for _, p := range ps {
		names = append(names, p.Name)
	}
	return names
}
