package myst

import (
	"regexp"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

// A gate is MyST's {solution-start} or {solution-end}, or the same for an exercise. A box stands between the two.

// gateLine captures the kind and the side of a gate.
var gateLine = regexp.MustCompile("^[`~:]+\\s*\\{(solution|exercise)-(start|end)\\}")

// gateOf returns "" for a node that is no gate.
func gateOf(n ast.Node) (kind string, opens bool) {
	if b, ok := n.(*markdown.Box); ok && b.Fence != "" {
		if m := gateLine.FindStringSubmatch(b.Opener.Text); m != nil {
			return m[1], m[2] == "start"
		}
	}
	return "", false
}

// gatherGates moves into the box of each opening gate the blocks up to its closing one.
func gatherGates(r *markdown.Reading, parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		kind, opens := gateOf(n)
		if kind == "" {
			continue
		}
		box, last := n.(*markdown.Box), n.NextSibling()
		box.Fence = "" // it is a gate no more
		for ; opens && last != nil; last = last.NextSibling() {
			if other, _ := gateOf(last); other == kind {
				break
			}
		}
		if _, reopens := gateOf(last); !opens || last == nil || reopens {
			report := r.Warn
			if box.IsKeptBack(r) {
				report = r.Fail
			}
			report(r.OffsetOf(n), "write both in the same list item or box", "{%s-start} and {%[1]s-end} do not pair here", kind)
			continue
		}
		for n.NextSibling() != last {
			tree.Append(n, n.NextSibling())
		}
		tree.Adopt(n, last)
		tree.Remove(last)
	}
}
