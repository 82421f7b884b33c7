package directive

import (
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/chart"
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
		if frame.Draw != nil {
			all = append(all, drawnNumbers(chart.SeriesOf(f.charts()[i].Panels, f.loc))...)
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

// drawnNumbers lists the series of a frame as the CSV file has them.
func drawnNumbers(tables []chart.PanelSeries) (all []Numbers) {
	for _, table := range tables {
		for _, series := range table.Series {
			if series.All != nil {
				series.Points = series.All()
			}
			var numbers []float64
			for _, p := range series.Points {
				numbers = append(numbers, p.X, p.Y)
			}
			all = append(all, Numbers{"the drawing", numbers})
		}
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
