package construct

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func terms() markdown.Extension {
	return markdown.Extension{Inlines: []parser.InlineParser{termParser{}}}
}

var termKey = regexp.MustCompile(`^\{\s*k\s*=\s*"?([\pL\d_-]+)"?\s*\}`)

// term is [text]{k=key}: prose tied to the formulas and curves with the same key.
type term struct {
	tree.InlineNode
	key string
}

// termParser reads a term, or any other text in brackets that has attributes.
type termParser struct{}

func (termParser) Trigger() []byte { return []byte{'['} }

func (termParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	block, at := markdown.ReadingOf(pc).Inline(parent, reader)
	closer := block.CloserOf(at)
	if closer == 0 || !strings.HasPrefix(block.Text[closer:], "]{") {
		return nil
	}
	after := closer + 1
	rest, _, _ := strings.Cut(scan.Head(block.Text[after:], scan.MaxAttributes), "\n")
	if m := termKey.FindStringSubmatch(rest); m != nil {
		return block.OpenBracket(reader, 1, closer, after+len(m[0]), &term{key: m[1]})
	}
	end := after + len(scan.LeadingAttributes(rest))
	if a := scan.ReadAttributes(block.Slice(after, end)); a.ID != "" || a.IsForeign() || a.MayHide() {
		markdown.RefuseSolutionClass(markdown.ReadingOf(pc), a, block.Offset(at))
		return block.OpenBracket(reader, 1, closer, end, newStyledText(markdown.ReadingOf(pc), a))
	}
	return nil
}

func (n *term) Render(w *markdown.Renderer) {
	w.Write(`<span class="term" data-k="`, html.EscapeString(n.key), `" tabindex="0">`)
	w.Children(n)
	w.Write("</span>")
}
