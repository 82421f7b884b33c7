package autodiff

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/calc/expression"
)

// Call applies the operator or function of a name, element by element.
func Call(name string, args ...*Node) *Node {
	return Apply(expression.Lookup(name, len(args)), args...)
}

// Apply applies a function element by element.
func Apply(f *expression.Function, args ...*Node) *Node {
	switch {
	case f.Name == "log" && args[0].Function != nil && args[0].Function.Log != nil:
		return Apply(args[0].Function.Log, args[0].Args...)
	case f.Name == "^" && slices.Equal(args[1].Constant, []float64{2}):
		return Call("*", args[0], args[0])
	case f.Name == "*" && switchesOff(args[0], args[1]):
		return Call("xlogy", args[0], args[1].Args[0])
	case f.Name == "*" && switchesOff(args[1], args[0]):
		return Call("xlogy", args[1], args[0].Args[0])
	}
	node := linear(f, args)
	if node != nil {
		return node
	}
	cost := 25
	switch {
	case f.Name == "quantile" && f.Family.Name != "normal" && f.Family.Name != "uniform":
		cost = 2000
	case f.Family != nil && f.Log == nil: // a CDF, or a quantile in closed form
		cost = 200
	case len(args) > 1 && expression.Lookup(f.Name, 0) == nil:
		cost = 60
	case expression.Lookup(f.Name, 0) != nil && f.Name != "^":
		cost = 4
	}
	kernel := elementwise(f)
	if direct, directCost := directKernel(f.Name, args); direct != nil {
		kernel, cost = direct, directCost
	}
	node = New(Size(args...), cost*Size(args...), kernel, args...)
	if node.Constant == nil {
		node.Function = f
	}
	return node
}

// switchesOff reports whether a 0 in data drops a logarithm of its own, as in (1 − y)·log(1 − p). It must do so also
// where p has rounded to 1.
func switchesOff(data, log *Node) bool {
	return log.Calls("log") && log.Size >= data.Size && slices.Contains(data.Constant, 0)
}

func elementwise(f *expression.Function) Kernel {
	return func(out Slot, args []Slot) (forward, backward func()) {
		// load takes the single numbers, and lists the arguments that change from element to element.
		var a expression.Args
		lists := make([]int, 0, len(args))
		load := func() {
			lists = lists[:0]
			for j := range args {
				if a[j] = args[j].Value[0]; len(args[j].Value) > 1 {
					lists = append(lists, j)
				}
			}
		}
		forward = func() {
			load()
			for i := range out.Value {
				for _, j := range lists {
					a[j] = args[j].Value[i]
				}
				out.Value[i] = f.Apply(a)
			}
		}
		if f.Partials == nil {
			return forward, nil
		}
		return forward, func() {
			load()
			for i, adjoint := range out.Adjoint {
				if adjoint == 0 { // as in the branch that if does not take, where the derivative may be NaN
					continue
				}
				for _, j := range lists {
					a[j] = args[j].Value[i]
				}
				partials := f.Partials(a, out.Value[i])
				for j := range args {
					args[j].Add(i, adjoint*partials[j])
				}
			}
		}
	}
}

// Sum adds all elements of the nodes.
func Sum(nodes ...*Node) *Node {
	nodes, cost := slices.Clone(nodes), 0
	for i, node := range nodes {
		if node.Calls("log") && node.Size > 1 {
			nodes[i] = New(1, 3*node.Size, sumOfLogs, node.Args[0])
			nodes[i].isLog = true
		}
		cost += nodes[i].Size
	}
	return New(1, cost, func(out Slot, args []Slot) (forward, backward func()) {
		forward = func() {
			out.Value[0] = 0
			for _, arg := range args {
				out.Value[0] += floats.Sum(arg.Value)
			}
		}
		return forward, func() {
			for _, arg := range args {
				floats.AddConst(out.Adjoint[0], arg.Adjoint)
			}
		}
	}, nodes...)
}

// Mean is the mean of a node's elements.
func Mean(list *Node) *Node { return Call("/", Sum(list), Constant(float64(list.Size))) }

// Gather lists the elements at the given positions.
func Gather(list *Node, positions ...int) *Node {
	node := New(len(positions), len(positions), func(out Slot, args []Slot) (forward, backward func()) {
		from := args[0]
		forward = func() {
			for i, position := range positions {
				out.Value[i] = from.Value[position]
			}
		}
		return forward, func() {
			for i, position := range positions {
				from.Adjoint[position] += out.Adjoint[i]
			}
		}
	}, list)
	if isVariable(node) && node.Size > 1 {
		node.terms = []term{{1, Constant(1), list, positions, slices.Repeat([]float64{1}, node.Size)}}
	}
	return node
}

// Positions lists those of a list of some size.
func Positions(size int) []int {
	positions := make([]int, size)
	for i := range positions {
		positions[i] = i
	}
	return positions
}

// Concat joins nodes into one list.
func Concat(nodes ...*Node) *Node {
	size := 0
	for _, node := range nodes {
		size += node.Size
	}
	return New(size, size, func(out Slot, args []Slot) (forward, backward func()) {
		forward = func() {
			at := 0
			for _, arg := range args {
				at += copy(out.Value[at:], arg.Value)
			}
		}
		return forward, func() {
			at := 0
			for _, arg := range args {
				floats.Add(arg.Adjoint, out.Adjoint[at:][:len(arg.Adjoint)])
				at += len(arg.Value)
			}
		}
	}, nodes...)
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
