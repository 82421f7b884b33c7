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
		ifFalse(),
	},
	Inlines: []parser.InlineParser{markdown.Inline(`\`, readCommand)},
	Leftovers: []markdown.Leftover{{
		Starts: []string{`\section`, `\subsection`, `\includegraphics`, `\begin{itemize}`, `\begin{enumerate}`,
			`\begin{tabular}`, `\begin{theorem}`, `\begin{proof}`},
		Pattern:   regexp.MustCompile(`^\\[a-z]+\*?(?:$|[{\[])`),
		OpensLine: true,
		Name:      "this command of LaTeX",
		Fix:       "remove it, or write it in Markdown",
	}},
}
