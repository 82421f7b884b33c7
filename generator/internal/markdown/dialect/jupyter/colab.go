package jupyter

import (
	"regexp"
	"strings"

	"urok/generator/internal/markdown"
)

// colabButtons opens the controls that Colab saves after each DataFrame. They work only there, and are cut as a comment
// is.
const colabButtons = `<div class="colab-df-buttons">`

var divTag = regexp.MustCompile(`</?div\b[^<>]*>`)

// readColabButtons takes the element that opens at an offset, unless it is not closed before the next.
func readColabButtons(c *markdown.CommentScan, at int) markdown.Comment {
	content := c.Origin.Text
	for depth := 0; ; {
		m := divTag.FindStringIndex(content[at:])
		if m == nil {
			return markdown.Comment{}
		}
		switch tag := content[at+m[0] : at+m[1]]; {
		case tag == colabButtons && depth > 0:
			return markdown.Comment{}
		case strings.HasPrefix(tag, "</"):
			depth--
		default:
			depth++
		}
		at += m[1]
		if depth == 0 {
			return markdown.Comment{End: at}
		}
	}
}
