package markdown

import (
	"regexp"
	"strings"
)

// colabButtons opens the controls that Colab saves after each DataFrame. They work only there, and are cut as a comment is.
const colabButtons = `<div class="colab-df-buttons">`

var divTag = regexp.MustCompile(`</?div\b[^<>]*>`)

// colabButtonsEnd returns the end of the element that opens at an offset, or 0 if it is not closed before the next.
func colabButtonsEnd(content string, at int) int {
	for depth := 0; ; {
		m := divTag.FindStringIndex(content[at:])
		if m == nil {
			return 0
		}
		switch tag := content[at+m[0] : at+m[1]]; {
		case tag == colabButtons && depth > 0:
			return 0
		case strings.HasPrefix(tag, "</"):
			depth--
		default:
			depth++
		}
		if at += m[1]; depth == 0 {
			return at
		}
	}
}
