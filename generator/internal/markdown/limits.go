package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// This file keeps goldmark's time linear on degenerate text, such as thousands of unmatched brackets.

const (
	maxDepth = 64
	// maxDelimiters is how many emphasis runs may wait for a match. Each closer searches all of them.
	maxDelimiters = 500
	// maxParentheses is how deep they may nest in a link's destination.
	maxParentheses = 32
	// maxDefinitions is about how many lines of link definitions are read at once.
	maxDefinitions = 200
	// maxExpansion is how many bytes the uses of link definitions may add up to, beyond twice the text itself.
	maxExpansion = 1 << 20
)

// depthLimited refuses to open a container more than maxDepth deep.
type depthLimited struct{ parser.BlockParser }

func (p depthLimited) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n.Parent() != nil; n = n.Parent() {
		if n.Kind() != ast.KindList {
			depth++
		}
	}
	if depth < maxDepth {
		return p.BlockParser.Open(parent, reader, pc)
	}
	line, position := reader.Position()
	if node, _ := p.BlockParser.Open(parent, reader, pc); node != nil {
		if s := stateOf(pc); !s.tooDeep {
			s.tooDeep = true
			s.fail(s.origin.Offset(position.Start), "", "quotes, lists and boxes are nested deeper than the limit of %d", maxDepth)
		}
		reader.SetPosition(line, position)
		reader.Advance(0) // SetPosition alone keeps the line that was last peeked
	}
	return nil, parser.NoChildren
}

// mayExpand counts a link that copies a definition of the given size. Past the limit it removes the link.
func (s *state) mayExpand(n ast.Node, reference *ast.ReferenceLink, size int) bool {
	if reference == nil {
		return true
	}
	limit := maxExpansion + 2*len(s.source)
	if s.expanded <= limit && s.expanded+size > limit {
		s.fail(s.offsetOf(n), "shorten the definition, or save what it holds as a file",
			"the links that use a definition repeat more than the limit of %d MB beyond twice the lesson's size", maxExpansion>>20)
	}
	if s.expanded += size; s.expanded > limit {
		remove(n)
	}
	return s.expanded <= limit
}

// boundDelimiters matches the waiting runs once there are too many, if it can where a new emphasis starts.
func (b *inlineBlock) boundDelimiters(pc parser.Context, atOpener bool) {
	if b.runs++; b.runs > maxDelimiters && atOpener || b.runs > 2*maxDelimiters {
		parser.ProcessDelimiters(nil, pc)
		b.runs = 1
	}
}

// boundedLinkParser is goldmark's link parser, without its searches through the whole paragraph.
type boundedLinkParser struct{ parser.InlineParser }

func (p boundedLinkParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	s := stateOf(pc)
	block, at := s.inline(parent, reader)
	if block.Text[at] == ']' {
		return p.InlineParser.Parse(parent, boundedReader{reader, s, block}, pc)
	}
	if parent.ChildCount() > maxDelimiters {
		// goldmark looks for a link's emphasis as far back as the last delimiter before the link.
		// An empty delimiter here keeps that search short.
		block.boundDelimiters(pc, false)
		fence := parser.NewDelimiter(false, false, 0, 0, emphasisProcessor(0))
		parent.AppendChild(parent, fence)
		pc.PushDelimiter(fence)
	}
	return p.InlineParser.Parse(parent, reader, pc)
}

func (p boundedLinkParser) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	p.InlineParser.(parser.CloseBlocker).CloseBlock(parent, reader, pc)
}

type boundedReader struct {
	text.Reader
	state *state
	block *inlineBlock
}

// PeekLine ends where a destination that starts here must have ended.
func (r boundedReader) PeekLine() ([]byte, text.Segment) {
	line, segment := r.Reader.PeekLine()
	if len(line) > 0 && line[0] == ']' {
		return line, segment
	}
	if masked := maskSpaces(line); masked != nil {
		return masked, segment
	}
	depth := 0
	for i := 1; i < len(line); i++ {
		switch c := line[i]; {
		case line[i-1] == '\\':
		case line[0] == '<' && (c == '<' || c == '>'), line[0] != '<' && (c == ' ' || depth < -1):
			return line[:i+1], segment
		case c == '(':
			if depth++; depth > maxParentheses {
				return line[:i], segment
			}
		case c == ')':
			depth--
		}
	}
	return line, segment
}

func (r boundedReader) Value(segment text.Segment) []byte {
	from, to := r.block.Index(r.state.origin.Offset(segment.Start)), r.block.Index(r.state.origin.Offset(segment.Stop))
	return []byte(r.block.Text[from:max(from, to)])
}

// boundedDefinitions gives goldmark a paragraph's link definitions in runs, as it moves all lines after each one.
type boundedDefinitions struct{ parser.ParagraphTransformer }

func (t boundedDefinitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	lines, parent := paragraph.Lines(), paragraph.Parent()
	for cut := maxDefinitions; cut < lines.Len(); cut++ {
		if line := lines.At(cut); !bytes.HasPrefix(bytes.TrimSpace(line.Value(reader.Source())), []byte("[")) {
			continue
		}
		run := ast.NewParagraph()
		run.Lines().AppendAll(lines.Sliced(0, cut))
		parent.InsertBefore(parent, paragraph, run)
		t.ParagraphTransformer.Transform(run, reader, pc)
		if run.Parent() != nil { // prose has begun, and no definition can follow it
			lines.SetSliced(cut-run.Lines().Len(), lines.Len())
			remove(run)
			return
		}
		lines.SetSliced(cut, lines.Len())
		cut = maxDefinitions
	}
	t.ParagraphTransformer.Transform(paragraph, reader, pc)
}
