// Package latex reads the commands of LaTeX that authors leave in prose.
package latex

import (
	"regexp"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		markdown.CommentBetween(`\begin{comment}`, `\\begin\{comment\}`, `\\end\{comment\}`, `\end{comment}`),
	},
	Leftovers: []markdown.Leftover{
		{
			Starts: []string{`\newpage`, `\pagebreak`, `\clearpage`, `\vspace`, `\section`, `\subsection`,
				`\includegraphics`},
			Pattern:   regexp.MustCompile(`^\\[a-z]+\*?(?:$|[{\[])`),
			OpensLine: true,
			Name:      "this command of LaTeX",
			Fix:       "remove it, or write it in Markdown",
		},
	},
}
