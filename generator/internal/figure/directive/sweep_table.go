package directive

import (
	"slices"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/result"
)

// overview is the table of a sweep: a row for each value and a column for each frame. Under a drawing of very
// many frames, it has only those that are drawn side by side.
func (f *Figure) overview() Tables {
	t := Tables{Label: f.loc.T("figure.values")}
	if listing := f.listing(); listing != nil {
		t.Listing = f.listingView(listing)
	}
	values, listed := f.sweptValues(), f.frames
	if f.drawn() && len(listed) > mostListedFrames {
		listed = nil
		for _, i := range f.samples() {
			listed = append(listed, f.frames[i])
		}
	}
	headings := f.sweptHeadings(values)
	for frames := range slices.Chunk(listed, evenShare(len(listed), framesPerTable+1-len(f.sweeps()))) {
		g := Grid{Label: t.Label}
		for _, frame := range frames {
			g.Header = append(g.Header, Heading{Label: f.frameHeading(frame)})
			for i, row := range f.frameRows(frame.Result, values, headings) {
				if i == len(g.Rows) {
					g.Rows = append(g.Rows, Row{Heading: row.Heading})
				}
				if len(t.Grids) > 0 || len(g.Header) > 1 {
					row.Cells[0].Name = "" // like <<value>>, data-value reads the first frame
				}
				g.Rows[i].Cells = append(g.Rows[i].Cells, row.Cells...)
			}
		}
		if len(g.Rows) == 0 {
			break
		}
		for i := range g.Rows {
			g.Rows[i].mergeIfConstant()
		}
		t.Grids = append(t.Grids, g)
	}
	return t
}

// frameRows has a row of one cell for each value.
func (f *Figure) frameRows(r result.Result, values []result.Value, headings []Heading) (rows []Row) {
	if r.Prior != "" && f.rows == nil {
		rows = append(rows, Row{f.priorHeading(), []Cell{{Text: r.Prior}}})
	}
	for i, v := range values {
		cell := Cell{Text: locale.Undefined}
		if here := r.Find(v.Name); here != nil {
			cell = f.cell(*here)
		}
		rows = append(rows, Row{headings[i], []Cell{cell}})
	}
	return rows
}

// sweptHeadings leave out of a label what changes from frame to frame.
func (f *Figure) sweptHeadings(values []result.Value) (headings []Heading) {
	for _, v := range values {
		if slices.ContainsFunc(f.frames, func(other frame) bool {
			same := other.Find(v.Name)
			return same != nil && (same.LabelArg != v.LabelArg || same.Statistic != v.Statistic)
		}) {
			v.LabelArg, v.Statistic = "…", strings.TrimPrefix(v.Name, v.Quantity+".")
		}
		headings = append(headings, f.heading(v))
	}
	return headings
}

// sweptValues are the values that any frame shows. A model may have some in one frame and not in another.
func (f *Figure) sweptValues() (values []result.Value) {
	seen := map[string]bool{}
	for _, frame := range f.frames {
		for _, v := range f.shownValues(frame.Result) {
			if !seen[v.Name] {
				values, seen[v.Name] = append(values, v), true
			}
		}
	}
	return values
}

// mergeIfConstant writes a list or a reason once if the sweep does not change it.
func (r *Row) mergeIfConstant() {
	first := r.Cells[0]
	varies := slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.Text != first.Text || c.Why != first.Why })
	if !varies && (first.Wraps || first.Why != "") {
		first.Span = len(r.Cells)
		r.Cells = []Cell{first}
	}
}
