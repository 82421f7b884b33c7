package directive

import (
	"fmt"
	"html"
	"html/template"
	"slices"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// These keep the table of a long sweep, and a wide matrix, within the width of a printed page.
const (
	framesPerTable   = 5 // of one sweep; the headings of several are wider
	mostListedFrames = 50
	columnsPerTable  = 7
)

const longestList = 2000

// Tables are the values of a figure, ready to show.
type Tables struct {
	Label      string // for the box that scrolls the listing
	Quantities *Grid
	Scalars    []Row
	Grids      []Grid
	Listing    *ListingView
}

// Grid is a table with a header: of lists that share their index, or of a sweep's frames.
type Grid struct {
	Label  string // for the box that scrolls it
	Corner string
	Header []Heading
	Rows   []Row
	Notes  []string // why its dashes are there
}

// Heading names a row or a column.
type Heading struct {
	Label    string
	Key      string // its linked term, if any
	Quantity string // of a model, if the label starts with one
}

// HTML is the label, with the subscript that its quantity has on the axes. Its title is the name as it is typed.
func (h Heading) HTML() template.HTML {
	rest, _ := strings.CutPrefix(h.Label, h.Quantity)
	base, subscript := chart.SplitSymbol(h.Quantity)
	if subscript == "" || rest == h.Label {
		return template.HTML(html.EscapeString(h.Label))
	}
	return template.HTML(fmt.Sprintf(`<span title="%s">%s<sub>%s</sub></span>%s`,
		html.EscapeString(h.Quantity), html.EscapeString(base), html.EscapeString(subscript), html.EscapeString(rest)))
}

// Row is a row of a table.
type Row struct {
	Heading
	Cells []Cell
}

// Cell is a number, a dash with its reason, or a row of numbers.
type Cell struct {
	Text, Why string
	Name      string // the data-value of a scalar
	Span      int    // the columns that it takes, if several
	Wraps     bool
}

// shownValues are the values that values= asks for, in its order.
func (f *Figure) shownValues(r result.Result) (values []result.Value) {
	if f.rows == nil {
		return slices.DeleteFunc(slices.Clone(r.Values), func(v result.Value) bool { return v.Unlisted })
	}
	for _, row := range f.rows {
		for _, v := range pick(r, row.Text) {
			if !slices.ContainsFunc(values, func(shown result.Value) bool { return shown.Name == v.Name }) {
				values = append(values, v)
			}
		}
	}
	return values
}

// pick returns the value of a name, or the listed values of a quantity.
func pick(r result.Result, name string) []result.Value {
	if name = typed.Plain(name); name == "" {
		return nil
	}
	if v := r.Find(name); v != nil {
		return []result.Value{*v}
	}
	return slices.DeleteFunc(slices.Clone(r.Values), func(v result.Value) bool { return v.Unlisted || v.Quantity != name })
}

func (f *Figure) heading(v result.Value) Heading {
	if v.Matrix {
		v = v.Labelled("…")
	}
	return Heading{v.Label(f.loc), string(v.Term), v.Quantity}
}

func (f *Figure) showsPrior(r result.Result) bool { return r.Prior != "" && f.rows == nil }

func (f *Figure) priorHeading() Heading {
	return Heading{Label: f.loc.T("figure.prior"), Key: string(chart.Prior)}
}

// tables puts the scalars in one table, and lists side by side with their elements down the rows.
func (f *Figure) tables(r result.Result) Tables {
	t := Tables{Label: f.loc.T("figure.values")}
	if f.showsPrior(r) {
		t.Scalars = append(t.Scalars, Row{f.priorHeading(), []Cell{{Text: r.Prior}}})
	}
	if r.Listing != nil {
		t.Listing = f.listingView(r.Listing)
	}
	var indexes []*result.Index
	var grids []Grid // one for each index
	var statistics []result.Value
	for _, v := range f.shownValues(r) {
		if v.Quantity != "" {
			statistics = append(statistics, v)
			continue
		}
		if v.Index == nil || tooLarge(v) {
			t.Scalars = append(t.Scalars, Row{f.heading(v), []Cell{f.cell(v)}})
			continue
		}
		i := slices.Index(indexes, v.Index)
		if i < 0 {
			i, indexes = len(indexes), append(indexes, v.Index)
			grids = append(grids, Grid{Label: t.Label, Corner: v.Index.Title})
			for _, name := range v.Index.Names {
				grids[i].Rows = append(grids[i].Rows, Row{Heading: Heading{Label: name}})
			}
		}
		f.addColumns(&grids[i], v)
	}
	for _, g := range grids {
		t.Grids = append(t.Grids, g.split(columnsPerTable)...)
	}
	if statistics != nil {
		t.Quantities = new(f.quantities(statistics))
	}
	return t
}

// split cuts a grid into the fewest equal parts of at most so many columns. Each repeats the names of the rows.
func (g Grid) split(most int) (parts []Grid) {
	count := (len(g.Header) + most - 1) / most
	width := (len(g.Header) + count - 1) / count
	for from := 0; from < len(g.Header); from += width {
		to := min(from+width, len(g.Header))
		part := Grid{Label: g.Label, Corner: g.Corner, Header: g.Header[from:to]}
		for _, row := range g.Rows {
			part.Rows = append(part.Rows, Row{row.Heading, row.Cells[from:to]})
		}
		parts = append(parts, part)
	}
	parts[len(parts)-1].Notes = g.Notes
	return parts
}

// quantities has a row for each quantity, or each element of one, and a column for each statistic.
func (f *Figure) quantities(values []result.Value) Grid {
	g := Grid{Label: f.loc.T("figure.values")}
	headingOf := func(v result.Value) Heading { return Heading{Label: v.Statistic, Key: string(v.Term)} }
	for _, v := range values {
		if !slices.Contains(g.Header, headingOf(v)) {
			g.Header = append(g.Header, headingOf(v))
		}
	}
	rows := map[string]int{}
	for _, v := range values {
		for i := range v.Numbers {
			label, cell := v.Quantity, Cell{Text: v.Text(i, f.digits, f.loc), Name: v.Name}
			if v.Index != nil {
				element := expression.Layout{Shape: v.Layout().Shape, Groups: v.Index.Names}.Subscript(i)
				label, cell.Name = v.Quantity+"["+element+"]", ""
			}
			if _, ok := rows[label]; !ok {
				rows[label] = len(g.Rows)
				g.Rows = append(g.Rows, Row{Heading{Label: label, Quantity: label}, make([]Cell, len(g.Header))})
			}
			g.Rows[rows[label]].Cells[slices.Index(g.Header, headingOf(v))] = cell
		}
		note := f.loc.T("figure.note", v.Statistic, result.Explain(v.Why, f.loc))
		if v.Why != "" && !slices.Contains(g.Notes, note) {
			g.Notes = append(g.Notes, note)
		}
	}
	return g
}

func (f *Figure) addColumns(g *Grid, v result.Value) {
	switch {
	case v.Matrix:
		for _, name := range v.Index.Names {
			g.Header = append(g.Header, Heading{Label: v.Labelled(name).Label(f.loc)})
		}
	case v.Inner != nil:
		for j := range v.Inner.Len() {
			column := expression.Layout{Shape: v.Inner}.Subscript(j)
			g.Header = append(g.Header, Heading{Label: v.Label(f.loc) + "[·, " + column + "]"})
		}
	default:
		g.Header = append(g.Header, f.heading(v))
	}
	columns := len(v.Numbers) / len(g.Rows)
	for i := range v.Numbers {
		row := &g.Rows[i/columns]
		row.Cells = append(row.Cells, Cell{Text: v.Text(i, f.digits, f.loc)})
	}
	if v.Why != "" {
		g.Notes = append(g.Notes, f.loc.T("figure.note", v.Label(f.loc), result.Explain(v.Why, f.loc)))
	}
}

// tooLarge reports a matrix or a list that nobody could read in a page.
func tooLarge(v result.Value) bool {
	return len(v.Numbers)/len(v.Index.Names) > catalogue.MaxDegree+1 || len(v.Numbers) > longestList
}

// cell writes a whole value in one cell.
func (f *Figure) cell(v result.Value) Cell {
	if v.Index == nil {
		return Cell{Text: v.Text(0, f.digits, f.loc), Why: v.Reason(0, f.loc), Name: v.Name}
	}
	if tooLarge(v) {
		return Cell{Text: f.loc.T("figure.in_csv"), Wraps: true}
	}
	cell := Cell{Text: locale.Undefined, Wraps: true}
	if v.Why != "" {
		cell.Why = result.Explain(v.Why, f.loc)
	}
	if !v.Absent {
		cell.Text = v.Joined(f.digits, f.loc)
	}
	return cell
}
