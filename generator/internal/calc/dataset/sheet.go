package dataset

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetElement is a col, a row or a mergeCell of a sheet's XML.
type sheetElement struct {
	Hidden bool   `xml:"hidden,attr"`
	First  int    `xml:"min,attr"`
	Last   int    `xml:"max,attr"`
	Number int    `xml:"r,attr"`
	Merged string `xml:"ref,attr"`
	Cells  []struct {
		Name    string  `xml:"r,attr"`
		Type    string  `xml:"t,attr"`
		Formula *string `xml:"f"`
	} `xml:"c"`
}

// readMarkup adds what excelize leaves out as it streams a sheet: hidden rows and columns, formulas and merged cells.
// It also finds broken XML, which excelize takes for the end of the sheet.
func (g *grid) readMarkup(archive *zip.Reader, book *excelize.File, sheet string) error {
	part, err := openSheet(archive, book, sheet)
	if err != nil {
		return err
	}
	defer part.Close()
	notes := map[string]func(sheetElement){"col": g.noteColumns, "row": g.noteRow, "mergeCell": g.fillMerged}
	for decoder := xml.NewDecoder(part); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			g.rows = slices.DeleteFunc(g.rows, func(r row) bool { return r.extent() == 0 })
			return nil
		} else if err != nil {
			return err
		}
		start, _ := token.(xml.StartElement)
		if note := notes[start.Name.Local]; note != nil {
			var element sheetElement
			if err := decoder.DecodeElement(&element, &start); err != nil {
				return err
			}
			note(element)
		}
	}
}

// openSheet finds a sheet's part by the workbook's relationships.
func openSheet(archive *zip.Reader, book *excelize.File, sheet string) (fs.File, error) {
	var parts struct {
		Relationship []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		}
	}
	raw, err := fs.ReadFile(archive, "xl/_rels/workbook.xml.rels")
	if err := errors.Join(err, xml.Unmarshal(raw, &parts)); err != nil {
		return nil, err
	}
	id := book.WorkBook.Sheets.Sheet[slices.Index(book.GetSheetList(), sheet)].ID
	for _, part := range parts.Relationship {
		if part.ID == id {
			return archive.Open(path.Join("xl", strings.TrimPrefix(part.Target, "/xl/")))
		}
	}
	return nil, fs.ErrNotExist
}

func (g *grid) noteColumns(columns sheetElement) {
	if columns.Hidden {
		g.hidden = append(g.hidden, [2]int{columns.First - 1, columns.Last - 1})
	}
}

// summaryFormula captures the two columns of a range that a formula summarises.
var summaryFormula = regexp.MustCompile(
	`(?:SUM|SUBTOTAL|AVERAGE|MEDIAN|STDEV[.SP]*)\((?:\d+,)?\$?([A-Z]+)\$?\d+:\$?([A-Z]+)\$?\d+\)`)

func (g *grid) noteRow(element sheetElement) {
	i, found := g.find(element.Number)
	if !found {
		return
	}
	r := &g.rows[i]
	r.isHidden = element.Hidden
	for _, cell := range element.Cells {
		field, _, err := excelize.CellNameToCoordinates(cell.Name)
		if cell.Formula == nil || err != nil || field > len(r.cells) {
			continue
		}
		// A program may write a formula and leave its value to a spreadsheet. That is no missing value.
		if r.cells[field-1] == "" && cell.Type != "str" {
			r.cells[field-1] = "=" + *cell.Formula
		}
		column := strings.TrimRightFunc(cell.Name, isDigit)
		if found := summaryFormula.FindStringSubmatch(*cell.Formula); found != nil {
			r.isSummary = r.isSummary || found[1] == column && found[2] == column
		}
	}
}

// fillMerged gives the value of a merged cell to each row that it stands beside.
func (g *grid) fillMerged(element sheetElement) {
	first, last, _ := strings.Cut(element.Merged, ":")
	column, top, _ := excelize.CellNameToCoordinates(first)
	_, bottom, _ := excelize.CellNameToCoordinates(last)
	i, found := g.find(top)
	if !found || g.rows[i].at(column-1) == "" {
		return
	}
	for j := i + 1; j < len(g.rows) && g.rows[j].number <= bottom && g.merged < maxCells; j++ {
		r := &g.rows[j]
		lacking := max(column-len(r.cells), 0)
		r.cells, g.merged = append(r.cells, make([]string, lacking)...), g.merged+1+lacking
		r.cells[column-1] = g.rows[i].at(column - 1)
	}
}
