// Package result holds what a directive computes: the catalogue makes it, and package directive presents it.
package result

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/chart"
)

// Result is what a directive computes from one set of parameters.
type Result struct {
	Values  []Value
	Inputs  []Value        // the numeric arguments, which only <<value>> and values= show; package directive fills them in
	Notes   []*diag.Fault  // warnings and notes, at offsets of the directive
	Table   *dataset.Table // what data=ID reads; its columns are lists in expressions
	Draws   *dataset.Table // what data=ID reads of a posterior. What is computed from it has a Monte Carlo error
	Listing *Listing       // rows to print

	Prior  string               // for the table's first row, where the arguments alone could be misread
	Draw   func() []chart.Panel // nil for a directive that only has tables
	Widget *Widget              // nil for a figure that only a sweep can move
}

// Find returns the value or else the input of a name, or nil. Letter case matters only where the name as typed
// means something else: another value, a quantity of a model, or a column.
func (r Result) Find(name string) *Value {
	name = norm.NFC.String(name)
	isSpelt := func(other string) bool { return norm.NFC.String(other) == name }
	matches := isSpelt
	if !slices.ContainsFunc(r.Names(), isSpelt) &&
		!slices.ContainsFunc(r.Values, func(v Value) bool { return isSpelt(v.Quantity) }) {
		matches = func(other string) bool { return strings.EqualFold(norm.NFC.String(other), name) }
	}
	for _, values := range [][]Value{r.Values, r.Inputs} {
		if i := slices.IndexFunc(values, func(v Value) bool { return matches(v.Name) }); i >= 0 {
			return &values[i]
		}
	}
	return nil
}

// Names lists the values, the inputs and the columns of the table.
func (r Result) Names() (names []string) {
	for _, v := range slices.Concat(r.Values, r.Inputs) {
		names = append(names, v.Name)
	}
	if r.Table != nil {
		names = append(names, r.Table.Names...)
	}
	return names
}

// Listing is the first rows of a table of data.
type Listing struct {
	Columns      []ListedColumn
	More         bool // the table has further rows
	Rounded      bool // the numbers were computed, and show only the figure's digits
	BesideValues bool // the rows only show some of the values, which files and the terminal have too
}

// ListedColumn has a text for each row, or a number, which is NaN where the text stands.
type ListedColumn struct {
	Value
	Texts []string
}

// Widget is the controls by which a script recomputes a figure in the browser.
type Widget struct {
	Name     string // of the script, templates/js/NAME.js, which finds its settings in the attribute data-NAME
	Settings string // JSON
	Sliders  []Slider
	Switches []Switch
	Reset    string // the button's label
}

// Slider is a range input from 0.
type Slider struct {
	Name, Label string
	Value, Max  int
}

// Switch is a checkbox.
type Switch struct {
	Name, Label string
	On          bool
}
