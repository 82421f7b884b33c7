// Package hugo reads the comments of Hugo, whose shortcodes Quarto shares.
package hugo

import (
	"regexp"

	"urok/generator/internal/markdown"
)

// Extension adds the dialect to a parser.
var Extension = markdown.Extension{
	Comments: []markdown.CommentSyntax{
		markdown.CommentBetween("{{", `\{\{[<%]\s*comment\s*[>%]\}\}`, `\{\{[<%]\s*/\s*comment\s*[>%]\}\}`,
			"{{< /comment >}}"),
		markdown.CommentBetween("{{", `\{\{(?:- )?/\*`, `\*/(?: -)?\}\}`, "*/}}"),
	},
	Leftovers: []markdown.Leftover{{
		Starts:  []string{"{{"},
		Pattern: regexp.MustCompile(`^\{\{[<%] *[/a-z]`),
		Name:    "this shortcode",
		Fix:     "write what it stands for",
	}},
}
