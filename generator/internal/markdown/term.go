package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
)

var termKey = regexp.MustCompile(`^\{\s*k\s*=\s*"?([\pL\d_-]+)"?\s*\}`)

// term is [text]{k=key}: prose tied to the formulas and curves with the same key.
type term struct {
	inlineNode
	key string
}

// termParser reads a term, or any other text in brackets that has attributes.
type termParser struct{}

func (termParser) Trigger() []byte { return []byte{'['} }

func (termParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	block, at := stateOf(pc).inline(parent, reader)
	closer := block.closerOf(at)
	if closer == 0 || !strings.HasPrefix(block.Text[closer:], "]{") {
		return nil
	}
	after := closer + 1
	rest, _, _ := strings.Cut(scan.Head(block.Text[after:], maxAttributes), "\n")
	if m := termKey.FindStringSubmatch(rest); m != nil {
		return block.openBracket(reader, 1, closer, after+len(m[0]), &term{key: m[1]})
	}
	end := after + len(attributeList.FindString(rest))
	if a := readAttributes(block.Slice(after, end)); a.id != "" || a.isForeign() || a.mayHide() {
		stateOf(pc).refuseSolutionClass(a, block.Offset(at))
		return block.openBracket(reader, 1, closer, end, stateOf(pc).newStyledText(a))
	}
	return nil
}

func (n *term) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write(`<span class="term" data-k="`, html.EscapeString(n.key), `" tabindex="0">`)
	} else {
		r.write("</span>")
	}
	return ast.WalkContinue
}
