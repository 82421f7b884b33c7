package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/tree"
)

// Call is what goldmark gives a parser.
type Call struct {
	Reading *Reading
	Parent  ast.Node
	Reader  text.Reader
	Context parser.Context
}

// Cursor is a call of an inline parser, at an index of its block's text.
type Cursor struct {
	Call
	*InlineBlock
	At int
}

// Rest is the block's text from the cursor on.
func (c Cursor) Rest() string { return c.Text[c.At:] }

// Inline makes a parser that is called at each of some ASCII signs. parse moves the reader past what it takes, or
// returns nil.
func Inline(signs string, parse func(Cursor) ast.Node) parser.InlineParser {
	return inlineParser{signs, parse}
}

type inlineParser struct {
	signs string
	parse func(Cursor) ast.Node
}

func (p inlineParser) Trigger() []byte { return []byte(p.signs) }

func (p inlineParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	r := ReadingOf(pc)
	block, at := r.Inline(parent, reader)
	return p.parse(Cursor{Call{r, parent, reader, pc}, block, at})
}

// Leaf makes a parser of a block that holds no others. open is called for a line that starts with one of some bytes,
// and gets it without its indentation. It reads the whole block, or returns nil.
func Leaf(starts string, open func(Call, text.Segment) ast.Node) parser.BlockParser {
	return leafParser{starts: starts, open: open}
}

type leafParser struct {
	tree.LeafParser
	starts string
	open   func(Call, text.Segment) ast.Node
}

func (p leafParser) Trigger() []byte { return []byte(p.starts) }

func (p leafParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	return p.open(Call{ReadingOf(pc), parent, reader, pc}, tree.CurrentLine(reader)), parser.NoChildren
}

// InAtom reports whether an index of the text lies within a formula or a code span of the paragraph that is open.
func (c Call) InAtom(at int) bool {
	last := c.Context.LastOpenedBlock().Node
	return last != nil && ast.IsParagraph(last) && c.Reading.Atoms.PassTo(at) > at
}
