package render

import (
	"strings"

	"urok/generator/internal/base/diag"
)

const (
	// KaTeX cuts an inline formula after each operator into boxes, which do not break inside.
	formulaBox = `<span class="katex-base">`
	// lineBreak is a place where a line may end. Firefox heeds a <wbr> only if the element around it may wrap.
	lineBreak = `<span class="break"><wbr></span>`
	// phoneColumns is about how many characters of a formula fit a line on a phone.
	phoneColumns = 24
	// A formula no wider than shortColumns is never broken.
	shortColumns = 10
)

// inlineFormula marks where a line may break: between a formula's boxes, but not inside brackets that fit a line.
// A formula with a box too wide for a phone scrolls by itself.
func inlineFormula(typeset string) string {
	boxes := strings.Split(typeset, formulaBox)
	var out strings.Builder
	out.Grow(len(typeset) + len(boxes)*len(lineBreak))
	out.WriteString(boxes[0])
	widths, total := make([]int, len(boxes)-1), 0
	for i, box := range boxes[1:] {
		widths[i] = visibleWidth(box)
		total += widths[i]
	}
	brackets, unbroken, wide := 0, 0, false
	for i, box := range boxes[1:] {
		width := widths[i]
		if i > 0 && total > shortColumns && (brackets <= 0 || unbroken+width > phoneColumns) {
			out.WriteString(lineBreak)
			unbroken = 0
		}
		out.WriteString(formulaBox)
		out.WriteString(box)
		brackets += strings.Count(box, `class="mopen"`) - strings.Count(box, `class="mclose"`)
		unbroken += width
		wide = wide || width > phoneColumns
	}
	if wide {
		return `<span class="wide-formula">` + out.String() + "</span>"
	}
	return out.String()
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
