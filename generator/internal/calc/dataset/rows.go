package dataset

import (
	"math"
	"slices"
	"strings"
	"sync"

	"urok/generator/internal/base/diag"
)

// readRows fills the table from the rows below the header.
func (t *Table) readRows(header record) *diag.Problem {
	if header.filled() > MaxColumns {
		return t.tooWide(header[0])
	}
	needed := 0 // fields, up to the last name
	columns := make([]*column, len(header))
	for i, head := range header {
		if head.text != "" {
			columns[i], needed = &column{head: head, index: i}, i+1
			t.columns = append(t.columns, columns[i])
		}
	}
	var problem *diag.Problem
	if malformed := t.sheet.each(func(row record) bool {
		if row[0].line > t.head.line {
			if problem = t.checkWidth(row, needed, len(header)); problem == nil {
				problem = t.addRow(row, header, columns)
			}
		}
		return problem == nil
	}); malformed != nil {
		return malformed
	}
	if problem != nil {
		return problem
	}
	if t.last == nil {
		return t.sheet.problem(header[0], "add rows of numbers below it", "the data file has a header but no rows")
	}
	slices.SortFunc(t.columns, func(a, b *column) int { return a.index - b.index })
	for i, c := range t.columns {
		c.numbers = sync.OnceValues(func() ([]float64, *diag.Problem) { return t.readNumbers(i) })
		c.texts = sync.OnceValue(func() []string { return t.readTexts(c) })
		t.Names = append(t.Names, tidy(c.head.text))
	}
	t.learnHabits()
	t.totals = t.findTotals()
	return nil
}

// addRow gives each cell to its column. A column with no name comes to exist with its first value.
func (t *Table) addRow(row, header record, columns []*column) *diag.Problem {
	isNote := row.filled() == 1 && len(t.columns) > 1 && row.count(isName) == 1
	numeric := make([]bool, len(columns))
	for i := range columns {
		c := row.at(i)
		if columns[i] == nil && c.text != "" {
			columns[i] = &column{head: header[i], index: i, values: slices.Repeat([]float64{math.NaN()}, t.Rows)}
			if t.columns = append(t.columns, columns[i]); len(t.columns) > MaxColumns {
				return t.tooWide(c)
			}
		}
		if columns[i] != nil {
			n, ok := parseNumber(c.text)
			columns[i].add(c, n, ok, isNote)
			numeric[i] = ok
		}
	}
	t.suspects.note(row, t.Rows, numeric)
	t.Rows++
	t.last = append(t.last[:0], row...)
	return nil
}

// checkWidth refuses a ragged row, whose cells may have slid into the wrong columns.
func (t *Table) checkWidth(row record, least, most int) *diag.Problem {
	line := row[0].line
	if len(row) >= least && row[min(most, len(row)):].filled() == 0 {
		return nil
	}
	at, fix := row[len(row)-1], "give every row one cell for each column, with the same separator"
	switch {
	case summaryOf(row[0].text) != noSummary && row.count(isNumber) > 0:
		return t.totalsProblem(row[0])
	case row.count(isNumber) == 0 && row.count(isName) > 0:
		return t.sheet.problem(row[0], noteFix, "row %d is a note, not data", line)
	case len(row) > most:
		if at = row[most]; t.sheet.separator == ',' {
			fix = "a comma inside a number splits it: write 1.5 and 1000, or save the file with semicolons"
		}
	case row.count(func(text string) bool { return strings.Contains(text, "，") }) > 0:
		fix = `replace the full-width "，" with the file's separator`
	}
	return t.sheet.problem(at, fix, "the header has %d columns, but row %d has %d", least, line, len(row))
}

func (t *Table) tooWide(at cell) *diag.Problem {
	return t.sheet.problem(at, "delete the columns that are not needed", "the data file has more than %d columns", MaxColumns)
}
