// Package scan reads the text of a lesson by its signs alone, without a tree: where a formula, a code span or a tag
// ends, and where a part of the text stands in its file.
package scan

import (
	"sort"
	"strings"
)

// Span is text from a file, without the markers of the quotes and lists around it.
type Span struct {
	Text string

	start  int // of Text among the pieces
	pieces []piece
}

// piece is a run of text that is contiguous in the file.
type piece struct{ at, offset int }

// At is content that stands in one piece at an offset of its file.
func At(content string, offset int) Span {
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

// Index is the inverse of Offset.
func (s Span) Index(offset int) int {
	p := s.pieces[max(sort.Search(len(s.pieces), func(k int) bool { return s.pieces[k].offset > offset })-1, 0)]
	return min(max(p.at+offset-p.offset-s.start, 0), len(s.Text))
}

// Slice is Text[from:to].
func (s Span) Slice(from, to int) Span {
	return Span{Text: s.Text[from:to], start: s.start + from, pieces: s.pieces}
}

// Trimmed has no blanks at its ends.
func (s Span) Trimmed() Span {
	from := len(s.Text) - len(strings.TrimLeftFunc(s.Text, IsBlank))
	return s.Slice(from, from+len(strings.TrimRightFunc(s.Text[from:], IsBlank)))
}

// Join puts parts end to end, each keeping its place in the file.
func Join(parts ...Span) Span {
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
