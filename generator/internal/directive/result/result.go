// Package result holds what a directive computes: the catalogue makes it, and package directive presents it.
package result

import (
	"slices"

	"urok/generator/internal/chart"
)

// Result is what a directive computes from one set of parameters.
type Result struct {
	Values []Value
	Prior  string // for the table's first row, where the arguments alone could be misread
	Draw   func() []chart.Panel
	Widget *Widget // nil for a figure that only a sweep can move

	// Curves is what the CSV file holds beside the values, when they do not describe the figure.
	Curves      func() []chart.Line
	FixedCurves bool // no sweep changes them, so the file has them once
}

// Find returns the value of a name, or nil.
func (r Result) Find(name string) *Value {
	if i := slices.IndexFunc(r.Values, func(v Value) bool { return v.Name == name }); i >= 0 {
		return &r.Values[i]
	}
	return nil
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
