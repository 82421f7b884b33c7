package dataset

import (
	"encoding/csv"
	"io"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
)

// maxRowBytes bounds the memory that encoding/csv takes for one row.
const maxRowBytes = 1 << 20

// sheet is the text of a data file, with its separator.
type sheet struct {
	source    *diag.Source
	text      string // the source, prepared for encoding/csv with every offset kept
	separator rune
}

// cell is a field without its padding.
type cell struct {
	text         string
	line, column int // from 1; the column is in bytes
}

type record []cell

// at is an empty cell past the end of the row.
func (r record) at(i int) cell {
	if i < len(r) {
		return r[i]
	}
	return cell{line: r[0].line, column: 1}
}

// filled counts the cells that are not empty.
func (r record) filled() int {
	return r.count(func(text string) bool { return text != "" })
}

func (r record) count(match func(string) bool) int {
	n := 0
	for _, c := range r {
		if match(c.text) {
			n++
		}
	}
	return n
}

var paddedQuote = regexp.MustCompile(`("[^"\n]*)"( +)([,;\t\n]|$)`)

// unpad moves the padding after a closing quote inside it, where encoding/csv accepts it.
func unpad(text string) string {
	if !strings.Contains(text, `" `) {
		return text
	}
	return paddedQuote.ReplaceAllString(text, `$1$2"$3`)
}

func (f *sheet) reader(from io.Reader) *csv.Reader {
	reader := csv.NewReader(from)
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = f.separator, -1, true
	reader.TrimLeadingSpace = f.separator != '\t' // it would swallow the tab of an empty cell
	return reader
}

// each calls visit with every row that is not empty, until it returns false. The record is reused.
func (f *sheet) each(visit func(record) bool) *diag.Problem {
	input := &io.LimitedReader{R: strings.NewReader(f.text)}
	reader := f.reader(input)
	reader.LazyQuotes = true // for ООО "Ромашка" in a title, and 5" in a label
	var row record
	for {
		input.N = maxRowBytes
		start := int(reader.InputOffset())
		fields, err := reader.Read()
		if input.N == 0 {
			return new(f.source.Errorf(start, "this row is longer than %d MB", maxRowBytes>>20).WithFix("look for a quote that is not closed"))
		}
		if err != nil { // with lazy quotes, only the end of the text
			return nil
		}
		row = row[:0]
		for i, field := range fields {
			line, column := reader.FieldPos(i)
			row = append(row, cell{strings.TrimFunc(field, isBlank), line, column})
		}
		// A lazy quote that is never closed would swallow the rows below in silence.
		if i := slices.IndexFunc(fields, func(field string) bool { return strings.Contains(field, "\n") }); i >= 0 {
			if _, err := f.reader(strings.NewReader(f.text[start:reader.InputOffset()])).Read(); err != nil {
				return f.problem(row[i], `close it, or remove it`, "row %d: the quote that opens this cell is not closed", row[i].line)
			}
		}
		if row.filled() > 0 && !visit(row) {
			return nil
		}
	}
}

func (f *sheet) problem(at cell, fix, format string, args ...any) *diag.Problem {
	offset := 0
	for range at.line - 1 {
		offset += strings.IndexByte(f.text[offset:], '\n') + 1
	}
	return new(f.source.Errorf(offset+at.column-1, format, args...).WithFix(fix))
}
