// Package jupyter reads what Jupyter, Jupytext and Colab leave in Markdown.
package jupyter

import (
	"regexp"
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

var cellTag = regexp.MustCompile(`\b(?:(?:remove|hide)[-_](?:cell|input)|solution)\b`)

// applyInfoTags reads Jupytext's ```python tags=["remove-cell"].
func applyInfoTags(r *markdown.Reading, n *ast.FencedCodeBlock) bool {
	return tree.FirstVisit(n, "urok-tags") && ApplyTags(r, n, markdown.FenceInfo(r, n).Text)
}

// ApplyTags hides, withholds or folds a cell of code as the tags among its options ask, and then collects it.
// It reports false, and does nothing, if they ask for none of that.
func ApplyTags(r *markdown.Reading, n *ast.FencedCodeBlock, options string) bool {
	_, list, _ := strings.Cut(options, "tags")
	switch tags := strings.Join(cellTag.FindAllString(list, -1), " "); {
	case strings.Contains(tags, "remove"):
		r.Collect(tree.Wrap(&markdown.Hidden{}, n, n))
	case strings.Contains(tags, markdown.KindSolution) && markdown.WouldWithhold(r):
		r.Collect(tree.Wrap(&markdown.Solution{}, n, n))
	case strings.Contains(tags, "hide"):
		c := &markdown.Callout{Class: markdown.KindPart, Fold: markdown.Folded, Unlabelled: true}
		r.Collect(tree.Wrap(markdown.NewCalloutBox(r, c, markdown.Span{}), n, n))
	default:
		return false
	}
	return true
}
