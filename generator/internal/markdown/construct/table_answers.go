package construct

import (
	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// refuseAnswerKey catches a table whose column or row is named «Ответ» and filled in, where solutions are withheld.
// The corner cell does not count: a survey's table starts with «Ответ», and one of decisions with «Решение».
func refuseAnswerKey(r *markdown.Reading, t *table) bool {
	if !markdown.WouldWithhold(r) || markdown.InCallout(t, "example") {
		return false
	}
	header := tree.Children(t.FirstChild())
	for _, row := range tree.Children(t)[1:] {
		for column, cell := range tree.Children(row) {
			if column == 0 || scan.LeftToFill(r.TextOf(cell).Text) {
				continue
			}
			for _, name := range []ast.Node{header[column], row.FirstChild()} {
				if title := r.TextOf(name); scan.IsSolutionTitle(title.Text) {
					r.Fail(title.Offset(0), "put the table in a quote that starts with [!SOLUTION], or give these cells another name",
						"the cells named %q seem to hold answers, which would be published", title.Text)
					return false
				}
			}
		}
	}
	return false
}
