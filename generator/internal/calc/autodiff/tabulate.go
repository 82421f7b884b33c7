package autodiff

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Tabulate computes a formula for each row of a table, and joins the results. A row holds the numbers of all the
// variables, which may be any nodes of the formula. What depends on none of them is computed only once.
func Tabulate(formula *Node, variables []*Node, rows [][]float64) *Node {
	// The formula becomes a program of its own. Its input is a row, and then the parts that it shares between rows.
	inputs, width := map[*Node]*Node{}, 0
	for _, variable := range variables {
		inputs[variable], width = Input(width, variable.Size), width+variable.Size
	}
	rowWidth, dependence := width, DependenceOn(variables...)
	var shared []*Node
	for node := range Walk(func(n *Node) bool { return dependence.Holds(n) && inputs[n] == nil }, formula) {
		if node.Constant == nil && !dependence.Holds(node) {
			inputs[node], width, shared = Input(width, node.Size), width+node.Size, append(shared, node)
		}
	}
	program, size := Compile(Substitute(formula, inputs)), formula.Size
	return New(size*len(rows), (program.Cost()+width/4)*len(rows), func(out Slot, args []Slot) (forward, backward func()) {
		machine, input, gradient := program.NewMachine(), make([]float64, width), make([]float64, width)
		forward = func() {
			at := rowWidth
			for _, arg := range args {
				at += copy(input[at:], arg.Value)
			}
			for i, row := range rows {
				copy(input, row)
				machine.Run(input)
				copy(out.Value[i*size:], machine.Outputs[0])
			}
		}
		if size > 1 { // no density needs the gradient of a list
			return forward, nil
		}
		return forward, func() {
			negligible := 1e-17 * floats.Norm(out.Adjoint, math.Inf(1))
			for i, adjoint := range out.Adjoint {
				if !(math.Abs(adjoint) > negligible) {
					continue
				}
				copy(input, rows[i])
				machine.Run(input)
				machine.differentiate(gradient)
				at := rowWidth
				for _, arg := range args {
					floats.AddScaled(arg.Adjoint, adjoint, gradient[at:][:len(arg.Adjoint)])
					at += len(arg.Value)
				}
			}
		}
	}, shared...)
}

// Pending is a node whose formula is not known yet, because that will be made from the nodes that use this one.
// It is 1 until [Node.Settle].
func Pending(size int) *Node {
	return &Node{Size: size, kernel: func(out Slot, _ []Slot) (forward, backward func()) {
		return func() {
			for i := range out.Value {
				out.Value[i] = 1
			}
		}, nil
	}}
}

// Settle gives a pending node its formula, which must not hold the node. No program of it may be in use.
func (n *Node) Settle(formula *Node) {
	*n = *formula
	n.terms = nil // later formulas must hold the node itself, and not what it is made of
}
