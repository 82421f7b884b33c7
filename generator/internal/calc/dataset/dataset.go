// Package dataset reads columns of numbers or text from CSV files, as Russian and Chinese spreadsheets save them.
//
// The separator, the header's row and the decimal mark are found from the file. Whatever could be read
// two ways is a problem at its cell. A column's problems wait until it is asked for, so text columns do no harm.
package dataset

import (
	"math"
	"regexp"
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

// Table is a data file with at least one row, or computed columns. It is safe for concurrent use.
// All who ask for a column get the same slice, and must not change it.
type Table struct {
	// Names are the header's cells. A column that has values but no name has "", and an empty one is left out.
	Names []string
	Rows  int

	sheet    *sheet
	columns  []*column
	habits   habits // of all columns together
	last     record
	head     head
	suspects suspects
	totals   *diag.Problem // of the first row of totals
}

// Read parses raw, the bytes of the file at path. The encoding is "" for UTF-8, or names one of Excel's older ones.
func Read(path string, raw []byte, encoding string) (*Table, *diag.Problem) {
	if len(raw) > MaxBytes {
		return nil, new(diag.FileError(path, "the data file is larger than %d MB", MaxBytes>>20))
	}
	source, problem := decode(path, raw, encoding)
	if problem != nil {
		return nil, problem
	}
	f := newSheet(source)
	top, problem := f.head()
	if problem != nil {
		return nil, problem
	}
	t := &Table{sheet: f, head: top, suspects: suspects{first: map[string][]suspect{}}}
	if problem := t.readRows(top.names); problem != nil {
		return nil, problem
	}
	return t, nil
}

// New makes a table of computed columns, which are of one length.
func New(names []string, columns [][]float64) *Table {
	t := &Table{Names: names}
	for _, numbers := range columns {
		t.Rows = len(numbers)
		t.columns = append(t.columns, &column{
			numeric: len(numbers),
			numbers: func() ([]float64, *diag.Problem) { return numbers, nil },
			texts:   sync.OnceValue(func() []string { return spelled(numbers) }),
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

// Find is the index of a column. Letter case and spaces matter only between names that differ in nothing else.
func (t *Table) Find(name string) (index int, ok bool) {
	if index, ok = find(t.Names, name); ok || t.head.other == nil {
		return index, ok
	}
	others := make([]string, len(t.columns))
	for i, c := range t.columns {
		others[i] = tidy(t.head.other.at(c.index).text)
	}
	index, ok = find(others, name)
	return index, ok && !slices.Contains(others[index+1:], others[index])
}

func find(names []string, name string) (index int, ok bool) {
	key := nameKey(name)
	if key == "" {
		return 0, false
	}
	if i := slices.Index(names, tidy(name)); i >= 0 {
		return i, true
	}
	for i, candidate := range names {
		if nameKey(candidate) != key {
			continue
		}
		if !ok {
			index, ok = i, true
		} else if candidate != names[index] {
			return 0, false
		}
	}
	return index, ok
}

// Column is the numbers under Names[i], or the first reason why they cannot be read.
func (t *Table) Column(i int) ([]float64, *diag.Problem) { return t.columns[i].numbers() }

// IsText reports whether the cells under Names[i] are dates, or mostly not numbers.
func (t *Table) IsText(i int) bool { return t.columns[i].isDates || 2*t.columns[i].numeric < t.Rows }

// Text is the cells under Names[i] as they were typed, for use as labels. An empty one is a problem.
func (t *Table) Text(i int) ([]string, *diag.Problem) {
	if t.totals != nil {
		return nil, t.totals
	}
	if empty := t.columns[i].empty; empty != nil {
		return nil, t.cellProblem(*empty, i, "the cell is empty", "fill it in, or delete the row")
	}
	return t.columns[i].texts(), nil
}

// Computed reports whether the table comes from [New], and not from a file.
func (t *Table) Computed() bool { return t.sheet == nil }

// Cells gives the first rows under Names[i] for printing: their text, and the numbers of those that are numbers, else NaN.
func (t *Table) Cells(i, rows int) (texts []string, numbers []float64, problem *diag.Problem) {
	c, rows := t.columns[i], min(rows, t.Rows)
	switch {
	case t.Computed():
		numbers, _ = c.numbers()
	case t.IsText(i), codeName.MatchString(t.Names[i]), slices.ContainsFunc(c.texts()[:rows], leadingZero.MatchString):
		numbers = slices.Repeat([]float64{math.NaN()}, rows)
	default:
		if numbers, problem = t.resolved(i); problem != nil {
			return nil, nil, problem
		}
	}
	return c.texts()[:rows], numbers[:rows], nil
}

// leadingZero starts a code, such as 007, which would lose it as a number.
var leadingZero = regexp.MustCompile(`^0\d`)

// resolved is the numbers under Names[i], with NaN for the cells that are none.
func (t *Table) resolved(i int) ([]float64, *diag.Problem) {
	values, doubt := t.columns[i].resolve(t.habits, t.sheet.separator)
	if doubt != nil {
		what, fix := explainDoubt(doubt.text)
		return nil, t.cellProblem(*doubt, i, what, fix)
	}
	return values, nil
}

// readTexts reads the file again, so that only the columns that are asked for as text take that memory.
func (t *Table) readTexts(c *column) []string {
	texts := make([]string, 0, t.Rows)
	t.sheet.each(func(row record) bool { // it has been read without a problem before
		if row[0].line > t.head.line {
			texts = append(texts, tidy(row.at(c.index).text))
		}
		return true
	})
	return texts
}

func (t *Table) cellProblem(at cell, i int, what, fix string) *diag.Problem {
	return t.sheet.problem(at, fix, "row %d, column %s: %s", at.line, quote(t.Names[i]), what)
}

func (t *Table) readNumbers(i int) ([]float64, *diag.Problem) {
	c := t.columns[i]
	switch {
	case t.Names[i] == "":
		return nil, t.sheet.problem(c.head, "name it in the header, or delete it", "column %d has values but no name", c.index+1)
	case slices.Contains(t.Names[:i], t.Names[i]) || slices.Contains(t.Names[i+1:], t.Names[i]):
		return nil, t.sheet.problem(c.head, "rename one of them", "two columns are named %s", quote(t.Names[i]))
	case t.totals != nil:
		return nil, t.totals
	case c.isDates:
		return nil, t.cellProblem(c.first, i, quote(c.first.text)+" is a date, as the rest of its column shows, and not a decimal",
			"add a column that counts the days or months; if these are numbers, add a 0 at the end of one")
	case c.bad != nil:
		what, fix := explain(*c.bad, c.badIsNote)
		return nil, t.cellProblem(*c.bad, i, what, fix)
	}
	return t.resolved(i)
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
