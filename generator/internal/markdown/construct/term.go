package construct

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func terms() markdown.Extension {
	return markdown.Extension{Inlines: []parser.InlineParser{markdown.Inline("[", readTerm)}}
}

var termKey = regexp.MustCompile(`^\{\s*k\s*=\s*"?([\pL\d_-]+)"?\s*\}`)

// term is [text]{k=key}: prose tied to the formulas and curves with the same key.
type term struct {
	tree.InlineNode
	key string
}

// readTerm reads a term, or any other text in brackets that has attributes.
func readTerm(c markdown.Cursor) ast.Node {
	closer := c.CloserOf(c.At)
	if closer == 0 || !strings.HasPrefix(c.Text[closer:], "]{") {
		return nil
	}
	after := closer + 1
	rest, _, _ := strings.Cut(scan.Head(c.Text[after:], scan.MaxAttributes), "\n")
	if m := termKey.FindStringSubmatch(rest); m != nil {
		return c.OpenBracket(1, closer, after+len(m[0]), &term{key: m[1]})
	}
	end := after + len(scan.LeadingAttributes(rest))
	if a := scan.ReadAttributes(c.Slice(after, end)); a.ID != "" || a.IsForeign() || a.MayHide() {
		markdown.RefuseSolutionClass(c.Reading, a, c.Offset(c.At))
		return c.OpenBracket(1, closer, end, newStyledText(c.Reading, a))
	}
	return nil
}

func (n *term) Render(w *markdown.Renderer) {
	w.Write(`<span class="term" data-k="`, html.EscapeString(n.key), `" tabindex="0">`)
	w.Children(n)
	w.Write("</span>")
}
