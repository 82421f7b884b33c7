package construct

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
)

// commonMark is the blocks that goldmark reads as they are.
func commonMark() markdown.Extension {
	return markdown.Extension{
		Blocks: []parser.BlockParser{
			parser.NewThematicBreakParser(),
			markdown.DepthLimited(parser.NewBlockquoteParser()),
			freshParagraph{shieldingParser{parser.NewParagraphParser()}},
			shieldingParser{parser.NewParagraphParser()},
		},
		Collect: []markdown.Handler{markdown.On(collectAsScope[*ast.Blockquote])},
	}
}

func collectAsScope[N ast.Node](r *markdown.Reading, n N) bool {
	r.CollectScope(n)
	return true
}

type freshParagraph struct{ parser.BlockParser }

func (freshParagraph) CanInterruptParagraph() bool { return true }

func (p freshParagraph) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if !markdown.StartsParagraph(markdown.ReadingOf(pc), reader) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}
