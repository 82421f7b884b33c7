// Package autodiff computes a formula over lists of numbers, and its exact gradient, by reverse-mode
// automatic differentiation.
//
// A formula is a graph of [Node]s, each of which holds a whole list, so that the cost of a row of data is
// that of its arithmetic. What depends on no input is computed once, as the graph is built. [Compile] orders the graph into
// a [Program], and each goroutine runs that on a [Machine] of its own.
package autodiff

import (
	"slices"

	"urok/generator/internal/calc/expression"
)

// Node is a number, or a list of numbers, in a formula. It does not change once made.
type Node struct {
	Size int
	Args []*Node
	// Constant holds the value of a node that depends on no input, and is nil otherwise.
	Constant []float64
	// Function is what the node applies to Args, element by element, or nil if it does something else.
	Function *expression.Function

	kernel Kernel // nil for an input and a constant
	cost   int
	jumps  bool   // it steps, though it applies no Function
	isLog  bool   // it sums the logarithms of its argument
	input  int    // of an input: where its numbers begin
	terms  []term // of a linear combination
}

// Slot is a node's memory on one machine. Adjoint is the derivative of the result by Value, and nil for a constant.
type Slot struct{ Value, Adjoint []float64 }

// At is element i, or the only one, which stands for all.
func (s Slot) At(i int) float64 { return s.Value[min(i, len(s.Value)-1)] }

// Add adds to the adjoint of the element that At gives, unless the slot is a constant's.
func (s *Slot) Add(i int, amount float64) {
	if s.Adjoint != nil {
		s.Adjoint[min(i, len(s.Adjoint)-1)] += amount
	}
}

// Kernel makes a node's two steps for one machine. forward sets out.Value from the arguments.
// backward, which may be nil, adds to their adjoints from out.Adjoint, and may rely on what forward left.
type Kernel func(out Slot, args []Slot) (forward, backward func())

// Input is the numbers of a machine's input from a position on.
func Input(from, size int) *Node { return &Node{Size: size, input: from} }

// Constant is a node of fixed numbers, of which there must be at least one.
func Constant(values ...float64) *Node { return &Node{Size: len(values), Constant: values} }

// New is a node of any operation. cost is about the nanoseconds that its forward step takes.
func New(size, cost int, kernel Kernel, args ...*Node) *Node {
	if slices.ContainsFunc(args, isVariable) {
		return &Node{Size: size, Args: args, kernel: kernel, cost: cost}
	}
	slots := make([]Slot, len(args))
	for i, arg := range args {
		slots[i].Value = arg.Constant
	}
	values := make([]float64, size)
	forward, _ := kernel(Slot{Value: values}, slots)
	forward()
	return Constant(values...)
}

// Size is the size of the result of combining nodes element by element. Each must have that size, or size 1.
func Size(nodes ...*Node) int {
	size := 1
	for _, node := range nodes {
		size = max(size, node.Size)
	}
	return size
}

// At is element i of a constant, or the only one, which stands for all.
func (n *Node) At(i int) float64 { return Slot{Value: n.Constant}.At(i) }

// Calls reports whether the node applies the function of this name.
func (n *Node) Calls(name string) bool { return n.Function != nil && n.Function.Name == name }

// IsPower reports whether the node raises one argument to the power of the other.
func (n *Node) IsPower() bool { return n.Calls("^") || n.Calls("pow") }

// TakesLog reports whether the node is a logarithm of its argument, or the sum of them.
func (n *Node) TakesLog() bool {
	return n.isLog || n.Calls("log") || n.Calls("log2") || n.Calls("log10")
}

// InputPosition is where the numbers of an input begin, and −1 for any other node.
func (n *Node) InputPosition() int {
	if n.isInput() {
		return n.input
	}
	return -1
}
