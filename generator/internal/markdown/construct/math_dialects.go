package construct

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

// wrapsAtSign matches a line that would start a list or a quote, or underline a heading.
var wrapsAtSign = regexp.MustCompile(`^(?:[-+*>][ \t]|=)`)

// wrappedFormula returns the further lines of an inline formula that opens at an offset of line, if it was wrapped
// before a sign, as in "$a_1" and "+ b_1$". Two list items with a dollar each are no formula.
func wrappedFormula(r *markdown.Reading, parent ast.Node, line text.Segment, at int) (more []text.Segment, end int) {
	const maxLines = 8
	first := r.Origin.Text[at+1 : line.Stop]
	if strings.Contains(first, "$") || !strings.ContainsAny(first, scan.MathSigns) ||
		scan.IsBlank(scan.FirstRune(first)) || scan.IsDigit(scan.LastRune(r.Origin.Text[:at])) {
		return nil, 0
	}
	for next := range r.LinesAfter(parent, line) {
		if more = append(more, next); next.IsEmpty() || len(more) > maxLines {
			break
		}
		closer := strings.IndexByte(r.Origin.Text[next.Start:next.Stop], '$')
		if closer < 0 {
			continue
		}
		whole := r.Span(append([]text.Segment{line.WithStart(at)}, more...)...).Text
		m := scan.Math(whole, 0)
		if !m.Found || scan.IsBlank(scan.LastRune(whole[:m.To])) || m.To != len(whole)-next.Len()+closer ||
			hasProse(whole[m.From:m.To]) {
			break
		}
		return more, next.Start + closer + 1
	}
	return nil, 0
}

var commandOrGroup = regexp.MustCompile(`\\[A-Za-z]+|\{[^{}]*\}`)

// hasProse reports words in TeX outside its commands and their arguments.
func hasProse(tex string) bool { return scan.HasWords(commandOrGroup.ReplaceAllString(tex, " ")) }

// nextLineWraps reports whether the line after line starts with a sign.
func nextLineWraps(r *markdown.Reading, parent ast.Node, line text.Segment) bool {
	for next := range r.LinesAfter(parent, line) {
		return wrapsAtSign.Match(next.Value(r.Source))
	}
	return false
}
