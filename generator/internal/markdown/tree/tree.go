// Package tree has the helpers for goldmark's nodes and lines that every construct uses.
package tree

import "github.com/yuin/goldmark/ast"

// Is reports whether a node has a type.
func Is[N ast.Node](n ast.Node) bool {
	_, ok := n.(N)
	return ok
}

// KindOwn is the kind of all our nodes, which are told apart by their types.
var KindOwn = ast.NewNodeKind("Urok")

// InlineNode is what every inline node of ours embeds.
type InlineNode struct{ ast.BaseInline }

// Kind is KindOwn.
func (*InlineNode) Kind() ast.NodeKind { return KindOwn }

// Dump does nothing. goldmark has it for debugging.
func (*InlineNode) Dump([]byte, int) {}

// BlockNode is what every block of ours embeds.
type BlockNode struct{ ast.BaseBlock }

// Kind is KindOwn.
func (*BlockNode) Kind() ast.NodeKind { return KindOwn }

// Dump does nothing.
func (*BlockNode) Dump([]byte, int) {}

// Children is a snapshot, so the tree may change while it is ranged over.
func Children(n ast.Node) []ast.Node {
	all := make([]ast.Node, 0, n.ChildCount())
	for c := n.FirstChild(); c != nil; c = c.NextSibling() {
		all = append(all, c)
	}
	return all
}

// Adopt moves the children of from to the end of n.
func Adopt[N ast.Node](n N, from ast.Node) N {
	for _, c := range Children(from) {
		n.AppendChild(n, c)
	}
	return n
}

// Wrap puts n in the place of the siblings from first to last, which become its children.
func Wrap[N ast.Node](n N, first, last ast.Node) N {
	parent, after := first.Parent(), last.NextSibling()
	n.SetPos(first.Pos())
	parent.InsertBefore(parent, first, n)
	for n.NextSibling() != after {
		n.AppendChild(n, n.NextSibling())
	}
	return n
}

// Unwrap puts the children of n in its place.
func Unwrap(n ast.Node) {
	for _, child := range Children(n) {
		n.Parent().InsertBefore(n.Parent(), n, child)
	}
	Remove(n)
}

// Replace puts a node in the place of another.
func Replace(old, with ast.Node) {
	old.Parent().ReplaceChild(old.Parent(), old, with)
}

// Remove takes a node out of the tree.
func Remove(n ast.Node) {
	n.Parent().RemoveChild(n.Parent(), n)
}

// Append adds a child at the end of n.
func Append[N ast.Node](n N, child ast.Node) N {
	n.AppendChild(n, child)
	return n
}

// FirstVisit reports whether it is asked of a node and a key for the first time. A handler that wraps a node and
// collects the wrapper meets the node again.
func FirstVisit(n ast.Node, key string) bool {
	_, visited := n.AttributeString(key)
	n.SetAttributeString(key, true)
	return !visited
}

// ItemNode is embedded by a block that is to become an item of a list.
type ItemNode struct{ BlockNode }

func (*ItemNode) isItem() {}

// IsItem reports an item of a list, or a block that is to become one.
func IsItem(n ast.Node) bool {
	_, isToBe := n.(interface{ isItem() })
	return isToBe || Is[*ast.ListItem](n)
}
