package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const maxTerm = 1024

var termKey = regexp.MustCompile(`^\]\{\s*k\s*=\s*"?([\pL\d_-]+)"?\s*\}`)

// term is [text]{k=key}: prose tied to the formulas and curves with the same key.
type term struct {
	inlineNode
	key string
}

// termMark is one end of a term. The ends are paired after emphasis is, since either may enclose the other.
type termMark struct {
	inlineNode
	segment text.Segment
	key     string
	end     *termMark
}

type termParser struct{}

func (termParser) Trigger() []byte { return []byte{'[', ']'} }

func (termParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	block, at := stateOf(pc).inline(parent, reader)
	mark, length := block.termEnds[at], 1
	if mark != nil {
		length = len(termKey.FindString(block.Text[at:]))
	} else if mark = block.openTerm(at); mark == nil {
		return nil
	}
	mark.segment = literal(reader, length).(*ast.Text).Segment
	return mark
}

// openTerm returns the first mark of the term that starts at an index, if one does.
func (b *inlineBlock) openTerm(at int) *termMark {
	content := head(b.Text, at+maxTerm)
	if content[at] != '[' || !strings.Contains(content[at:], "]{") {
		return nil
	}
	for i, depth := at+1, 1; i < len(content); i = skipAtom(content, i) {
		switch content[i] {
		case '[':
			depth++
		case ']':
			if depth--; depth > 0 {
				continue
			}
			m := termKey.FindStringSubmatch(content[i:])
			if m == nil || strings.Contains(m[0], "\n") {
				return nil
			}
			if b.termEnds == nil {
				b.termEnds = map[int]*termMark{}
			}
			b.termEnds[i] = &termMark{}
			return &termMark{key: m[1], end: b.termEnds[i]}
		}
	}
	return nil
}

func pairTerms(parent ast.Node) {
	for c := parent.FirstChild(); c != nil; c = c.NextSibling() {
		mark, ok := c.(*termMark)
		if !ok {
			continue
		}
		if mark.end == nil || mark.end.Parent() != parent {
			c = ast.NewTextSegment(mark.segment)
		} else {
			c = &term{key: mark.key}
			for mark.NextSibling() != mark.end {
				c.AppendChild(c, mark.NextSibling())
			}
			remove(mark.end)
		}
		replace(mark, c)
	}
}

func (n *term) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write(`<span class="term" data-k="`, html.EscapeString(n.key), `" tabindex="0">`)
	} else {
		r.write("</span>")
	}
	return ast.WalkContinue
}
