package lex

import (
	"iter"
	"regexp"
	"strings"
)

// TextWithPercent matches \text{50%} and the like, where MathJax shows a percent sign.
var TextWithPercent = regexp.MustCompile(`\\(?:text[a-z]{0,6}|[mh]box) *\{[^{}\n]*%[^{}\n]*\}`)

// Comments yields the start and end of each comment, from its percent sign to the end of its line.
func Comments(src string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		if !strings.Contains(src, "%") {
			return
		}
		texts := TextWithPercent.FindAllStringIndex(src, -1)
		for at := 0; at < len(src); {
			for len(texts) > 0 && texts[0][0] < at {
				texts = texts[1:]
			}
			switch {
			case len(texts) > 0 && texts[0][0] == at:
				at = texts[0][1]
			case src[at] == '%':
				comment, _, _ := strings.Cut(src[at:], "\n")
				if !yield(at, at+len(comment)) {
					return
				}
				at += len(comment)
			default:
				at = tokenEnd(src, at)
			}
		}
	}
}
