package html

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
)

var (
	tableStart = regexp.MustCompile(`(?i)<table\b`)
	tableEdge  = regexp.MustCompile(`(?i)</?table\b`)
	rowStart   = regexp.MustCompile(`(?i)<tr\b[^>]*>`)
	cellStart  = regexp.MustCompile(`(?i)<t[dh]\b[^>]*>`)
)

// refuseTablesOfAnswers looks at the tables that start in a block. One may go on in later blocks.
func refuseTablesOfAnswers(r *markdown.Reading, block ast.Node) bool {
	if !isHTMLBlock(block) || block.Lines().Len() == 0 || !markdown.WouldWithhold(r) {
		return false
	}
	lines := block.Lines()
	start, stop := lines.At(0).Start, lines.At(lines.Len()-1).Stop
	for _, m := range tableStart.FindAllStringIndex(r.Origin.Text[start:stop], -1) {
		table := r.Origin.Text[start+m[1]:]
		if edge := tableEdge.FindStringIndex(table); edge != nil {
			table = table[:edge[0]]
		}
		construct.RefuseAnswerKey(r, block, cellsOf(table))
	}
	return false
}

// cellsOf gives the text of a table by rows, with a blank for each field.
func cellsOf(table string) (rows [][]string) {
	for _, row := range rowStart.Split(strings.ReplaceAll(table, "<<answer", "___"), -1)[1:] {
		cells := cellStart.Split(row, -1)[1:]
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(scan.TextOfHTML(cell))
		}
		rows = append(rows, cells)
	}
	return rows
}
