package latex

import (
	"regexp"

	"urok/generator/internal/markdown"
)

// anyCondition may nest in another. \iff and \ifthenelse are none.
const anyCondition = `\\if(?:false|true|[a-eg-su-z][a-z]*)\b`

var conditionMark = regexp.MustCompile(anyCondition + `|\\(?:else|fi)\b`)

// ifFalse hides all up to its \fi. LaTeX would show what follows \else, so the author is told of that.
func ifFalse() markdown.CommentSyntax {
	syntax := markdown.CommentBetween(`\iffalse`, anyCondition, `\\fi\b`, `\fi`)
	read := syntax.Read
	syntax.Read = func(c *markdown.CommentScan, at int) markdown.Comment {
		comment := read(c, at)
		hidden, depth := c.Origin.Slice(at, comment.End), 0
		for _, m := range conditionMark.FindAllStringIndex(hidden.Text, -1) {
			switch mark := hidden.Text[m[0]:m[1]]; {
			case mark == `\fi`:
				depth--
			case mark != `\else`:
				depth++
			case depth == 1:
				c.Warn(hidden.Offset(m[0]), `to show it, put \fi here instead, and remove the \fi below`,
					`what follows \else is left out too`)
			}
		}
		return comment
	}
	return syntax
}
