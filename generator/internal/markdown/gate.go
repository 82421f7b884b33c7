package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// gate is MyST's {solution-start} or {solution-end}, or the same for an exercise. A box stands between the two.
type gate struct {
	blockNode
	kind, id string
	opens    bool
}

// newGate returns nil if name is that of no gate.
func newGate(name string) *gate {
	kind, side, _ := strings.Cut(name, "-")
	if kind != kindSolution && kind != "exercise" || side != "start" && side != "end" {
		return nil
	}
	return &gate{kind: kind, opens: side == "start"}
}

func gateOf(n ast.Node) *gate {
	if b, ok := n.(*box); ok {
		g, _ := b.becomes.(*gate)
		return g
	}
	return nil
}

// gatherGates makes a callout of the blocks from each opening gate to its closing one.
func (s *state) gatherGates(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		g := gateOf(n)
		if g == nil || !g.opens {
			continue
		}
		last := n.NextSibling()
		for last != nil && (gateOf(last) == nil || gateOf(last).kind != g.kind) {
			last = last.NextSibling()
		}
		if last == nil || gateOf(last).opens {
			return
		}
		c := newCallout(g.kind, fixed)
		c.id = g.id
		c.AppendChild(c, s.newTitle(c, Span{}))
		wrap(c, n, last)
		unwrap(n)
		unwrap(last)
		n = c
	}
}

// collect meets only a gate that has no pair.
func (g *gate) collect(s *state, tags *openTags) {
	report := s.warn
	if g.kind == kindSolution && s.withholds() {
		report = s.fail
	}
	report(s.offsetOf(g), "write both in the same list item or box", "{%s-start} and {%[1]s-end} do not pair here", g.kind)
	s.collectChildren(g, tags)
}
