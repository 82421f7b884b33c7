package expression

import (
	"iter"
	"slices"
)

// Kind says what an [Expr] is.
type Kind int

// The kinds of node.
const (
	Number       Kind = iota // Value
	Name                     // the variable Name
	Text                     // 'Name' in quotes
	Label                    // Name alone in square brackets, where no variable has that name
	Call                     // Function of Args, element by element. Operators are functions too
	Reduction                // Function that summarises the whole of Args[0], such as its sum
	Transform                // any other Function of whole lists and matrices
	List                     // of Args
	Index                    // Args[0][Args[1], …]
	Distribution             // Form, where a function takes one. Args are its arguments
	Fixed                    // a list that [Compiled.Bind] has computed in advance
)

// Expr is an expression whose names have been looked up: what a [syntax.Node] means.
type Expr struct {
	Kind     Kind
	Offset   int // in bytes: of a function's name, an operator or an opening bracket
	Value    float64
	Name     string
	Function *Function
	Args     []*Expr
	Form     *Form

	slot  int      // of a Name, among the variables
	fixed *operand // of a Fixed node
	upper *Expr    // 1 minus the node, if that is a CDF. It serves only while names are resolved
}

// All yields the nodes of the tree, each after its arguments.
func (n *Expr) All() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { n.walk(yield) }
}

func (n *Expr) walk(yield func(*Expr) bool) bool {
	for _, argument := range n.Args {
		if !argument.walk(yield) {
			return false
		}
	}
	return yield(n)
}

// Any reports whether some node of the tree passes the test.
func (n *Expr) Any(test func(*Expr) bool) bool {
	return !n.walk(func(node *Expr) bool { return !test(node) })
}

// Reads reports whether the tree has the variable of a name.
func (n *Expr) Reads(name string) bool {
	return n.Any(func(node *Expr) bool { return node.Kind == Name && node.Name == name })
}

// Rewritten copies the tree from the top down, with what replace gives in place of each node for which that is not nil.
func (n *Expr) Rewritten(replace func(*Expr) *Expr) *Expr {
	if other := replace(n); other != nil {
		return other
	}
	copied := *n
	copied.Args = slices.Clone(n.Args)
	for i, argument := range n.Args {
		copied.Args[i] = argument.Rewritten(replace)
	}
	if n.Form != nil {
		copied.Form = new(*n.Form)
		copied.Form.Arguments = copied.Args
	}
	return &copied
}

// Start is the offset at which the expression's text begins, but for opening parentheses.
func (n *Expr) Start() int {
	start := n.Offset
	for node := range n.All() {
		start = min(start, node.Offset)
	}
	return start
}

// Calls reports whether the node applies the function or operator of this name, element by element.
func (n *Expr) Calls(name string) bool {
	return n.Kind == Call && n.Function.Name == name
}

// Numbers are those of a Fixed node, and nil for any other.
func (n *Expr) Numbers() []float64 {
	if n.fixed == nil {
		return nil
	}
	return n.fixed.Numbers
}

// NewCall is the node of a function with its arguments.
func NewCall(f *Function, offset int, arguments ...*Expr) *Expr {
	kind := Call
	switch {
	case f.isSummary:
		kind = Reduction
	case f.Plan != nil:
		kind = Transform
	}
	return &Expr{Kind: kind, Offset: offset, Function: f, Args: arguments}
}
