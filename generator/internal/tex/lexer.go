package tex

import (
	"strings"
	"unicode/utf8"
)

// A lexer splits TeX into the tokens that KaTeX sees, leaving out spaces and comments.
// It stops at the first brace past the nesting limit.
type lexer struct {
	src        string
	start, end int // of the last token
	depth      int // open braces
}

func (l *lexer) tooDeep() bool { return l.depth > maxBraceDepth }

// next returns the next command or character, or "" at the end.
func (l *lexer) next() string {
	if l.tooDeep() {
		return ""
	}
	l.start = skipBlank(l.src, l.end)
	l.end = tokenEnd(l.src, l.start)
	token := l.src[l.start:l.end]
	switch token {
	case "{":
		l.depth++
	case "}":
		l.depth = max(l.depth-1, 0)
	}
	return token
}

func (l *lexer) peek() string {
	ahead := *l
	return ahead.next()
}

// accept takes the next token if it is the given one.
func (l *lexer) accept(token string) bool {
	return l.peek() == token && l.next() == token
}

// group takes {…} and returns what is inside.
func (l *lexer) group() (string, bool) {
	if !l.accept("{") {
		return "", false
	}
	return l.until("}", l.depth-1)
}

// optional takes […] if it is next, and reports false if it never closes.
func (l *lexer) optional() bool {
	if !l.accept("[") {
		return true
	}
	_, closed := l.until("]", l.depth)
	return closed
}

// until takes all up to a closer at the given depth, and returns the text before it.
func (l *lexer) until(closer string, depth int) (string, bool) {
	from := l.end
	for token := l.next(); token != "" && l.depth >= depth; token = l.next() {
		if token == closer && l.depth == depth {
			return l.src[from:l.start], true
		}
	}
	return "", false
}

// argument takes a group or a single token.
func (l *lexer) argument() (string, bool) {
	switch l.peek() {
	case "{":
		return l.group()
	case "}", "":
		return "", false
	}
	return l.next(), true
}

func skipBlank(src string, at int) int {
	for at < len(src) {
		switch src[at] {
		case ' ', '\t', '\r', '\n':
			at++
		case '%':
			comment, _, _ := strings.Cut(src[at:], "\n")
			at += len(comment)
		default:
			return at
		}
	}
	return at
}

func tokenEnd(src string, start int) int {
	if start == len(src) || src[start] != '\\' {
		return runeEnd(src, start)
	}
	if end := verbEnd(src, start); end > 0 {
		return end
	}
	if end := wordEnd(src, start+1); end > start+1 {
		return end
	}
	return runeEnd(src, start+1)
}

// verbEnd returns the end of \verb|…| at start, or 0.
func verbEnd(src string, start int) int {
	if !strings.HasPrefix(src[start:], `\verb`) {
		return 0
	}
	open := start + len(`\verb`)
	if strings.HasPrefix(src[open:], "*") {
		open++
	} else if open == len(src) || isLetter(src[open]) {
		return 0
	}
	body := runeEnd(src, open)
	text, after, closed := strings.Cut(src[body:], src[open:body])
	if !closed || strings.Contains(text, "\n") {
		return 0
	}
	return len(src) - len(after)
}

func wordEnd(src string, at int) int {
	for at < len(src) && (isLetter(src[at]) || src[at] == '@') {
		at++
	}
	return at
}

func runeEnd(src string, at int) int {
	_, size := utf8.DecodeRuneInString(src[at:])
	return at + size
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
