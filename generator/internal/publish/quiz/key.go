package quiz

import (
	"bytes"
	"encoding/csv"
	"errors"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"urok/generator/internal/figure/directive"
)

var keyHeader = []string{"variant", "exercise", "answer", "value", "tolerance"}

// application marks a workbook as urok's. A spreadsheet that saves it puts its own name there.
const application = "urok"

// keyRows has a row for each answer of each variant. Answers count from 1 within their exercise.
func (s *Sheet) keyRows() (rows [][]string) {
	for i, v := range s.variants {
		add := func(exercise string, answers []answer) {
			for k, a := range answers {
				rows = append(rows, []string{
					strconv.Itoa(i + 1), directive.Inert(exercise), strconv.Itoa(k + 1), a.value, a.tolerance,
				})
			}
		}
		for _, e := range v.exercises {
			add(e.number, e.answers)
		}
		add("", v.loose)
	}
	return rows
}

// HasAnswers reports whether the key has any row.
func (s *Sheet) HasAnswers() bool { return len(s.keyRows()) > 0 }

// KeyCSV is the key as CSV.
func (s *Sheet) KeyCSV() []byte {
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(append([][]string{keyHeader}, s.keyRows()...)) // it writes to memory
	return out.Bytes()
}

// KeyWorkbook is the key as an .xlsx file, in which numbers are numbers. An exercise's is text, or 2.10 would be 2.1.
func (s *Sheet) KeyWorkbook() ([]byte, error) {
	const exerciseColumn = 1
	book := excelize.NewFile()
	defer book.Close()
	sheet := book.GetSheetName(0)
	err := errors.Join(book.SetAppProps(&excelize.AppProperties{Application: application}),
		book.SetPanes(sheet, &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}))
	for i, row := range append([][]string{keyHeader}, s.keyRows()...) {
		for column, text := range row {
			cell, _ := excelize.CoordinatesToCellName(column+1, i+1) // a key is far smaller than a sheet
			if number, notNumber := strconv.ParseFloat(text, 64); notNumber == nil && column != exerciseColumn {
				err = errors.Join(err, book.SetCellFloat(sheet, cell, number, -1, 64))
			} else {
				err = errors.Join(err, book.SetCellStr(sheet, cell, text))
			}
		}
	}
	var out bytes.Buffer
	err = errors.Join(err, book.Write(&out))
	return out.Bytes(), err
}

// IsKey reports whether a file is a key as urok wrote it, and so holds nobody's work.
func IsKey(file []byte) bool {
	book, err := excelize.OpenReader(bytes.NewReader(file))
	if err != nil {
		return bytes.HasPrefix(file, []byte(strings.Join(keyHeader, ",")+"\n"))
	}
	defer book.Close()
	properties, err := book.GetAppProps()
	return err == nil && properties.Application == application
}
