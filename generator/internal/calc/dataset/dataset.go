// Package dataset reads tables from CSV files and workbooks, as Russian and Chinese spreadsheets save them.
//
// It takes three steps: bytes to a grid of cells (csv.go, workbook.go), cells to a table (header.go, rows.go,
// totals.go), and a column to numbers (column.go, number.go). Whatever could be read two ways is a problem at its
// cell, which names the option that settles it. A column's problems wait until it is asked for, so columns that
// nobody uses do no harm.
package dataset

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
)

// The limits of a data file.
const (
	MaxBytes   = 20 << 20
	MaxColumns = 200
)

// Options are what an author says of a file. The zero value leaves everything to the rules.
type Options struct {
	Encoding string // of a CSV file; "" for UTF-8
	Sheet    string // of a workbook: a name, or a number from 1; "" for the first that is not hidden
	Skip     []int  // rows to leave out, numbered as a spreadsheet shows them
	Keep     []int  // rows that are data, whatever they look like
	Decimal  Mark
}

// Table is a data file with at least one row, or computed columns. It is safe for concurrent use.
// All who ask for a column get the same slice, and must not change it.
type Table struct {
	// Names are the header's cells. A column that has values but no name has "", and an empty one is left out.
	Names []string
	Rows  int

	columns []*column
	grid    *grid // nil if the table is computed
	options Options
	header  row
	units   row
	body    []row
	totals  *diag.Problem // of the rows that may be totals
	watch   func(i int)   // if not nil, it learns of each column that is asked for
}

// New makes a table of computed columns, which are of one length.
func New(names []string, columns [][]float64) *Table {
	t := &Table{Names: names}
	for _, numbers := range columns {
		t.Rows = len(numbers)
		t.columns = append(t.columns, &column{
			parsed: func() parsed { return parsed{numbers: numbers} },
			texts:  sync.OnceValue(func() []string { return spelled(numbers) }),
		})
	}
	return t
}

func spelled(numbers []float64) []string {
	texts := make([]string, len(numbers))
	for i, x := range numbers {
		texts[i] = strconv.FormatFloat(x, 'g', -1, 64)
	}
	return texts
}

// Computed reports whether the table comes from [New], and not from a file.
func (t *Table) Computed() bool { return t.grid == nil }

// Find is the index of a column. Letter case and spaces matter only between names that differ in nothing else.
func (t *Table) Find(name string) (index int, ok bool) {
	key := nameKey(name)
	if key == "" {
		return 0, false
	}
	if i := slices.Index(t.Names, tidy(name)); i >= 0 {
		return i, true
	}
	for i, candidate := range t.Names {
		if nameKey(candidate) != key {
			continue
		}
		if !ok {
			index, ok = i, true
		} else if candidate != t.Names[index] {
			return 0, false
		}
	}
	return index, ok
}

// tidy is a name with single, plain spaces.
func tidy(name string) string {
	return norm.NFC.String(strings.Join(strings.FieldsFunc(name, isBlank), " "))
}

func nameKey(name string) string {
	return strings.ToLower(strings.Join(strings.FieldsFunc(norm.NFKC.String(name), isBlank), ""))
}

// isBlank also covers the invisible characters that come with pasted text.
func isBlank(r rune) bool {
	if r < unicode.MaxASCII {
		return r <= ' '
	}
	return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)
}
