// Package critic reads CriticMarkup.
package critic

import (
	"regexp"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		markdown.CommentBetween("{>>", `\{>>`, `<<\}`, "<<}"),
	},
	Leftovers: []markdown.Leftover{{
		Starts:  []string{"{++", "{--", "{~~"},
		Pattern: regexp.MustCompile(`^\{(?:\+\+.+\+\+|--.+--|~~.+~~)\}`),
		Name:    "this change in CriticMarkup",
		Fix:     "accept or reject it",
	}},
}
