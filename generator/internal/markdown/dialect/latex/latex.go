// Package latex reads the commands of LaTeX that authors leave in prose.
package latex

import (
	"regexp"

	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		markdown.CommentBetween(`\begin{comment}`, `\\begin\{comment\}`, `\\end\{comment\}`, `\end{comment}`),
	},
	Inlines: []parser.InlineParser{commandParser{}},
	Leftovers: []markdown.Leftover{{
		Starts:    []string{`\section`, `\subsection`, `\includegraphics`},
		Pattern:   regexp.MustCompile(`^\\[a-z]+\*?(?:$|[{\[])`),
		OpensLine: true,
		Name:      "this command of LaTeX",
		Fix:       "remove it, or write it in Markdown",
	}},
}
