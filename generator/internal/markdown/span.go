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
	p := s.pieces[s.pieceAt(i)]
	return p.offset + s.start + i - p.at
}

// pieceAt is the index of the piece that holds Text[i].
func (s Span) pieceAt(i int) int {
	return max(sort.Search(len(s.pieces), func(k int) bool { return s.pieces[k].at > s.start+i })-1, 0)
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
	parts := make([]Span, len(lines))
	for i, line := range lines {
		parts[i] = s.origin.slice(line.Start, line.Stop)
	}
	return joinSpans(parts...)
}

// segment is the inverse of span, for a part of one line.
func (s *state) segment(part Span) text.Segment {
	if part.Text == "" {
		return text.Segment{}
	}
	start := s.origin.index(part.Offset(0))
	return text.NewSegment(start, start+len(part.Text))
}

func joinSpans(parts ...Span) Span {
	if len(parts) == 1 {
		return parts[0]
	}
	var joined strings.Builder
	pieces := make([]piece, 0, len(parts))
	for _, part := range parts {
		pieces = append(pieces, piece{joined.Len(), part.Offset(0)})
		for _, inner := range part.pieces[part.pieceAt(0)+1 : part.pieceAt(max(len(part.Text)-1, 0))+1] {
			pieces = append(pieces, piece{joined.Len() + inner.at - part.start, inner.offset})
		}
		joined.WriteString(part.Text)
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
