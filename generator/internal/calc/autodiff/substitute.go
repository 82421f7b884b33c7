package autodiff

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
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

// InputPosition is where the numbers of an input begin, and −1 for any other node.
func (n *Node) InputPosition() int {
	if n.isInput() {
		return n.input
	}
	return -1
}

// LogSumExp is the log of the sum of the exponentials of a list. NaN counts as −∞, as it does in a log density.
func LogSumExp(logs *Node) *Node {
	return New(1, 12*logs.Size, func(out Slot, args []Slot) (forward, backward func()) {
		shares, total := make([]float64, logs.Size), 0.0
		forward = func() {
			var top float64
			top, total = Shares(shares, args[0].Value)
			out.Value[0] = top + math.Log(total)
		}
		return forward, func() {
			if total > 0 {
				floats.AddScaled(args[0].Adjoint, out.Adjoint[0]/total, shares)
			}
		}
	}, logs)
}

// Shares writes the exponential of each log over that of the greatest, and returns that log and the sum of the shares.
func Shares(shares, logs []float64) (top, total float64) {
	top = math.Inf(-1)
	for _, log := range logs {
		if log > top {
			top = log
		}
	}
	for i, log := range logs {
		if shares[i] = 0; log-top > -745 {
			shares[i] = math.Exp(log - top)
			total += shares[i]
		}
	}
	return top, total
}
