package dataset

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"urok/generator/internal/base/diag"
)

// The limits of a workbook. Empty cells count up to the last filled one of each row.
const (
	maxUnpackedBytes = 100 << 20
	maxCells         = 5_000_000
)

// readWorkbook reads the values that a sheet stores, and not their rounded look. It computes no formula.
func readWorkbook(path string, raw []byte, sheet string) (g *grid, problem *diag.Problem) {
	damaged := func(cause any) *diag.Problem {
		const message = "the file is not an .xlsx workbook, or is damaged: %v"
		return fileProblem(path, "save it as .xlsx again", message, cause)
	}
	defer func() {
		if cause := recover(); cause != nil { // excelize trusts the parts of a workbook to agree
			g, problem = nil, damaged(cause)
		}
	}()
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return nil, damaged(err)
	}
	if unpackedBytes(archive) > maxUnpackedBytes {
		return nil, fileProblem(path, "copy the table to a workbook of its own, or save it as CSV",
			"the workbook unpacks to more than %d MB", maxUnpackedBytes>>20)
	}
	book, err := excelize.OpenReader(bytes.NewReader(raw), excelize.Options{
		UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes, ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return nil, damaged(err)
	}
	defer book.Close()
	if book.SheetCount == 0 {
		return nil, damaged("it has no sheets")
	}
	name, ok := findSheet(book, sheet)
	sheets := fmt.Sprintf("its sheets are %q", book.GetSheetList())
	if !ok {
		return nil, fileProblem(path, sheets, "the workbook has no sheet %s", quote(sheet))
	}
	keepOnlyDateFormats(book)
	rows, err := readSheet(book, name)
	if errors.Is(err, errTooManyCells) {
		return nil, fileProblem(path, "delete what stands far to the right of the table", "%v", err)
	}
	g = &grid{path: path, rows: rows, locate: func(r row, field int, message string) diag.Problem {
		cell, _ := excelize.CoordinatesToCellName(field+1, r.number) // they come from the sheet
		return diag.FileError(path, "%s!%s: %s", name, cell, message)
	}}
	switch err := errors.Join(err, g.readMarkup(archive, book, name)); {
	case err != nil:
		return nil, damaged(err)
	case len(g.rows) == 0:
		return nil, fileProblem(path, "name another with sheet=; "+sheets, "the sheet %s is empty", quote(name))
	}
	return g, nil
}

// unpackedBytes adds up the sizes that the archive declares. Package zip refuses a part that outgrows its own.
func unpackedBytes(archive *zip.Reader) (total float64) {
	for _, part := range archive.File {
		total += float64(part.UncompressedSize64)
	}
	return total
}

func findSheet(book *excelize.File, wanted string) (name string, ok bool) {
	names := book.GetSheetList()
	i := slices.IndexFunc(names, func(name string) bool {
		if wanted == "" {
			visible, _ := book.GetSheetVisible(name)
			return visible
		}
		return strings.EqualFold(tidy(name), tidy(wanted))
	})
	if number, err := strconv.Atoi(wanted); i < 0 && err == nil && number <= len(names) {
		i = number - 1
	}
	if i < 0 {
		return "", false
	}
	return names[i], true
}

// formatLiterals are the parts of a number format that hold no code for a date: text, colours and locales.
var formatLiterals = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^]]{3,}]|general`)

// keepOnlyDateFormats makes excelize give numbers as they are stored. A date is a number too, which only its format
// tells from a measurement, so dates are given as 2024-09-29.
func keepOnlyDateFormats(book *excelize.File) {
	const none, date, time, dateAndTime, duration = -1, 14, 21, 22, 46 // of the built-in formats
	if book.Styles.CellXfs == nil {
		return
	}
	custom := map[int]string{}
	if book.Styles.NumFmts != nil {
		for _, format := range book.Styles.NumFmts.NumFmt {
			custom[format.NumFmtID] = formatLiterals.ReplaceAllString(strings.ToLower(format.FormatCode), "")
		}
		book.Styles.NumFmts = nil
	}
	for _, style := range book.Styles.CellXfs.Xf {
		id := style.NumFmtID
		if id == nil {
			continue
		}
		code, isCustom := custom[*id]
		if !isCustom {
			code = builtInDateCode(*id)
		}
		switch hasDay, hasTime := strings.ContainsAny(code, "yd"), strings.ContainsAny(code, "hs"); {
		case strings.Contains(code, "[h"), *id == duration: // it may pass 24 hours
			*id = duration
		case hasDay && hasTime:
			*id = dateAndTime
		case hasTime:
			*id = time
		case hasDay, strings.Contains(code, "m"):
			*id = date
		default:
			*id = none
		}
	}
}

// builtInDateCode says whether a built-in format has a day, an hour or both. Those from 27 to 36 and from 50 to 58
// are Chinese.
func builtInDateCode(id int) string {
	switch {
	case id == 22:
		return "dh"
	case 18 <= id && id <= 21, 32 <= id && id <= 35, 45 <= id && id <= 47, id == 55, id == 56:
		return "h"
	case 14 <= id && id <= 17, 27 <= id && id <= 36, 50 <= id && id <= 58:
		return "d"
	}
	return ""
}

var errTooManyCells = fmt.Errorf("the sheet has more than %d cells", maxCells)

func readSheet(book *excelize.File, name string) (rows []row, err error) {
	reader, err := book.Rows(name)
	if err != nil {
		return nil, err
	}
	total := 0
	for number := 1; reader.Next(); number++ {
		cells, err := reader.Columns()
		if err != nil {
			return nil, err
		}
		if total += len(cells); total > maxCells {
			return nil, errTooManyCells
		}
		for i, text := range cells {
			cells[i] = strings.TrimFunc(text, isBlank)
		}
		if len(cells) > 0 {
			rows = append(rows, row{number: number, cells: cells})
		}
	}
	return rows, reader.Close()
}
