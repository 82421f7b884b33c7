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
	listed := f.frames
	if f.drawn() && len(listed) > mostListedFrames {
		listed = nil
		for _, i := range f.samples() {
			listed = append(listed, f.frames[i])
		}
	}
	g := Grid{Label: t.Label}
	prior := Row{Heading: f.priorHeading()}
	for _, frame := range listed {
		g.Header = append(g.Header, Heading{Label: f.frameHeading(frame)})
		prior.Cells = append(prior.Cells, Cell{Text: frame.Prior})
	}
	if f.showsPrior(listed[0].Result) {
		g.Rows = append(g.Rows, prior)
	}
	for _, v := range f.sweptValues() {
		g.Rows = append(g.Rows, f.sweptRow(v, listed))
	}
	if len(g.Rows) == 0 {
		return t
	}
	for _, part := range g.split(framesPerTable + 1 - len(f.sweeps())) {
		for i := range part.Rows {
			part.Rows[i].mergeIfConstant()
		}
		t.Grids = append(t.Grids, part)
	}
	return t
}

// sweptRow has a value's cell in each of the frames. Its label leaves out what changes from frame to frame.
func (f *Figure) sweptRow(v result.Value, frames []frame) Row {
	if slices.ContainsFunc(f.frames, func(other frame) bool {
		same := other.Find(v.Name)
		return same != nil && (same.LabelArg != v.LabelArg || same.Statistic != v.Statistic)
	}) {
		v.LabelArg, v.Statistic = "…", strings.TrimPrefix(v.Name, v.Quantity+".")
	}
	row := Row{Heading: f.heading(v)}
	for i, frame := range frames {
		cell := Cell{Text: locale.Undefined}
		if here := frame.Find(v.Name); here != nil {
			cell = f.cell(*here)
		}
		if i > 0 {
			cell.Name = "" // like <<value>>, data-value reads the first frame
		}
		row.Cells = append(row.Cells, cell)
	}
	return row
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
