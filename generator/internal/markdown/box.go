package markdown

import (
	"cmp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// box is a container of another dialect while it is being read. It then becomes a callout, a figure or a division.
type box struct {
	blockNode
	becomes   ast.Node
	opener    Span   // its first line
	fenced    bool   // by ::: lines
	codeFence string // the backticks that opened it, if any
	column    int    // of its opening line
	indent    int    // of its content
	closed    bool   // its closing fence was read
}

// newCalloutBox returns a box that becomes c, with a title from its opening line.
func (s *state) newCalloutBox(c *callout, title Span) *box {
	b := &box{becomes: c}
	b.AppendChild(b, s.newTitle(c, title))
	return b
}

func (b *box) collect(s *state, tags *openTags) {
	b.becomes.SetPos(b.Pos())
	replace(b, adopt(b.becomes, b))
	if c, ok := b.becomes.(*callout); ok && b.fenced {
		c.takeHeadingAsTitle()
	}
	if c, ok := b.becomes.(*callout); ok {
		c.marker = b.opener.Text
	} else if !b.isPrivate() && !is[*gate](b.becomes) && s.namesSolution(b.opener.Text, s.offsetOf(b)) {
		s.collectNode(wrap(&solutionBlocks{}, b.becomes, b.becomes), tags)
		return
	}
	s.collectNode(b.becomes, tags)
}

// isPrivate reports a box that is never published.
func (b *box) isPrivate() bool { return is[*hidden](b.becomes) || is[*speakerNotes](b.becomes) }

func (s *state) checkClosed(b *box, fence string) {
	fix := "end it with a line of " + fence
	switch {
	case b.closed:
	case b.isPrivate(), s.withholds() && mentionsSolution(b.opener.Text):
		s.fail(s.offsetOf(b), fix, "this box is not closed, so urok cannot tell how much to leave out")
	default:
		s.warn(s.offsetOf(b), fix, "this box is not closed, so it takes in all that follows")
	}
}

// column is how far an offset of the text stands from the start of its line, with tab stops of 4.
func (s *state) column(at int) int {
	start := at
	for start > 0 && s.source[start-1] != '\n' {
		start--
	}
	column := 0
	for _, c := range s.source[start:at] {
		if column++; c == '\t' {
			column += -column & 3
		}
	}
	return column
}

// unindent passes at most the indentation of b's content.
func (b *box) unindent(reader text.Reader) {
	line, _ := reader.PeekLine()
	if width, _ := util.IndentWidth(line, reader.LineOffset()); b.indent > 0 && !util.IsBlank(line) {
		reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, b.indent)))
	}
}

// boxParser has the methods that the parsers of all kinds of box share.
type boxParser struct{}

func (boxParser) Close(ast.Node, text.Reader, parser.Context) {}
func (boxParser) CanInterruptParagraph() bool                 { return true }
func (boxParser) CanAcceptIndentedLine() bool                 { return false }

// division is a box that only groups or lays out its blocks.
type division struct {
	blockNode
	class, style, id string
	anchor           *Anchor
}

func (n *division) collect(s *state, tags *openTags) {
	if cmp.Or(n.class, n.id) != "" {
		n.anchor = s.newAnchor(KindPlace, n.id, s.offsetOf(n))
		s.collectScope(n)
		return
	}
	// With nothing to show for itself it gives way to its blocks, so that its headings start sections.
	s.collectChildren(n, tags)
	unwrap(n)
}

func (n *division) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write("<div", optionalAttribute("class", n.class), optionalAttribute("style", n.style), r.id(n.anchor), ">\n")
	} else {
		r.write("</div>\n")
	}
	return ast.WalkContinue
}
