package plot

import (
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/chart"
)

// placeDates puts texts on the horizontal axis by the calendar, if the first to come there are a column of dates.
// It returns nil for categories.
func (r *reader) placeDates(x *axis, o operand) []float64 {
	if x.name == "x" && x.hasNumbers() && o.column != "" {
		if calendar, ok := dataset.FindCalendar(o.texts); ok {
			if x.numeric == nil && x.dataRange.Min <= x.dataRange.Max {
				r.a.Fail(o.node.Offset, "list the marks after this layer",
					"%s holds dates, and a mark before it has read its place as a number", o.title())
			}
			x.calendar, x.Dates = &calendar, chart.Calendar{Years: calendar.HasYear(), Days: calendar.HasDay()}
		}
	}
	if x.calendar == nil {
		return nil
	}
	days := make([]float64, len(o.texts))
	for i, text := range o.texts {
		date, ok := x.calendar.Date(text)
		if !ok {
			r.a.Fail(o.node.Offset, "write it as the first column of dates is written",
				"the x axis has dates, and %s is not one of their form", syntax.Quote(text))
			break
		}
		days[i] = chart.Day(date)
	}
	x.dataRange = x.dataRange.Union(chart.Span(days...))
	return days
}

// dated is a mark's place as a text, to be read as a date. Unquoted, 01.10 is a number and 2024-10-01 is arithmetic.
func dated(n syntax.Node) operand {
	o := operand{node: n, texts: []string{n.Text}}
	if n.Kind == syntax.List {
		o.texts = nil
		for _, item := range n.Items {
			o.texts = append(o.texts, item.Value.Text)
		}
	}
	return o
}
