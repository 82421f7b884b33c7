package autodiff

import (
	"slices"

	"urok/generator/internal/calc/expression"
)

// Planned is the node of a function of whole lists or matrices, such as a sorting or a matrix product.
func Planned(plan expression.Plan, args ...*Node) *Node {
	args = args[:len(args)-plan.Ignores]
	if plan.Pick != nil {
		return picked(plan, args)
	}
	cost := plan.Cost + plan.Len()
	for _, arg := range args {
		cost += arg.Size
	}
	node := New(plan.Len(), cost, func(out Slot, args []Slot) (forward, backward func()) {
		g := expression.Gradient{Out: out.Value, Adjoint: out.Adjoint}
		for _, arg := range args {
			g.Args, g.Adjoints = append(g.Args, arg.Value), append(g.Adjoints, arg.Adjoint)
		}
		if plan.Backward != nil {
			backward = func() { plan.Backward(g) }
		}
		return func() { plan.Forward(g.Out, g.Args) }, backward
	}, args...)
	node.jumps = node.Constant == nil && (plan.Jumps || plan.Backward == nil)
	return node
}

func picked(plan expression.Plan, args []*Node) *Node {
	from := args[0]
	if len(args) > 1 {
		from = Concat(args...)
	}
	positions := make([]int, plan.Len())
	for i := range positions {
		positions[i] = plan.Pick(i)
	}
	if slices.Equal(positions, Positions(from.Size)) {
		return from
	}
	return Gather(from, positions...)
}
