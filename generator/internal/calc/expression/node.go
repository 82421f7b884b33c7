package expression

import "iter"

// Kind says what a [Node] is.
type Kind int

// The kinds of node.
const (
	Number      Kind = iota // Value
	Name                    // the variable Name
	Call                    // Function of Args, element by element. Operators are functions too
	Reduction               // Function of the list Args[0], such as its sum
	List                    // of Args
	Index                   // Args[0][Args[1]]
	precomputed             // what [Expr.Bind] has computed in advance
)

// Node is an expression as a tree.
type Node struct {
	Kind     Kind
	Offset   int // in bytes: of a function's name, an operator or an opening bracket
	Value    float64
	Name     string
	Function *Function
	Args     []*Node

	slot     int     // of a Name, among the variables
	computed operand // of a precomputed node
}

// All yields the nodes of the tree, each after its arguments.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	for _, argument := range n.Args {
		if !argument.walk(yield) {
			return false
		}
	}
	return yield(n)
}

// Any reports whether some node of the tree passes the test.
func (n *Node) Any(test func(*Node) bool) bool {
	return !n.walk(func(node *Node) bool { return !test(node) })
}

// Start is the offset at which the expression's text begins, but for opening parentheses.
func (n *Node) Start() int {
	start := n.Offset
	for node := range n.All() {
		start = min(start, node.Offset)
	}
	return start
}

// Calls reports whether the node applies the function or operator of this name, element by element.
func (n *Node) Calls(name string) bool {
	return n.Kind == Call && n.Function.Name == name
}

func newCall(f *Function, offset int, arguments ...*Node) *Node {
	return &Node{Kind: Call, Offset: offset, Function: f, Args: arguments}
}
