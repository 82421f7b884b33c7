package construct

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

// codeBoxes are fenced like code, as ```ad-note and ```{note} are. A fence that no dialect takes opens code.
func codeBoxes() markdown.Extension {
	return markdown.Extension{Blocks: []parser.BlockParser{markdown.DepthLimited(codeBoxParser{})}}
}

var codeFence = regexp.MustCompile("^(?:`{3,}|~{3,})")

type codeBoxParser struct{ markdown.BoxParser }

func (codeBoxParser) Trigger() []byte { return []byte{'`', '~'} }

func (codeBoxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	r := markdown.ReadingOf(pc)
	line := r.Span(tree.CurrentLine(reader)).Trimmed()
	fence := codeFence.FindString(line.Text)
	if fence == "" || strings.Contains(line.Text[len(fence):], "`") {
		return nil, parser.NoChildren
	}
	o := markdown.NewOpener(r, parent, tree.CurrentLine(reader), fence,
		line.Slice(len(fence), len(line.Text)).Trimmed())
	b := o.Box()
	if b == nil {
		return nil, parser.NoChildren
	}
	o.Pass(reader)
	return b, parser.HasChildren
}

func (codeBoxParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	r, b := markdown.ReadingOf(pc), node.(*markdown.Box)
	line := r.Span(tree.CurrentLine(reader)).Trimmed().Text
	if !strings.HasPrefix(line, b.Fence) || strings.Trim(line, b.Fence[:1]) != "" {
		return parser.Continue | parser.HasChildren
	}
	// Authors often fence the code inside with no shorter a line.
	inner := pc.LastOpenedBlock().Node
	if tree.Is[*ast.FencedCodeBlock](inner) && codeFence.FindString(r.Origin.Text[inner.Pos():]) == line {
		return parser.Continue | parser.HasChildren
	}
	b.Closed = true
	reader.AdvanceToEOL()
	return parser.Close
}
