package diag

import (
	"fmt"
	"sort"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

const (
	excerptColumns = 120
	markSpacing    = 1024
)

// Source is a decoded file, and turns byte offsets in it into problems. It is safe for concurrent use.
type Source struct {
	Path string
	Text string
	Cell int // from 1, if the text is that of a notebook's cell

	parts []part // if a [Builder] made it
	once  sync.Once
	marks []mark
}

// mark is a known position. Marks stand at most markSpacing bytes apart,
// so that many problems on one huge line do not cost quadratic time.
type mark struct{ offset, line, column int }

// NewSource wraps text, which has "\n" line ends.
func NewSource(path, text string) *Source {
	return &Source{Path: path, Text: text}
}

// Errorf is an error at a byte offset.
func (s *Source) Errorf(offset int, format string, args ...any) Problem {
	return s.problem(Error, offset, fmt.Sprintf(format, args...))
}

// Warningf is a warning at a byte offset.
func (s *Source) Warningf(offset int, format string, args ...any) Problem {
	return s.problem(Warning, offset, fmt.Sprintf(format, args...))
}

// Notef is a note at a byte offset.
func (s *Source) Notef(offset int, format string, args ...any) Problem {
	return s.problem(Note, offset, fmt.Sprintf(format, args...))
}

// Place is "file:line:column" of a byte offset.
func (s *Source) Place(offset int) string {
	return s.problem(Note, offset, "").Place()
}

// Position is the line and the column, in characters, of a byte offset. Both count from 1.
func (s *Source) Position(offset int) (line, column int) {
	s, offset = s.origin(offset)
	s.once.Do(s.index)
	offset = s.clamp(offset)
	at := s.marks[sort.Search(len(s.marks), func(i int) bool { return s.marks[i].offset > offset })-1]
	for _, r := range s.Text[at.offset:offset] {
		at.advance(r)
	}
	return at.line, at.column
}

func (m *mark) advance(r rune) {
	if m.column++; r == '\n' {
		m.line, m.column = m.line+1, 1
	}
}

func (s *Source) index() {
	at := mark{line: 1, column: 1}
	s.marks = []mark{at}
	for offset, r := range s.Text {
		if offset-at.offset >= markSpacing {
			at.offset = offset
			s.marks = append(s.marks, at)
		}
		at.advance(r)
	}
}

func (s *Source) clamp(offset int) int {
	offset = min(max(offset, 0), len(s.Text))
	for offset > 0 && offset < len(s.Text) && !utf8.RuneStart(s.Text[offset]) {
		offset--
	}
	return offset
}

func (s *Source) problem(severity Severity, offset int, message string) Problem {
	s, offset = s.origin(offset)
	p := Problem{Severity: severity, File: s.Path, Cell: s.Cell, Message: message}
	p.Line, p.Column = s.Position(offset)
	p.Excerpt, p.Caret = s.excerpt(s.clamp(offset))
	return p
}

// excerpt cuts the line to excerptColumns around offset, and says how many columns precede offset.
func (s *Source) excerpt(offset int) (text string, caret int) {
	const reach = excerptColumns * utf8.UTFMax
	before := s.Text[s.clamp(offset-reach):offset]
	before = Printable(before[strings.LastIndexByte(before, '\n')+1:])
	after, _, _ := strings.Cut(s.Text[offset:s.clamp(offset+reach)], "\n")
	after = Printable(after)

	before = keepEnd(before, excerptColumns-min(Width(after), excerptColumns/3))
	caret = Width(before)
	return strings.TrimRight(before+keepStart(after, excerptColumns-caret), " "), caret
}

func keepStart(text string, columns int) string {
	if Width(text) <= columns {
		return text
	}
	for i, r := range text {
		if columns -= runeWidth(r); columns < 1 {
			return text[:i] + "…"
		}
	}
	return text
}

func keepEnd(text string, columns int) string {
	excess := Width(text) - columns
	if excess <= 0 {
		return text
	}
	for i, r := range text {
		if excess < 0 {
			return "…" + text[i:]
		}
		excess -= runeWidth(r)
	}
	return "…"
}

// Printable keeps an author's control characters from steering the terminal.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Width is the number of terminal columns that text takes.
func Width(text string) int {
	columns := 0
	for _, r := range text {
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}
