package markdown

import (
	"regexp"
	"strings"

	"urok/generator/internal/calc/syntax"
)

// maxAtom bounds the look-ahead for the end of a comment, a tag or a destination.
const maxAtom = 4096

var blankLine = regexp.MustCompile(`\n[ \t>]*(?:\n|$)`)

// paragraphScan tells block parsers, which run before inline ones, whether a place in the open paragraph lies
// inside an atom: a formula, code span, tag, comment, directive, link destination or escape.
type paragraphScan struct {
	next  int // the first byte that is not part of something already passed
	limit int // the next blank line, which no paragraph crosses
}

// scanTo passes everything that starts before offset, and returns where the last of it ends.
func (s *state) scanTo(offset int) int {
	content, scan := s.origin.Text, &s.scan
	for scan.next < offset {
		if scan.limit <= scan.next {
			scan.limit = len(content)
			if m := blankLine.FindStringIndex(content[scan.next:]); m != nil {
				scan.limit = scan.next + m[0] + 1
			}
		}
		scan.next = skipAtom(content[:scan.limit], scan.next)
	}
	return scan.next
}

// skipAtom returns the end of the formula, code span, tag, comment, directive, destination or escape
// at content[at]; for anything else, at+1. Signs inside those mean nothing to the text around them.
func skipAtom(content string, at int) int {
	rest := content[at:]
	n := 0
	switch rest[0] {
	case '$', '\\':
		return scanMath(content, at).end
	case '`':
		n = codeSpanLength(rest)
	case '<':
		if _, ok := syntax.Name(head(rest, maxInlineDirective)); ok {
			n = syntax.End(head(rest, maxInlineDirective))
		} else if strings.HasPrefix(rest, "<!--") {
			n = commentLength(head(rest, maxAtom))
		} else {
			n = len(htmlTag.FindString(head(rest, maxAtom)))
		}
	case ']':
		if strings.HasPrefix(rest, "](") {
			if end := strings.IndexAny(head(rest[2:], maxAtom), "()\n"); end >= 0 && rest[2+end] == ')' {
				n = end + 3
			}
		}
	}
	return at + max(n, 1)
}

// codeSpanLength is the length of the code span that content starts with, or of its backticks if none closes it.
func codeSpanLength(content string) int {
	run := func(at int) int { return len(content[at:]) - len(strings.TrimLeft(content[at:], "`")) }
	opener := run(0)
	for at := opener; ; {
		next := strings.IndexByte(content[at:], '`')
		if next < 0 {
			return opener
		}
		n := run(at + next)
		if at += next + n; n == opener {
			return at
		}
	}
}

// commentLength is the length of the HTML comment that content starts with, or 0 if it is not closed.
func commentLength(content string) int {
	if end := strings.Index(content[2:], "-->"); end >= 0 {
		return end + len("<!-->")
	}
	return 0
}
