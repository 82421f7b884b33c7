// Package jekyll reads the comments of Liquid, Jinja and kramdown.
package jekyll

import (
	"regexp"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		markdown.CommentBetween("{%", `\{%-?\s*comment\b[^%]*%\}`, `\{%-?\s*endcomment\s*-?%\}`, "{% endcomment %}"),
		markdown.CommentBetween("{%", `\{%-?\s*#`, `%\}`, "%}"),
		markdown.CommentBetween("{::", `\{::comment\s*\}`, `\{:/(?:comment)?\}`, "{:/comment}"),
		markdown.CommentBetween("{#", `\{#-?\s`, `#\}`, "#}"),
	},
	Leftovers: []markdown.Leftover{{
		Starts:  []string{"{{", "{%"},
		Pattern: regexp.MustCompile(`^(?:\{%-? *[a-z]+\b.*%\}|\{\{ *(?:site|page)\.)`),
		Name:    "this template tag",
		Fix:     "write what it stands for",
	}},
}
