package scan

import (
	"regexp"
	"strings"
)

// Where Markdown is read before MathJax runs, as in mdBook, Jekyll and Jupyter, authors double the delimiters'
// backslashes.
var (
	doubledParentheses = Delimiters{Open: `\\(`, Close: `\\)`}
	DoubledBrackets    = Delimiters{Open: `\\[`, Close: `\\]`}

	markdownEscape = regexp.MustCompile(`\\\\\\\\|\\\\[^\s\[]|\\[_*]`)
)

// scanDoubled reads \\(…\\) and \\[…\\].
func scanDoubled(content string, at int, d Delimiters) MathMatch {
	m := d.Match(content, at)
	previous := LastRune(content[:at])
	if inPath := IsLatin(previous) || previous == ':'; !m.Found || inPath || IsPlainWords(content[m.From:m.To]) {
		return MathMatch{End: at + 2}
	}
	m.Display, m.Escaped = d == DoubledBrackets, true
	return m
}

// WithoutEscapes removes the backslashes that kept Markdown from reading a formula's TeX.
func WithoutEscapes(tex Span) Span {
	var parts []Span
	done := 0
	for _, m := range markdownEscape.FindAllStringIndex(tex.Text, -1) {
		parts = append(parts, tex.Slice(done, m[0]))
		done = m[0] + 1
		if tex.Text[m[0]:m[1]] == `\\\\` { // a line break
			done++
		}
	}
	return Join(append(parts, tex.Slice(done, len(tex.Text)))...)
}

// scanBackticks reads GitHub's $`…`$.
func scanBackticks(content string, at int) MathMatch {
	from := at + len("$`")
	length := strings.IndexByte(content[from:], '`')
	if length < 0 || !strings.HasPrefix(content[from+length:], "`$") || IsBlankText(content[from:from+length]) {
		return MathMatch{End: at + 1}
	}
	return MathMatch{Found: true, From: from, To: from + length, End: from + length + len("`$")}
}
