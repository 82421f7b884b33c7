package dataset

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// workbook has a hidden sheet, a table at B3 under a title, and a second table.
func workbook(t *testing.T) []byte {
	t.Helper()
	book := excelize.NewFile()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	book.SetActiveSheet(must(book.NewSheet("Опыт")))
	must(book.NewSheet("成绩"))
	check(book.SetSheetVisible("Sheet1", false))
	day := time.Date(2024, time.September, 29, 0, 0, 0, 0, time.UTC)
	for cell, values := range map[string][]any{
		"B1": {"Весна, 2024"},
		"B3": {"name", "x", "share", "day", "typed", "odd"},
		"B4": {"а", 1.234, 0.125, day, "1,5", "1,234"},
		"B6": {"б", 1234.5678, 0.4, day.AddDate(0, 0, 2), 1.234, 0.5},
	} {
		check(book.SetSheetRow("Опыт", cell, &values))
	}
	check(book.SetCellStyle("Опыт", "C4", "C6", must(book.NewStyle(&excelize.Style{CustomNumFmt: new(`0.0" days"`)}))))
	check(book.SetCellStyle("Опыт", "D4", "D6", must(book.NewStyle(&excelize.Style{NumFmt: 9}))))
	check(book.SetCellStyle("Опыт", "E4", "E6", must(book.NewStyle(&excelize.Style{CustomNumFmt: new("dd.mm")}))))
	check(book.SetSheetCol("成绩", "A1", &[]any{"x", 70, 75}))
	return must(book.WriteToBuffer()).Bytes()
}

// rewritten changes the sheets of a workbook.
func rewritten(raw []byte, change func(xml []byte) []byte) []byte {
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, part := range must(zip.NewReader(bytes.NewReader(raw), int64(len(raw)))).File {
		content := must(io.ReadAll(must(part.Open())))
		if strings.HasPrefix(part.Name, "xl/worksheets/sheet") {
			content = change(content)
		}
		must(must(writer.Create(part.Name)).Write(content))
	}
	must(0, writer.Close())
	return out.Bytes()
}

func TestWorkbooks(t *testing.T) {
	raw := workbook(t)
	var huge bytes.Buffer
	writer := zip.NewWriter(&huge)
	must(writer.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", UncompressedSize64: 1 << 40}))
	must(0, writer.Close())
	cut := rewritten(raw, func(xml []byte) []byte {
		start, _, _ := bytes.Cut(xml, []byte(`<row r="6"`))
		return start
	})

	for _, c := range []struct {
		name         string
		raw          []byte
		options      Options
		column, want string
	}{
		{"a.xlsx", raw, Options{}, "x", "[1.234 1234.5678]"},
		{"a.xlsx", raw, Options{Decimal: Comma}, "x", "[1.234 1234.5678]"},
		{"a.xlsx", raw, Options{Skip: []int{4}}, "x", "[1234.5678]"},
		{"a.xlsx", raw, Options{}, "share", "[0.125 0.4]"},
		{"a.xlsx", raw, Options{}, "typed", "[1.5 1.234]"},
		{"a.xlsx", raw, Options{}, "odd", "could be 1.234 or 1234"},
		{"a.xlsx", raw, Options{}, "day", `Опыт!E4: row 4, column "day": "2024-09-29" is a date`},
		{"a.xlsx", raw, Options{Sheet: "成绩"}, "x", "[70 75]"},
		{"a.csv", raw, Options{Sheet: "3"}, "x", "[70 75]"},
		{"a.xlsx", raw, Options{Sheet: "0"}, "x", `its sheets are ["Sheet1" "Опыт" "成绩"]`},
		{"a.xlsx", raw[:len(raw)/2], Options{}, "x", "is damaged"},
		{"a.xlsx", cut, Options{}, "x", "is damaged"},
		{"a.xlsx", huge.Bytes(), Options{}, "x", "unpacks to more than 100 MB"},
		{"a.xlsx", []byte(compoundFileMagic), Options{}, "x", "an .xls workbook, or one with a password"},
		{"a.ODS", raw, Options{}, "x", "this is an .ods workbook"},
	} {
		table, problem := NewFile(c.name, c.raw).Table(c.options)
		var numbers []float64
		if problem == nil {
			i, _ := table.Find(c.column)
			numbers, problem = table.Column(i)
		}
		if got := fmt.Sprint(numbers, problem); !strings.Contains(got, c.want) {
			t.Errorf("%s of %s with %+v: got %s, want %s", c.column, c.name, c.options, got, c.want)
		}
	}
}

// sheetOf is a workbook of one sheet with these rows, in which a text that starts with = is a formula with no value.
func sheetOf(rows [][]any, change func(*excelize.File) error) *File {
	book := excelize.NewFile()
	for i, values := range rows {
		for j, value := range values {
			cell := must(excelize.CoordinatesToCellName(j+1, i+1))
			if text, _ := value.(string); strings.HasPrefix(text, "=") {
				must(0, book.SetCellFormula("Sheet1", cell, text[1:]))
			} else if value != nil {
				must(0, book.SetCellValue("Sheet1", cell, value))
			}
		}
	}
	if change != nil {
		must(0, change(book))
	}
	return NewFile("a.xlsx", must(book.WriteToBuffer()).Bytes())
}

func merging(cells ...string) func(*excelize.File) error {
	return func(book *excelize.File) (err error) {
		for corners := range slices.Chunk(cells, 2) {
			err = errors.Join(err, book.MergeCell("Sheet1", corners[0], corners[1]))
		}
		return err
	}
}

func TestWhatOnlyAWorkbookHolds(t *testing.T) {
	for want, file := range map[string]*File{
		"[10 10 20]": sheetOf([][]any{{"a", "x"}, {1, 10}, {2}, {3, 20}}, merging("B2", "B3")),
		"[2 5]": sheetOf([][]any{{"name", "Баллы"}, {nil, "x", "y"}, {"а", 2, 1}, {"б", 5, 3}},
			merging("A1", "A2", "B1", "C1")),
		"[160 171]":                   sheetOf([][]any{{"name", "x"}, {nil, "см"}, {"а", 160}, {"б", 171}}, merging("A1", "A2")),
		"is a spreadsheet's error":    sheetOf([][]any{{"name", "x"}, {"а", "#DIV/0!"}, {"б", 1}}, nil),
		"row 4 looks like a row of":   sheetOf([][]any{{"a", "x"}, {1, 5}, {2, 7}, {3, "=AVERAGE(B2:B3)"}}, nil),
		`the sheet "Sheet1" is empty`: sheetOf(nil, nil),
	} {
		table, problem := file.Table(Options{})
		var numbers []float64
		if problem == nil {
			numbers, problem = table.Column(1)
		}
		if got := fmt.Sprint(numbers, problem); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFormulaWithoutItsValueIsNotMissing(t *testing.T) {
	file := sheetOf([][]any{{"a", "x"}, {1, 2}, {2, "=A3*2"}}, nil)
	file.raw = rewritten(file.raw, func(xml []byte) []byte { return bytes.ReplaceAll(xml, []byte(` t="str"`), nil) })
	table, _ := file.Table(Options{})
	table, _ = table.DropMissing(func(t *Table) { t.Column(1) })
	if _, problem := table.Column(1); problem == nil || !strings.Contains(problem.Message, "is a formula whose value") {
		t.Errorf("got %v", problem)
	}
}

func TestHiddenCellsAreKnown(t *testing.T) {
	file := sheetOf([][]any{{"a", "x", "y"}, {1, 5, 2}, {2, 7, 1}, {4, 1, 9}}, func(book *excelize.File) error {
		return errors.Join(book.SetRowVisible("Sheet1", 3, false), book.SetColVisible("Sheet1", "B", false))
	})
	table, _ := file.Table(Options{})
	kept, _ := file.Table(Options{Keep: []int{3}})
	if table.IsHidden(0) || !table.IsHidden(1) || table.IsHidden(2) {
		t.Error("only x is hidden")
	}
	if table.Rows != 3 || table.CheckShown(1) != nil || table.CheckShown(2) == nil || kept.CheckShown(3) != nil {
		t.Error("the second row is data, and is printed only on request")
	}
}
