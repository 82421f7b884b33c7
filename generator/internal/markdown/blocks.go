package markdown

import "github.com/yuin/goldmark/ast"

// BlockKind is what a block is to a slide.
type BlockKind int

// The kinds of block.
const (
	ShownBlock BlockKind = iota // a formula, a picture, a table, a list, code, a box, or text that is forced on
	ProseBlock                  // a paragraph of words
	RuleBlock                   // ---
	HeadingBlock
	UnseenBlock // a pause, or a speaker's notes
)

// Block is one of the outermost blocks of a section.
type Block struct {
	Kind BlockKind
	// Displays are the display formulas inside a paragraph of prose.
	Displays []*Formula
	// HasHTML is set if it has tags of the author's, whose elements may start or end in another block.
	HasHTML bool

	node ast.Node
}

// Blocks lists the blocks of a section, its heading first, but for those that are kept off slides.
func (s *Section) Blocks() []Block {
	var blocks []Block
	for _, n := range s.nodes {
		if cueOf(n) != offSlide {
			blocks = append(blocks, blockOf(n))
		}
	}
	return blocks
}

func blockOf(node ast.Node) Block {
	b, pictured := Block{node: node}, false
	_ = ast.Walk(node, func(inner ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		switch n := inner.(type) {
		case *InlineMath:
			if entering && n.Formula.Display {
				b.Displays = append(b.Displays, n.Formula)
			}
		case interface{ IsPicture() bool }:
			pictured = n.IsPicture()
		case *InlineHTML, *BlockHTML:
			b.HasHTML = true
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
	switch n := node.(type) {
	case *Heading:
		b.Kind = HeadingBlock
	case *ast.ThematicBreak:
		b.Kind = RuleBlock
	case *Pause, *speakerNotes:
		b.Kind = UnseenBlock
	case *ast.Paragraph:
		if !pictured && cueOf(n) != onSlide {
			b.Kind = ProseBlock
		}
	}
	return b
}

// BlockHTML is one of the document's blocks.
func (d *Document) BlockHTML(v View, b Block) string { return v.html(d.text, b.node) }
