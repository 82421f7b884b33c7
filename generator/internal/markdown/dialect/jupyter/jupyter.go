// Package jupyter reads what Jupyter, Jupytext and Colab leave in Markdown.
package jupyter

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		markdown.CommentBetween("<!-- #region", `<!-- #region[^\n]*remove[-_](?:cell|input)[^\n]*?-->`,
			`<!-- #endregion\s*-->`, "<!-- #endregion -->"),
		{Start: colabButtons, Read: readColabButtons},
	},
	Collect: []markdown.Handler{markdown.On(applyInfoTags)},
}

// applyInfoTags reads Jupytext's ```python tags=["remove-cell"].
func applyInfoTags(r *markdown.Reading, n *ast.FencedCodeBlock) bool {
	var cell Cell
	_, list, _ := strings.Cut(markdown.FenceInfo(r, n).Text, "tags")
	cell.Tags(list)
	return tree.FirstVisit(n, "urok-tags") && cell.Apply(r, n)
}
