package construct

import (
	"regexp"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

// definitionComments are definitions that nothing is meant to use. CommonMark would show one that follows a line of
// text, or is not well formed.
func definitionComments() markdown.Extension {
	return markdown.Extension{Comments: []markdown.CommentSyntax{{
		Start: "[",
		Opens: func(content string, at int) bool {
			return scan.OpensLine(content, at) && commentLabel.MatchString(scan.Head(content[at:], 32))
		},
		Read: func(c *markdown.CommentScan, at int) markdown.Comment {
			length := len(commentDefinition.FindString(c.Origin.Text[at:]))
			return markdown.Comment{End: at + length}
		},
	}}}
}

var (
	commentLabel = regexp.MustCompile(`^\[(?:(?://|\^_\^|>_[<>])\]:|(?i:comment)\]:[ \t]*(?:#|<>))`)
	// commentDefinition runs to the end of its brackets or quotation marks, or else takes the indented lines below.
	commentDefinition = regexp.MustCompile(`^.*?\]:(?:[ \t#<>]*(?:\([^()]*\)|"[^"]*").*|.*(?:\n(?: {4}|\t).*)*)`)
)
