package construct

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

// This file keeps goldmark's time linear on degenerate text, such as thousands of unmatched brackets.

const (
	// maxDelimiters is how many emphasis runs may wait for a match. Each closer searches all of them.
	maxDelimiters = 500
	// maxParentheses is how deep they may nest in a link's destination.
	maxParentheses = 32
	// maxDefinitions is about how many lines of link definitions are read at once.
	maxDefinitions = 200
	// maxExpansion is how many bytes the uses of link definitions may add up to, beyond twice the text itself.
	maxExpansion = 1 << 20
)

// expansion is the bytes of link definitions, counted once for each use.
type expansion struct{ bytes int }

// mayExpand counts a link that copies a definition of the given size. Past the limit it removes the link.
func mayExpand(r *markdown.Reading, n ast.Node, reference *ast.ReferenceLink, size int) bool {
	if reference == nil {
		return true
	}
	used, limit := markdown.StateOf[expansion](r), maxExpansion+2*len(r.Source)
	if used.bytes <= limit && used.bytes+size > limit {
		r.Fail(r.OffsetOf(n), "shorten the definition, or save what it holds as a file",
			"the links that use a definition repeat more than the limit of %d MB beyond twice the lesson's size",
			maxExpansion>>20)
	}
	if used.bytes += size; used.bytes > limit {
		tree.Remove(n)
	}
	return used.bytes <= limit
}

// boundDelimiters matches the waiting runs once there are too many, if it can where a new emphasis starts.
func boundDelimiters(b *markdown.InlineBlock, pc parser.Context, atOpener bool) {
	if b.Runs++; b.Runs > maxDelimiters && atOpener || b.Runs > 2*maxDelimiters {
		parser.ProcessDelimiters(nil, pc)
		b.Runs = 1
	}
}

// boundedLinkParser is goldmark's link parser, without its searches through the whole paragraph.
type boundedLinkParser struct{ parser.InlineParser }

func (p boundedLinkParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	r := markdown.ReadingOf(pc)
	block, at := r.Inline(parent, reader)
	if block.Text[at] == ']' {
		return p.InlineParser.Parse(parent, boundedReader{reader, r, block}, pc)
	}
	if parent.ChildCount() > maxDelimiters {
		// goldmark looks for a link's emphasis as far back as the last delimiter before the link.
		// An empty delimiter here keeps that search short.
		boundDelimiters(block, pc, false)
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
	reading *markdown.Reading
	block   *markdown.InlineBlock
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
	from, to := r.block.Index(r.reading.Origin.Offset(segment.Start)),
		r.block.Index(r.reading.Origin.Offset(segment.Stop))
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
			tree.Remove(run)
			return
		}
		lines.SetSliced(cut, lines.Len())
		cut = maxDefinitions
	}
	t.ParagraphTransformer.Transform(paragraph, reader, pc)
}
