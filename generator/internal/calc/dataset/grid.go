package dataset

import (
	"fmt"
	"slices"

	"urok/generator/internal/base/diag"
)

// grid is the cells of a CSV file or of a workbook's sheet.
type grid struct {
	path      string
	rows      []row    // those that are not empty
	separator rune     // 0 for a workbook
	hidden    [][2]int // the first and the last field of each run of a workbook's hidden columns
	merged    int      // the cells that merging has added or filled
	// locate makes an error at a cell.
	locate func(r row, field int, message string) diag.Problem
}

func (g *grid) isWorkbook() bool { return g.separator == 0 }

// find is the index of the row of a number.
func (g *grid) find(number int) (int, bool) {
	return slices.BinarySearchFunc(g.rows, number, func(r row, n int) int { return r.number - n })
}

func (g *grid) problem(r row, field int, fix, format string, args ...any) *diag.Problem {
	return new(g.locate(r, field, fmt.Sprintf(format, args...)).WithFix(fix))
}

type row struct {
	number int      // from 1, as a spreadsheet shows it
	offset int      // in the text of a CSV file
	cells  []string // without their padding

	isHidden  bool // in a workbook
	isSummary bool // in a workbook, a formula of it summarises its own column
}

// at is "" past the end of the row.
func (r row) at(field int) string {
	if field < len(r.cells) {
		return r.cells[field]
	}
	return ""
}

// extent is the number of cells up to the last that is not empty.
func (r row) extent() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

func (r row) filled() int { return r.count(isFilled) }

func isFilled(text string) bool { return text != "" }

func (r row) count(match func(string) bool) int {
	n := 0
	for _, text := range r.cells {
		if match(text) {
			n++
		}
	}
	return n
}
