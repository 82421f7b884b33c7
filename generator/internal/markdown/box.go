package markdown

import (
	"cmp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// Box is a container while it is being read. It then becomes a callout, a figure, a division or another node.
type Box struct {
	tree.BlockNode
	Becomes ast.Node
	Opener  Span // its first line
	Indent  int  // of its content

	Fence  string // the colons or backticks that opened it, if any
	Column int    // of its opening line
	Closed bool   // its closing fence was read
}

// HasColons reports a box between lines of colons.
func (b *Box) HasColons() bool { return strings.HasPrefix(b.Fence, ":") }

// NewCalloutBox returns a box that becomes c, with a title from its opening line.
func NewCalloutBox(r *Reading, c *Callout, title Span) *Box {
	b := &Box{Becomes: c}
	b.AppendChild(b, newTitle(r, c, title))
	return b
}

// Collect puts in the box's place what it becomes.
func (b *Box) Collect(r *Reading) {
	b.Becomes.SetPos(b.Pos())
	tree.Replace(b, tree.Adopt(b.Becomes, b))
	if c, ok := b.Becomes.(*Callout); ok {
		c.marker = b.Opener.Text
		if b.HasColons() {
			c.takeHeadingAsTitle()
		}
	} else if !b.IsPrivate() && namesSolution(r, b.Opener.Text, r.OffsetOf(b)) {
		r.Collect(tree.Wrap(&Solution{}, b.Becomes, b.Becomes))
		return
	}
	r.Collect(b.Becomes)
}

// IsPrivate reports a box that is never published.
func (b *Box) IsPrivate() bool {
	return tree.Is[*Hidden](b.Becomes) || tree.Is[*speakerNotes](b.Becomes)
}

// IsKeptBack also reports a box whose opening line makes it a withheld solution.
func (b *Box) IsKeptBack(r *Reading) bool {
	c, _ := b.Becomes.(*Callout)
	return b.IsPrivate() || Withholds(r) && (c != nil && c.Class == KindSolution || scan.MentionsSolution(b.Opener.Text))
}

// Unindent passes at most the indentation of b's content.
func (b *Box) Unindent(reader text.Reader) {
	line, _ := reader.PeekLine()
	if width, _ := util.IndentWidth(line, reader.LineOffset()); b.Indent > 0 && !util.IsBlank(line) {
		reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, b.Indent)))
	}
}

// BoxParser has the methods that the parsers of all kinds of box share.
type BoxParser struct{}

// CanInterruptParagraph is true: a box needs no blank line before it.
func (BoxParser) CanInterruptParagraph() bool { return true }

// CanAcceptIndentedLine is false: such a line is code.
func (BoxParser) CanAcceptIndentedLine() bool { return false }

// Close reports a box that a fence opened and none closed.
func (BoxParser) Close(node ast.Node, _ text.Reader, pc parser.Context) {
	r, b := ReadingOf(pc), node.(*Box)
	fix := "end it with a line of " + b.Fence
	switch {
	case b.Closed, b.Fence == "":
	case b.IsKeptBack(r):
		r.Fail(r.OffsetOf(b), fix, "this box is not closed, so urok cannot tell how much to leave out")
	default:
		r.Warn(r.OffsetOf(b), fix, "this box is not closed, so it takes in all that follows")
	}
}

// Division is a box that only groups or lays out its blocks.
type Division struct {
	tree.BlockNode
	Class, Style, ID string
	anchor           *Anchor
}

// Collect keeps the division only if it has a class or an id.
func (n *Division) Collect(r *Reading) {
	if cmp.Or(n.Class, n.ID) != "" {
		n.anchor = r.NewAnchor(KindPlace, n.ID, r.OffsetOf(n))
		r.CollectScope(n)
		return
	}
	// With nothing to show for itself it gives way to its blocks, so that its headings start sections.
	r.CollectChildren(n)
	tree.Unwrap(n)
}

// Render writes a div.
func (n *Division) Render(w *Renderer) {
	w.Write("<div", OptionalAttribute("class", n.Class), OptionalAttribute("style", n.Style), w.ID(n.anchor), ">\n")
	w.Children(n)
	w.Write("</div>\n")
}

const endedKey = "urok-ended"

// MarkEnded says that a comment, a <pre> or the like ends on its first line. goldmark closes it only at the next.
func MarkEnded(n *ast.HTMLBlock) { n.SetAttributeString(endedKey, true) }

// EndedOnItsLine reports what MarkEnded said.
func EndedOnItsLine(n *ast.HTMLBlock) bool {
	_, ended := n.AttributeString(endedKey)
	return ended && n.Lines().Len() == 1
}
