package scan

import (
	"regexp"
	"strings"

	"urok/generator/internal/calc/syntax"
)

// MaxAtom bounds the look-ahead for the end of a comment, a tag or a destination.
const MaxAtom = 4096

// BlankLine finds the end of a paragraph, in a quote too.
var BlankLine = regexp.MustCompile(`\n[ \t>]*(?:\n|$)`)

// Atoms tells block parsers, which run before inline ones, whether a place in the open paragraph lies
// inside an atom: a formula, code span, tag, comment, directive, link destination or escape.
type Atoms struct {
	Text  string
	Next  int // the first byte that is not part of something already passed
	limit int // the next blank line, which no paragraph crosses
}

// PassTo passes everything that starts before offset, and returns where the last of it ends.
func (a *Atoms) PassTo(offset int) int {
	for a.Next < offset {
		if a.limit <= a.Next {
			a.limit = len(a.Text)
			if m := BlankLine.FindStringIndex(a.Text[a.Next:]); m != nil {
				a.limit = a.Next + m[0] + 1
			}
		}
		a.Next = SkipAtom(a.Text[:a.limit], a.Next)
	}
	return a.Next
}

// AtomStarts are the bytes at which an atom may start.
const AtomStarts = "$\\`<]"

// SkipAtom returns the end of the formula, code span, tag, comment, directive, destination or escape
// at content[at]; for anything else, at+1. Signs inside those mean nothing to the text around them.
func SkipAtom(content string, at int) int {
	rest := content[at:]
	n := 0
	switch rest[0] {
	case '$', '\\':
		return Math(content, at).End
	case '`':
		n = CodeSpanLength(rest)
	case '<':
		if _, ok := syntax.Name(Head(rest, MaxDirective)); ok {
			n = syntax.End(Head(rest, MaxDirective))
		} else if strings.HasPrefix(rest, "<!--") {
			n = CommentLength(Head(rest, MaxAtom))
		} else {
			n = len(Tag.FindString(Head(rest, MaxAtom)))
		}
	case ']':
		if strings.HasPrefix(rest, "](") {
			if end := strings.IndexAny(Head(rest[2:], MaxAtom), "()\n"); end >= 0 && rest[2+end] == ')' {
				n = end + 3
			}
		}
	}
	return at + max(n, 1)
}

// CodeSpanLength is the length of the code span that content starts with, or of its backticks if none closes it.
func CodeSpanLength(content string) int {
	run := func(at int) int { return len(content[at:]) - len(strings.TrimLeft(content[at:], "`")) }
	opener := run(0)
	for at := opener; ; {
		next := strings.IndexByte(content[at:], '`')
		if next < 0 {
			return opener
		}
		n := run(at + next)
		at += next + n
		if n == opener {
			return at
		}
	}
}

// EmptyComment is what an HTML comment leaves when its words are cut.
const EmptyComment = "<!---->"

// CommentLength is the length of the HTML comment that content starts with, or 0 if it is not closed.
func CommentLength(content string) int {
	if end := strings.Index(content[2:], "-->"); end >= 0 {
		return end + len("<!-->")
	}
	return 0
}

// MaxDirective bounds the look-ahead for a directive inside a paragraph.
const MaxDirective = 2048
