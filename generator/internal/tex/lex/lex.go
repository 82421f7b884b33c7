// Package lex splits TeX into the tokens that KaTeX sees. It runs no TeX, so any package may use it.
//
// A token is a command such as \alpha or \{, a whole \verb|…|, or one character. Spaces and comments are left out.
package lex

import (
	"iter"
	"strings"
	"unicode/utf8"
)

// MaxDepth is how deep braces may nest. A [Lexer] stops at the first brace past it.
const MaxDepth = 64

// Tokens yields every token of src with its offset, however deep its braces nest.
func Tokens(src string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := skipBlank(src, 0); start < len(src); {
			end := tokenEnd(src, start)
			if !yield(start, src[start:end]) {
				return
			}
			start = skipBlank(src, end)
		}
	}
}

// A Lexer reads Source from End on, by tokens, groups and arguments. To look ahead, read from a copy.
type Lexer struct {
	Source     string
	Start, End int // of the last token
	Depth      int // open braces
}

// TooDeep reports whether the lexer has stopped at [MaxDepth].
func (l *Lexer) TooDeep() bool { return l.Depth > MaxDepth }

// Token returns the last token.
func (l *Lexer) Token() string { return l.Source[l.Start:l.End] }

// Next takes the next token. It returns "" at the end.
func (l *Lexer) Next() string {
	if l.TooDeep() {
		return ""
	}
	l.Start = skipBlank(l.Source, l.End)
	l.End = tokenEnd(l.Source, l.Start)
	token := l.Token()
	switch token {
	case "{":
		l.Depth++
	case "}":
		l.Depth = max(l.Depth-1, 0)
	}
	return token
}

// Peek returns the next token without taking it.
func (l *Lexer) Peek() string {
	ahead := *l
	return ahead.Next()
}

// Accept takes the next token if it is the given one.
func (l *Lexer) Accept(token string) bool {
	return l.Peek() == token && l.Next() == token
}

// Group takes {…} and returns what is inside.
func (l *Lexer) Group() (string, bool) {
	if !l.Accept("{") {
		return "", false
	}
	return l.until("}", l.Depth-1)
}

// Optional takes […] if it is next, and returns what is inside. It reports false if the bracket never closes.
func (l *Lexer) Optional() (string, bool) {
	if !l.Accept("[") {
		return "", true
	}
	return l.Until("]")
}

// Argument takes a group or a single token.
func (l *Lexer) Argument() (string, bool) {
	switch l.Peek() {
	case "{":
		return l.Group()
	case "}", "":
		return "", false
	}
	return l.Next(), true
}

// Until takes all up to a closer outside braces, and returns the text before it.
func (l *Lexer) Until(closer string) (string, bool) { return l.until(closer, l.Depth) }

// until takes all up to a closer at the given depth, and returns the text before it.
func (l *Lexer) until(closer string, depth int) (string, bool) {
	from := l.End
	for token := l.Next(); token != "" && l.Depth >= depth; token = l.Next() {
		if token == closer && l.Depth == depth {
			return l.Source[from:l.Start], true
		}
	}
	return "", false
}

// IsWord reports whether a token is a command named by letters, which a following letter must not touch.
func IsWord(token string) bool {
	return len(token) > 1 && token[0] == '\\' && WordEnd(token, 1) == len(token)
}

// WordEnd returns the end of the run of letters and @ signs that starts at the offset.
func WordEnd(src string, at int) int {
	for at < len(src) && (isLetter(src[at]) || src[at] == '@') {
		at++
	}
	return at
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
	if end := WordEnd(src, start+1); end > start+1 {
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

func runeEnd(src string, at int) int {
	_, size := utf8.DecodeRuneInString(src[at:])
	return at + size
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
