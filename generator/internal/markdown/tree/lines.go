package tree

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// CurrentLine is the rest of the reader's line, without its indentation.
func CurrentLine(reader text.Reader) text.Segment {
	_, line := reader.PeekLine()
	return line.TrimLeftSpace(reader.Source())
}

// SkipLines leaves the reader at the end of the last of lines, or of the current line.
func SkipLines(reader text.Reader, lines []text.Segment) {
	for len(lines) > 0 {
		if _, position := reader.Position(); position.Stop >= lines[len(lines)-1].Stop {
			break
		}
		reader.AdvanceLine()
	}
	reader.AdvanceToEOL()
}

// SegmentsOf is the lines of a block as a slice.
func SegmentsOf(lines *text.Segments) []text.Segment {
	return lines.Sliced(0, lines.Len())
}

// Literal consumes n bytes of the current line as text.
func Literal(reader text.Reader, n int) *ast.Text {
	_, position := reader.Position()
	reader.Advance(n)
	return ast.NewTextSegment(position.WithStop(position.Start + n))
}

// LeafParser gives the other methods of a block parser to one whose Open reads the whole block.
type LeafParser struct{}

// Continue ends the block.
func (LeafParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }

// Close has nothing left to do.
func (LeafParser) Close(ast.Node, text.Reader, parser.Context) {}

// CanInterruptParagraph is true: the block needs no blank line before it.
func (LeafParser) CanInterruptParagraph() bool { return true }

// CanAcceptIndentedLine is false: such a line is code.
func (LeafParser) CanAcceptIndentedLine() bool { return false }
