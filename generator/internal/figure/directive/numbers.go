package directive

import (
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
)

// Numbers is some of what a figure computes, under a name.
type Numbers struct {
	Name    string
	Numbers []float64
}

// Numbers lists all that the figure computes, in every frame, and none of its words. Twins are compared by it.
func (f *Figure) Numbers() (all []Numbers) {
	for i, frame := range f.frames {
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
		if frame.Draw == nil {
			continue
		}
		for _, series := range f.seriesOf(i) {
			var numbers []float64
			for _, p := range series.AllPoints() {
				numbers = append(numbers, p.X, p.Y)
			}
			all = append(all, Numbers{"the drawing", numbers})
		}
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

// Rounded is the number that q shows, written alike in every language.
func (q *Quantity) Rounded() string {
	if q.value.Why != "" {
		return locale.Undefined
	}
	rounded, _ := q.value.Rounded(0, q.digits)
	return syntax.FormatNumber(rounded)
}
