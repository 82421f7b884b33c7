package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
)

var stateKey = parser.NewContextKey()

// state is what our parsers share while one text is read.
type state struct {
	doc       *Document
	published *Document // the same as doc, except inside a hidden box
	origin    Span      // the text, and where it stands in the file
	source    []byte    // origin.Text, as goldmark wants it

	Atoms         scan.Atoms
	block         inlineBlock
	footnotes     map[string]*footnote
	footnoteCount int
	privateNotes  map[string]bool // labels of the footnotes that a comment or a hidden box mentions
	footnoteLinks []*footnoteLink // in reading order
	scopes        []*openTags     // of the blocks being collected, the outermost first
	lateClosers   []openTag       // closing tags of elements that were opened in an outer scope
	withholding   bool            // a withheld solution is being collected
	inExample     bool            // a worked example is being collected, whose solution is for all to read
	tooDeep       bool
	expanded      int // bytes of link definitions, counted once for each use

	lastFence       int // where the last line of ::: starts; -1 if there is none, and 0 until it is looked for
	afterBox        int // the end of the line that closed an indented box
	contentsMarkers int
	chunkDefaults   map[string]string // by knitr's opts_chunk$set
	settings        []map[string]any  // Options.Metadata, once it is asked for
	metCell         bool              // a code block that Quarto or MyST would run
	definesTOC      bool
	leftovers       map[int]int // notes so far, by kind
}

// inlineBlock is the paragraph, heading or cell whose inline content is being read.
type inlineBlock struct {
	Span
	node        ast.Node
	lineStarts  []int            // in Text
	codeDepth   int              // open <code> tags
	runs        int              // emphasis runs not yet matched
	closers     map[int]int      // see closerOf
	bracketEnds map[int]*bracket // by index
}

func stateOf(pc parser.Context) *state {
	return pc.Get(stateKey).(*state)
}

// inline returns the whole text of parent, and the reader's place in it.
func (s *state) inline(parent ast.Node, reader text.Reader) (*inlineBlock, int) {
	if s.block.node != parent {
		s.block = inlineBlock{Span: s.span(segmentsOf(parent.Lines())...), node: parent}
		at := 0
		for _, line := range segmentsOf(parent.Lines()) {
			s.block.lineStarts = append(s.block.lineStarts, at)
			at += line.Stop - line.Start
		}
	}
	line, position := reader.Position()
	return &s.block, s.block.lineStarts[line] + position.Start - parent.Lines().At(line).Start
}

func (s *state) note(offset int, fix, format string, args ...any) {
	s.doc.Problems = append(s.doc.Problems, s.doc.source.Notef(offset, format, args...).WithFix(fix))
}

func (s *state) warn(offset int, fix, format string, args ...any) {
	s.doc.Problems = append(s.doc.Problems, s.doc.source.Warningf(offset, format, args...).WithFix(fix))
}

func (s *state) fail(offset int, fix, format string, args ...any) {
	s.doc.Problems = append(s.doc.Problems, s.doc.source.Errorf(offset, format, args...).WithFix(fix))
}

// offsetOf is where a node starts in the file.
func (s *state) offsetOf(n ast.Node) int {
	return s.origin.Offset(max(n.Pos(), 0))
}

// literal consumes n bytes of the current line as text.
func literal(reader text.Reader, n int) *ast.Text {
	_, position := reader.Position()
	reader.Advance(n)
	return ast.NewTextSegment(position.WithStop(position.Start + n))
}

// leafParser gives the other methods of a block parser to one whose Open reads the whole block.
type leafParser struct{}

func (leafParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }
func (leafParser) Close(ast.Node, text.Reader, parser.Context)                 {}
func (leafParser) CanInterruptParagraph() bool                                 { return true }
func (leafParser) CanAcceptIndentedLine() bool                                 { return false }

// span joins lines of the text being parsed.
func (s *state) span(lines ...text.Segment) Span {
	if len(lines) == 0 {
		return scan.At("", s.origin.Offset(0))
	}
	parts := make([]Span, len(lines))
	for i, line := range lines {
		parts[i] = s.origin.Slice(line.Start, line.Stop)
	}
	return scan.Join(parts...)
}

// segment is the inverse of span, for a part of one line.
func (s *state) segment(part Span) text.Segment {
	if part.Text == "" {
		return text.Segment{}
	}
	start := s.origin.Index(part.Offset(0))
	return text.NewSegment(start, start+len(part.Text))
}

func segmentsOf(lines *text.Segments) []text.Segment {
	return lines.Sliced(0, lines.Len())
}
