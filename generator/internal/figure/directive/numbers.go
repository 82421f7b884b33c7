package directive

import (
	"reflect"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/result"
)

// Numbers is some of what a figure computes, under a name.
type Numbers struct {
	Name    string
	Numbers []float64
}

// Numbers lists all that the figure computes, in every frame, and none of its words. Twins are compared by it.
func (f *Figure) Numbers() (all []Numbers) {
	for _, frame := range f.frames {
		for _, v := range frame.Values {
			all = append(all, Numbers{v.Name, v.Numbers})
		}
		if frame.Listing != nil {
			for _, column := range frame.Listing.Columns {
				all = append(all, Numbers{"the column " + column.Name, column.Numbers})
			}
		}
		if frame.Table != nil {
			all = append(all, columnNumbers(frame.Table)...)
		}
		all = append(all, drawnNumbers(frame.Result)...)
	}
	return all
}

// columnNumbers has NaN for each cell of text, which a twin may translate.
func columnNumbers(table *dataset.Table) (all []Numbers) {
	for i, name := range table.Names {
		_, numbers, _ := table.Cells(i, table.Rows) // a column that cannot be read is reported where it is used
		all = append(all, Numbers{"the data's column " + name, numbers})
	}
	return all
}

// drawnNumbers lists the curves as the CSV file samples them, and then the points, marks and levels of each layer.
func drawnNumbers(r result.Result) (all []Numbers) {
	add := func(part any) {
		all = append(all, Numbers{"the drawing", appendFloats(nil, reflect.ValueOf(part))})
	}
	if r.Curves != nil {
		for _, curve := range r.Curves() {
			add(curve.Points)
		}
	}
	if r.Draw != nil {
		for _, panel := range r.Draw() {
			for _, layer := range panel.Layers {
				add(layer)
			}
		}
	}
	return all
}

// appendFloats collects the numbers of any value, so that a new kind of layer is compared without further code.
func appendFloats(numbers []float64, v reflect.Value) []float64 {
	switch v.Kind() {
	case reflect.Float64:
		numbers = append(numbers, v.Float())
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			numbers = appendFloats(numbers, v.Index(i))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			numbers = appendFloats(numbers, field)
		}
	}
	return numbers
}

// Rounded is the number that q shows, written alike in every language.
func (q *Quantity) Rounded() string {
	if q.value.Why != "" {
		return locale.Undefined
	}
	rounded, _ := q.value.Rounded(0, q.digits)
	return syntax.FormatNumber(rounded)
}
