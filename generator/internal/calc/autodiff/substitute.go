package autodiff

import (
	"iter"
	"slices"
)

// Walk yields each node of some formulas once, before its arguments. It goes on to the arguments of a node only if
// enter is nil, or true of that node.
func Walk(enter func(*Node) bool, roots ...*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		seen := map[*Node]bool{}
		for pending := slices.Clone(roots); len(pending) > 0; {
			node := pending[len(pending)-1]
			if pending = pending[:len(pending)-1]; seen[node] {
				continue
			}
			if seen[node] = true; !yield(node) {
				return
			}
			if enter == nil || enter(node) {
				pending = append(pending, node.Args...)
			}
		}
	}
}

// Substitute is a formula with some of its nodes replaced by others of the same size. What then depends on no input
// is computed at once.
func Substitute(formula *Node, replacements map[*Node]*Node) *Node {
	done := map[*Node]*Node{}
	var rebuild func(*Node) *Node
	rebuild = func(node *Node) *Node {
		if replacement := replacements[node]; replacement != nil {
			return replacement
		}
		if done[node] != nil {
			return done[node]
		}
		args := make([]*Node, len(node.Args))
		for i, arg := range node.Args {
			args[i] = rebuild(arg)
		}
		result := node
		if !slices.Equal(args, node.Args) {
			if result = New(node.Size, node.cost, node.kernel, args...); result.Constant == nil {
				result.Function = node.Function
			}
		}
		done[node] = result
		return result
	}
	return rebuild(formula)
}

// Dependence tells which nodes are computed from some given ones.
type Dependence map[*Node]bool

// DependenceOn starts from the given nodes, which count as dependent themselves.
func DependenceOn(nodes ...*Node) Dependence {
	d := Dependence{}
	for _, node := range nodes {
		d[node] = true
	}
	return d
}

// Holds reports whether a node is dependent.
func (d Dependence) Holds(node *Node) bool {
	holds, isKnown := d[node]
	if !isKnown {
		holds = slices.ContainsFunc(node.Args, d.Holds)
		d[node] = holds
	}
	return holds
}
