// Package myst reads MyST, the Markdown of Jupyter Book and Sphinx.
package myst

import (
	"regexp"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		{Start: "%", Opens: opensComment, Read: readComment},
		{Start: "+++", Opens: markdown.Matches(removedCell), Read: readRemovedCell},
	},
	Box:     directiveBox,
	Gather:  gatherGates,
	Collect: []markdown.Handler{markdown.On(collectCell)},
	Leftovers: []markdown.Leftover{
		{
			Starts:  []string{"{eq}", "{ref}", "{numref}", "{math}"},
			Pattern: regexp.MustCompile(`^\{\w+\}$`),
			Name:    "this role of MyST",
			Fix:     `write a reference as \eqref{label} or [](#id), and a formula between dollars`,
		},
	},
}
