package markdown

import (
	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

// ownNode is a node of ours. It writes its own HTML, so that a construct stays in one file.
type ownNode interface {
	ast.Node
	render(r *renderer, entering bool) ast.WalkStatus
}

// collector is a node of ours that lists itself and its content in the document.
type collector interface {
	collect(s *state, tags *openTags)
}

func is[N ast.Node](n ast.Node) bool {
	_, ok := n.(N)
	return ok
}

var kindOwn = ast.NewNodeKind("Urok")

type inlineNode struct{ ast.BaseInline }

func (*inlineNode) Kind() ast.NodeKind { return kindOwn }
func (*inlineNode) Dump([]byte, int)   {}

type blockNode struct{ ast.BaseBlock }

func (*blockNode) Kind() ast.NodeKind { return kindOwn }
func (*blockNode) Dump([]byte, int)   {}

// children is a snapshot, so the tree may change while it is ranged over.
func children(n ast.Node) []ast.Node {
	all := make([]ast.Node, 0, n.ChildCount())
	for c := n.FirstChild(); c != nil; c = c.NextSibling() {
		all = append(all, c)
	}
	return all
}

// adopt moves the children of from to the end of n.
func adopt[N ast.Node](n N, from ast.Node) N {
	for _, c := range children(from) {
		n.AppendChild(n, c)
	}
	return n
}

// wrap puts n in the place of the siblings from first to last, which become its children.
func wrap[N ast.Node](n N, first, last ast.Node) N {
	parent, after := first.Parent(), last.NextSibling()
	n.SetPos(first.Pos())
	parent.InsertBefore(parent, first, n)
	for n.NextSibling() != after {
		n.AppendChild(n, n.NextSibling())
	}
	return n
}

// unwrap puts the children of n in its place.
func unwrap(n ast.Node) {
	for _, child := range children(n) {
		n.Parent().InsertBefore(n.Parent(), n, child)
	}
	remove(n)
}

func replace(old, with ast.Node) {
	old.Parent().ReplaceChild(old.Parent(), old, with)
}

func remove(n ast.Node) {
	n.Parent().RemoveChild(n.Parent(), n)
}

// onlyChild is the one child of n besides blank text, or nil.
func onlyChild(n ast.Node, source []byte) ast.Node {
	var only ast.Node
	for c := n.FirstChild(); c != nil; c = c.NextSibling() {
		if t, ok := c.(*ast.Text); ok && scan.IsBlankText(string(t.Value(source))) {
			continue
		}
		if only != nil {
			return nil
		}
		only = c
	}
	return only
}
