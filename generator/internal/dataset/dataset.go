// Package dataset reads columns of numbers from CSV files, as Russian and Chinese spreadsheets save them.
//
// The separator, the header's row and the decimal mark are found from the file. Whatever could be read
// two ways is a problem at its cell. A column's problems wait until it is asked for, so text columns do no harm.
package dataset

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/diag"
)

// The limits of a data file.
const (
	MaxBytes   = 20 << 20
	MaxColumns = 200
)

// Table is a data file with at least one row. It is safe for concurrent use.
type Table struct {
	// Names are the header's cells. A column that has values but no name has "", and an empty one is left out.
	Names []string

	file    *file
	columns []*column
	habits  habits // of all columns together
	last    record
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
	f := newFile(source)
	header, problem := f.header()
	if problem != nil {
		return nil, problem
	}
	t := &Table{file: f}
	if problem := t.readRows(header); problem != nil {
		return nil, problem
	}
	return t, nil
}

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

// Column is the numbers under Names[i], or the first reason why they cannot be read.
func (t *Table) Column(i int) ([]float64, *diag.Problem) {
	c := t.columns[i]
	switch {
	case t.Names[i] == "":
		return nil, t.file.problem(c.head, "name it in the header, or delete it", "column %d has values but no name", c.index+1)
	case slices.Contains(t.Names[:i], t.Names[i]) || slices.Contains(t.Names[i+1:], t.Names[i]):
		return nil, t.file.problem(c.head, "rename one of them", "two columns are named %s", quote(t.Names[i]))
	case c.bad != nil:
		what, fix := explain(*c.bad, c.badIsNote)
		return nil, t.file.problem(*c.bad, fix, "row %d, column %s: %s", c.bad.line, quote(t.Names[i]), what)
	}
	values, doubt := c.resolve(t.habits, t.file.separator)
	if doubt != nil {
		what, fix := explainDoubt(doubt.text)
		return nil, t.file.problem(*doubt, fix, "row %d, column %s: %s", doubt.line, quote(t.Names[i]), what)
	}
	if t.hasBlankLabel() && endsWithSum(values) {
		return nil, t.totalsProblem(t.last[c.index])
	}
	return values, nil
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
