package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// leastRows is the length of a derivation from which a page or a slide may have to end inside it.
const leastRows = 5

// stackedCell is a cell of one of KaTeX's columns.
type stackedCell struct {
	markup   string
	baseline float64 // in ems, downwards
}

// derivationRows sets a formula that is one long align, aligned or gather row by row, so that it can break between
// them. KaTeX sets it column by column. The result is "" for any other formula. rowTags is set if it has taken in
// the tag, which numbers single rows.
func derivationRows(parts []string, tag string) (markup string, rowTags bool) {
	columns := loneTable(parts)
	if len(columns) == 0 || len(stackedCells(columns[0])) < leastRows {
		return "", false
	}
	if inner := children(tag); len(inner) == 1 && hasClass(inner[0], "vlist-t") {
		columns, rowTags = append(columns, tag), true
	}
	cells := make([][]stackedCell, len(columns))
	for i, column := range columns {
		cells[i] = stackedCells(column)
	}

	var out strings.Builder
	out.WriteString(`<span class="katex-base formula-rows">`)
	for i, row := range cells[0] {
		out.WriteString(`<span class="formula-row"><span>` + rowStrut(cells[0], i) + closeSpan)
		for k, column := range columns {
			start, _, _ := strings.Cut(column, ">")
			if rowTags && k == len(columns)-1 {
				start = `<span class="formula-row-tag"`
			}
			out.WriteString(strings.Replace(start, "width:", "padding-left:", 1) + ">") // a table may squeeze a gap's width
			inRow := func(cell stackedCell) bool { return math.Abs(cell.baseline-row.baseline) < 0.01 }
			if at := slices.IndexFunc(cells[k], inRow); at >= 0 {
				out.WriteString(cells[k][at].markup)
			}
			out.WriteString(closeSpan)
		}
		out.WriteString(closeSpan)
	}
	return out.String() + closeSpan, rowTags
}

// rowStrut keeps a row about as far from its neighbours as KaTeX has put it.
func rowStrut(rows []stackedCell, i int) string {
	const usualGap, shareAbove = 1.5, 0.6
	above, below := usualGap, usualGap
	if i > 0 {
		above = rows[i].baseline - rows[i-1].baseline
	}
	if i+1 < len(rows) {
		below = rows[i+1].baseline - rows[i].baseline
	}
	depth := (1 - shareAbove) * below
	const strut = `<span class="katex-strut" style="height:%.4gem;vertical-align:%.4gem"></span>`
	return fmt.Sprintf(strut, shareAbove*above+depth, -depth)
}

// loneTable returns the columns of a table without rules that is all of a formula, and the gaps between them.
func loneTable(parts []string) []string {
	if len(parts) != 1 || !strings.Contains(parts[0], `class="mtable"`) {
		return nil
	}
	inner := children(parts[0])
	inner = inner[min(1, len(inner)):] // after the strut
	for len(inner) == 1 && strings.HasPrefix(inner[0], `<span class="mord">`) {
		inner = children(inner[0])
	}
	if len(inner) != 1 || !hasClass(inner[0], "mtable") {
		return nil
	}
	columns := children(inner[0])
	for _, column := range columns {
		if !strings.HasPrefix(column, `<span class="col-align-`) && !hasClass(column, "arraycolsep") {
			return nil
		}
	}
	return columns
}

// stackedCells reads a column, which is a vlist-t around a vlist-r around a vlist of rows. A gap has none.
func stackedCells(column string) (cells []stackedCell) {
	for range 3 {
		inner := children(column)
		if len(inner) == 0 {
			return nil
		}
		column = inner[0]
	}
	for _, row := range children(column) {
		if inner := children(row); len(inner) == 2 {
			cells = append(cells, stackedCell{inner[1], styleEms(row, "top:") + styleEms(inner[0], "height:")})
		}
	}
	return cells
}

// children are those of one of KaTeX's elements.
func children(span string) []string {
	_, content, _ := strings.Cut(span, ">")
	inner, _ := childSpans(content)
	return inner
}

// styleEms is a length in an element's own style, or 0.
func styleEms(span, property string) float64 {
	start, _, _ := strings.Cut(span, ">")
	_, length, _ := strings.Cut(start, property)
	length, _, _ = strings.Cut(length, "em")
	ems, _ := strconv.ParseFloat(length, 64)
	return ems
}
