package myst

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

// gate is MyST's {solution-start} or {solution-end}, or the same for an exercise. A box stands between the two.
type gate struct {
	tree.BlockNode
	kind, id string
	opens    bool
}

// newGate returns nil if name is that of no gate.
func newGate(name string) *gate {
	kind, side, _ := strings.Cut(name, "-")
	if kind != markdown.KindSolution && kind != "exercise" || side != "start" && side != "end" {
		return nil
	}
	return &gate{kind: kind, opens: side == "start"}
}

func gateOf(n ast.Node) *gate {
	if b, ok := n.(*markdown.Box); ok {
		g, _ := b.Becomes.(*gate)
		return g
	}
	return nil
}

// gatherGates makes a callout of the blocks from each opening gate to its closing one.
func gatherGates(r *markdown.Reading, parent ast.Node) {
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
		c := markdown.NewCallout(g.kind, markdown.Fixed)
		c.ID = g.id
		whole := tree.Wrap(markdown.NewCalloutBox(r, c, markdown.Span{}), n, last)
		tree.Unwrap(n)
		tree.Unwrap(last)
		n = whole
	}
}

// Collect meets only a gate that has no pair.
func (g *gate) Collect(r *markdown.Reading) {
	report := r.Warn
	if g.kind == markdown.KindSolution && markdown.Withholds(r) {
		report = r.Fail
	}
	report(r.OffsetOf(g), "write both in the same list item or box", "{%s-start} and {%[1]s-end} do not pair here",
		g.kind)
	r.CollectChildren(g)
}
