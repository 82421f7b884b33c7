package site

import (
	"strings"

	"urok/generator/internal/diag"
)

const (
	// KaTeX cuts an inline formula after each operator into boxes, which do not break inside.
	formulaBox = `<span class="katex-base">`
	// phoneColumns is about how many characters of a formula fit a line on a phone.
	phoneColumns = 24
)

// inlineFormula lets a line break only between a formula's boxes, never between it and its punctuation.
// A formula with a box too wide for a phone scrolls by itself.
func inlineFormula(typeset string) string {
	boxes := strings.Split(typeset, formulaBox)
	if len(boxes) > 2 {
		typeset = boxes[0] + formulaBox + strings.Join(boxes[1:], "<wbr>"+formulaBox)
	}
	for _, box := range boxes[1:] {
		if visibleWidth(box) > phoneColumns {
			return `<span class="wide-formula">` + typeset + "</span>"
		}
	}
	return typeset
}

// visibleWidth is an upper bound, as it lays fractions and scripts out in one line.
func visibleWidth(markup string) int {
	columns := 0
	for markup != "" {
		var content string
		content, markup, _ = strings.Cut(markup, "<")
		columns += diag.Width(content)
		_, markup, _ = strings.Cut(markup, ">")
	}
	return columns
}
