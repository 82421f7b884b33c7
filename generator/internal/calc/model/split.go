package model

import (
	"strings"
	"unicode"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/typed"
)

// span is part of the model's text.
type span struct {
	text   string
	offset int
}

// line is a statement cut at its sign, "~" or "=".
type line struct {
	left, right span
	isDraw      bool
}

// split cuts the text at new lines and semicolons. A "#" begins a comment. A line with no sign of its own goes on
// the one before, if a bracket is open there or an operator stands at the break.
func split(text string) ([]line, *diag.Fault) {
	text = withoutComments(text)
	plain, offsets := typed.PlainWithOffsets(text)
	cut := func(from, to int) span {
		from = to - len(strings.TrimLeftFunc(plain[from:to], unicode.IsSpace))
		to = from + len(strings.TrimRightFunc(plain[from:to], unicode.IsSpace))
		return span{text[offsets[from]:offsets[to]], offsets[from]}
	}
	var lines []line
	for from := 0; from < len(plain); {
		to := statementEnd(plain, from)
		if whole := cut(from, to); whole.text != "" {
			at, sign := findSign(plain[from:to])
			if sign == "" {
				return nil, diag.Faultf(whole.offset, `this statement has neither "~" nor "="`).
					WithFix("write mu ~ normal(0, 10) for a distribution, and odds = p/(1 - p) for a formula")
			}
			if second, other := findSign(plain[from+at+len(sign) : to]); other != "" {
				return nil, diag.Faultf(offsets[from+at+len(sign)+second], "a statement has one sign, and this %q is a second", other).
					WithFix(`part statements by ";" or a new line; to compare, write ==`)
			}
			lines = append(lines, line{cut(from, from+at), cut(from+at+len(sign), to), sign != "="})
		}
		from = to + 1
	}
	return lines, nil
}

// withoutComments blanks them, so that offsets stay as they are.
func withoutComments(text string) string {
	lines := strings.Split(text, "\n")
	for i, l := range lines {
		if at := strings.IndexAny(l, "#＃"); at >= 0 {
			lines[i] = l[:at] + strings.Repeat(" ", len(l)-at)
		}
	}
	return strings.Join(lines, "\n")
}

func statementEnd(plain string, from int) int {
	depth := 0
	for at := from; at < len(plain); at++ {
		depth += bracketStep(plain[at])
		if plain[at] == ';' && (depth <= 0 || startsStatement(plain[at+1:])) || plain[at] == '\n' && !continues(plain[from:at], plain[at+1:], depth) {
			return at
		}
	}
	return len(plain)
}

func continues(before, after string, depth int) bool {
	before, after = strings.TrimSpace(before), strings.TrimSpace(after)
	if before == "" || after == "" || startsStatement(after) {
		return false
	}
	return depth > 0 || strings.ContainsAny(before[len(before)-1:], "+-*/^~=") || strings.ContainsAny(after[:1], "+-*/^")
}

// startsStatement reports whether the text's first line has a sign, and is not the var=4) that ends a distribution.
func startsStatement(text string) bool {
	if end := strings.IndexAny(text, "\n;"); end >= 0 {
		text = text[:end]
	}
	_, sign := findSign(text)
	return sign != "" && (sign != "=" || strings.Count(text, ")") <= strings.Count(text, "("))
}

// findSign finds a tilde, or else an "=" that is outside brackets and no part of a comparison.
func findSign(statement string) (at int, sign string) {
	for _, tilde := range []string{"~", "∼", "〜"} {
		if at := strings.Index(statement, tilde); at >= 0 {
			return at, tilde
		}
	}
	depth := 0
	for at := range len(statement) {
		depth += bracketStep(statement[at])
		isCompared := at > 0 && strings.ContainsAny(statement[at-1:at], "<>!=") || strings.HasPrefix(statement[at:], "==")
		if statement[at] == '=' && depth <= 0 && !isCompared {
			return at, "="
		}
	}
	return 0, ""
}

func bracketStep(c byte) int {
	switch c {
	case '(', '[':
		return 1
	case ')', ']':
		return -1
	}
	return 0
}
