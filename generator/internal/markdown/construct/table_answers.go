package construct

import (
	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func refuseTableOfAnswers(r *markdown.Reading, t *table) bool {
	if !markdown.WouldWithhold(r) {
		return false
	}
	var rows [][]string
	for _, row := range tree.Children(t) {
		var cells []string
		for _, cell := range tree.Children(row) {
			cells = append(cells, r.TextOf(cell).Text)
		}
		rows = append(rows, cells)
	}
	RefuseAnswerKey(r, t, rows)
	return false
}

// RefuseAnswerKey reports a table, given as the text of its cells, that holds the answers which a lesson withholds.
func RefuseAnswerKey(r *markdown.Reading, block ast.Node, rows [][]string) {
	if name := scan.AnswerKeyName(rows); name != "" && !markdown.InCallout(block, "example") {
		r.Fail(r.OffsetOf(block), "put the table in a quote that starts with [!SOLUTION], or give these cells another name",
			"the cells named %q seem to hold answers, which would be published", name)
	}
}
