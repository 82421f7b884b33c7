// Package myst reads MyST, the Markdown of Jupyter Book and Sphinx.
package myst

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		{Start: "%", Opens: opensComment, Read: readComment},
		{Start: "+++", Opens: markdown.Matches(removedCell), Read: readRemovedCell},
	},
	Blocks:  []parser.BlockParser{markdown.Leaf("(+", readTarget)},
	Inlines: []parser.InlineParser{markdown.Inline("{", readRole), markdown.Inline("(", readEquationName)},
	Box:     directiveBox,
	Gather: func(r *markdown.Reading, parent ast.Node) {
		gatherGates(r, parent)
		gatherTargets(r, parent)
	},
	Collect: []markdown.Handler{markdown.On(collectLiteral)},
	Text:    warnOfRole,
}
