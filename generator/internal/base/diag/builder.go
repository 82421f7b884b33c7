package diag

import (
	"iter"
	"sort"
	"strings"
)

// Range is the bytes of a text from Start up to End.
type Range struct{ Start, End int }

// Builder puts a source together from others, as a lesson is from a notebook's cells or from the files that it
// includes. A problem in the result names the place where its text was written.
type Builder struct {
	text  strings.Builder
	parts []part
}

// part is a run of a built text, which lasts until the next.
type part struct {
	start  int
	from   *Source
	origin Range
	copied bool // or else it stands for its origin as a whole
}

// Len is the length of the text so far.
func (b *Builder) Len() int { return b.text.Len() }

// Copy adds some of a source's text.
func (b *Builder) Copy(from *Source, r Range) {
	b.add(from.Text[r.Start:r.End], part{from: from, origin: r, copied: true})
}

// Replace adds text that stands for a range of a source, which may be empty.
func (b *Builder) Replace(from *Source, r Range, text string) {
	b.add(text, part{from: from, origin: r})
}

func (b *Builder) add(text string, p part) {
	if text != "" {
		p.start = b.Len()
		b.parts = append(b.parts, p)
		b.text.WriteString(text)
	}
}

// Source is the result, under the path of the file that it is the text of.
func (b *Builder) Source(path string) *Source {
	return &Source{Path: path, Text: b.text.String(), parts: b.parts}
}

func (s *Source) partAt(offset int) int {
	return max(sort.Search(len(s.parts), func(i int) bool { return s.parts[i].start > offset })-1, 0)
}

// origin follows an offset back to the source in which it was written.
func (s *Source) origin(offset int) (*Source, int) {
	if len(s.parts) == 0 {
		return s, offset
	}
	p := s.parts[s.partAt(offset)]
	if !p.copied {
		return p.from.origin(p.origin.Start)
	}
	return p.from.origin(p.origin.Start + s.clamp(offset) - p.start)
}

// Origins yields what a range of s was put together from, one step back. A source that was not built yields nothing.
func (s *Source) Origins(r Range) iter.Seq2[*Source, Range] {
	return func(yield func(*Source, Range) bool) {
		for _, p := range s.parts[s.partAt(r.Start):] {
			origin := p.origin
			if p.copied {
				shift := origin.Start - p.start
				origin = Range{max(origin.Start, r.Start+shift), min(origin.End, r.End+shift)}
			}
			if p.start >= r.End || origin.Start < origin.End && !yield(p.from, origin) {
				return
			}
		}
	}
}
