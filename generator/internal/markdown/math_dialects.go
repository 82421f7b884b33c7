package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Where Markdown is read before MathJax runs, as in mdBook, Jekyll and Jupyter, authors double the delimiters' backslashes.
var (
	doubledParentheses = delimiters{open: `\\(`, close: `\\)`}
	doubledBrackets    = delimiters{open: `\\[`, close: `\\]`}

	markdownEscape = regexp.MustCompile(`\\\\\\\\|\\\\[^\s\[]|\\[_*]`)
)

// scanDoubled reads \\(…\\) and \\[…\\].
func scanDoubled(content string, at int, d delimiters) mathMatch {
	m := d.match(content, at)
	previous := lastRune(content[:at])
	if inPath := isLatin(previous) || previous == ':'; !m.found || inPath || isPlainWords(content[m.from:m.to]) {
		return mathMatch{end: at + 2}
	}
	m.display, m.escaped = d == doubledBrackets, true
	return m
}

// withoutEscapes removes the backslashes that kept Markdown from reading a formula's TeX.
func withoutEscapes(tex Span) Span {
	var parts []Span
	done := 0
	for _, m := range markdownEscape.FindAllStringIndex(tex.Text, -1) {
		parts = append(parts, tex.slice(done, m[0]))
		done = m[0] + 1
		if tex.Text[m[0]:m[1]] == `\\\\` { // a line break
			done++
		}
	}
	return joinSpans(append(parts, tex.slice(done, len(tex.Text)))...)
}

// scanBackticks reads GitHub's $`…`$.
func scanBackticks(content string, at int) mathMatch {
	from := at + len("$`")
	length := strings.IndexByte(content[from:], '`')
	if length < 0 || !strings.HasPrefix(content[from+length:], "`$") || isBlankText(content[from:from+length]) {
		return mathMatch{end: at + 1}
	}
	return mathMatch{found: true, from: from, to: from + length, end: from + length + len("`$")}
}

// wrapsAtSign matches a line that would start a list or a quote, or underline a heading.
var wrapsAtSign = regexp.MustCompile(`^(?:[-+*>][ \t]|=)`)

// wrappedFormula returns the further lines of an inline formula that opens at an offset of line, if it was wrapped
// before a sign, as in "$a_1" and "+ b_1$". Two list items with a dollar each are no formula.
func (s *state) wrappedFormula(parent ast.Node, line text.Segment, at int) (more []text.Segment, end int) {
	const maxLines = 8
	first := s.origin.Text[at+1 : line.Stop]
	if strings.Contains(first, "$") || !strings.ContainsAny(first, texSigns+relations) || isBlank(firstRune(first)) || isDigit(lastRune(s.origin.Text[:at])) {
		return nil, 0
	}
	for next := range s.linesAfter(parent, line) {
		if more = append(more, next); next.IsEmpty() || len(more) > maxLines {
			break
		}
		closer := strings.IndexByte(s.origin.Text[next.Start:next.Stop], '$')
		if closer < 0 {
			continue
		}
		whole := s.span(append([]text.Segment{line.WithStart(at)}, more...)...).Text
		m := scanMath(whole, 0)
		if !m.found || isBlank(lastRune(whole[:m.to])) || m.to != len(whole)-next.Len()+closer || hasProse(whole[m.from:m.to]) {
			break
		}
		return more, next.Start + closer + 1
	}
	return nil, 0
}

var commandOrGroup = regexp.MustCompile(`\\[A-Za-z]+|\{[^{}]*\}`)

// hasProse reports words in TeX outside its commands and their arguments.
func hasProse(tex string) bool { return hasWords(commandOrGroup.ReplaceAllString(tex, " ")) }

// nextLineWraps reports whether the line after line starts with a sign.
func (s *state) nextLineWraps(parent ast.Node, line text.Segment) bool {
	for next := range s.linesAfter(parent, line) {
		return wrapsAtSign.Match(next.Value(s.source))
	}
	return false
}
