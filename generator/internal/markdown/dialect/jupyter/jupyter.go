// Package jupyter reads what Jupyter, Jupytext and Colab leave in Markdown.
package jupyter

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/html"
	"urok/generator/internal/markdown/tree"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		markdown.CommentBetween("<!-- #region", `<!-- #region[^\n]*remove[-_](?:cell|input)[^\n]*?-->`,
			`<!-- #endregion\s*-->`, "<!-- #endregion -->"),
		{Start: "<!--", Opens: markdown.Matches(solutionCell), Read: refuseSolutionCell},
		{Start: "+++", Opens: markdown.Matches(solutionCell), Read: refuseSolutionCell},
		// Colab saves these controls after each DataFrame. They work only there.
		{Start: `<div class="colab-df-buttons">`, Read: html.CutElement},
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

// solutionCell is how Jupytext, MyST and Otter open a solution in text.
var solutionCell = regexp.MustCompile(`^(?:(?:<!-- #region|\+\+\+)[^\n]*\bsolution\b|<!--\s*BEGIN SOLUTION)`)

func refuseSolutionCell(c *markdown.CommentScan, at int) markdown.Comment {
	if markdown.Withholds(c.Reading) {
		markdown.RefuseSolution(c.Reading, c.Origin.Offset(at), solutionCell.FindString(c.Origin.Text[at:]))
	}
	return markdown.Comment{}
}
