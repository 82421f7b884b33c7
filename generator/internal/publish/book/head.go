package book

import (
	"strings"

	"urok/generator/internal/base/diag"
)

// A running head is one line, which the course's title and a chapter's share. These are widths in Latin letters.
const headWidth, courseHeadWidth = 88, 44

// CourseHead is the course's title, as the running head has it.
func (d bookData) CourseHead() string { return abridge(d.Course, courseHeadWidth) }

// ChapterHead is what the running head has room for of a chapter's title.
func (d bookData) ChapterHead(title string) string {
	return abridge(title, headWidth-diag.Width(d.CourseHead()))
}

// abridge cuts text to a width, between words if there is a space near the end.
func abridge(text string, width int) string {
	if diag.Width(text) <= width {
		return text
	}
	for at := range text {
		if diag.Width(text[:at]) >= width-1 {
			text = text[:at]
			break
		}
	}
	if space := strings.LastIndexByte(text, ' '); space > len(text)*2/3 {
		text = text[:space]
	}
	return strings.TrimRight(text, " ,:;·—，：；、") + "…"
}
