package markdown

import (
	"sort"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/text"
)

// Span is text from a file, without the markers of the quotes and lists around it.
type Span struct {
	Text string

	start  int // of Text among the pieces
	pieces []piece
}

// piece is a run of text that is contiguous in the file.
type piece struct{ at, offset int }

func spanAt(content string, offset int) Span {
	return Span{Text: content, pieces: []piece{{0, offset}}}
}

// Offset is where Text[i] stands in the file.
func (s Span) Offset(i int) int {
	i += s.start
	p := s.pieces[max(sort.Search(len(s.pieces), func(k int) bool { return s.pieces[k].at > i })-1, 0)]
	return p.offset + i - p.at
}

// index is the inverse of Offset.
func (s Span) index(offset int) int {
	p := s.pieces[max(sort.Search(len(s.pieces), func(k int) bool { return s.pieces[k].offset > offset })-1, 0)]
	return min(max(p.at+offset-p.offset-s.start, 0), len(s.Text))
}

func (s Span) slice(from, to int) Span {
	return Span{Text: s.Text[from:to], start: s.start + from, pieces: s.pieces}
}

func (s Span) trimmed() Span {
	from := len(s.Text) - len(strings.TrimLeftFunc(s.Text, isBlank))
	return s.slice(from, from+len(strings.TrimRightFunc(s.Text[from:], isBlank)))
}

// span joins lines of the text being parsed.
func (s *state) span(lines ...text.Segment) Span {
	if len(lines) == 0 {
		return spanAt("", s.origin.Offset(0))
	}
	var joined strings.Builder
	pieces := make([]piece, len(lines))
	for i, line := range lines {
		pieces[i] = piece{joined.Len(), s.origin.Offset(line.Start)}
		joined.Write(s.source[line.Start:line.Stop])
	}
	return Span{Text: joined.String(), pieces: pieces}
}

func segmentsOf(lines *text.Segments) []text.Segment {
	return lines.Sliced(0, lines.Len())
}

// isBlank includes the zero-width space, which Typora leaves at the start of lines.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b'
}

func isBlankText(content string) bool {
	return strings.TrimLeftFunc(content, isBlank) == ""
}

func isBlankInLine(r rune) bool {
	return r != '\n' && isBlank(r)
}

func startsLine(content string, at int) bool {
	before := strings.TrimRightFunc(content[:at], isBlankInLine)
	return before == "" || before[len(before)-1] == '\n'
}

func endsLine(content string, at int) bool {
	after := strings.TrimLeftFunc(content[at:], isBlankInLine)
	return after == "" || after[0] == '\n'
}

// head is the first n bytes of content at most, and bounds a search.
func head(content string, n int) string {
	return content[:min(len(content), n)]
}
