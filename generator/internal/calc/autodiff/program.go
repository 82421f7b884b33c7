package autodiff

import (
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
)

// Program is the nodes that some outputs need, in an order in which they can be computed. It is safe for concurrent use.
type Program struct {
	outputs []*Node
	order   []*Node
	places  map[*Node]int
	idle    sync.Pool
}

// Compile makes the program of the outputs.
func Compile(outputs ...*Node) *Program {
	p := &Program{outputs: outputs, places: map[*Node]int{}}
	for _, output := range outputs {
		p.add(output)
	}
	p.idle.New = func() any { return p.NewMachine() }
	return p
}

// add puts a node after its arguments.
func (p *Program) add(node *Node) {
	if _, isAdded := p.places[node]; isAdded {
		return
	}
	for _, arg := range node.Args {
		p.add(arg)
	}
	p.places[node], p.order = len(p.order), append(p.order, node)
}

// Cost is about the nanoseconds that one run takes. It is the same on every computer, so it can bound work.
func (p *Program) Cost() (cost int) {
	for _, node := range p.order {
		if node.Constant == nil {
			cost += 10 + node.cost
		}
	}
	return cost
}

// Reads reports whether the program depends on the input at a position.
func (p *Program) Reads(position int) bool {
	return slices.ContainsFunc(p.order, func(n *Node) bool {
		return n.isInput() && position >= n.input && position < n.input+n.Size
	})
}

// HasJumps reports whether the input passes through a function that only steps, such as floor or a comparison.
func (p *Program) HasJumps() bool {
	return slices.ContainsFunc(p.order, func(n *Node) bool {
		return n.jumps || n.Function != nil && n.Function.Partials == nil
	})
}

func (n *Node) isInput() bool { return n.kernel == nil && n.Constant == nil }

// Evaluate is the first number of the first output. If gradient is not nil, it gets the derivatives by the input.
func (p *Program) Evaluate(input, gradient []float64) float64 {
	m, _ := p.idle.Get().(*Machine)
	defer p.idle.Put(m)
	m.Run(input)
	if gradient != nil {
		m.differentiate(gradient)
	}
	return m.Outputs[0][0]
}

// Values is all numbers of all outputs, in a new slice.
func (p *Program) Values(input []float64) []float64 {
	m, _ := p.idle.Get().(*Machine)
	defer p.idle.Put(m)
	m.Run(input)
	return slices.Concat(m.Outputs...)
}

// Machine is the memory for one run of a program at a time.
type Machine struct {
	// Outputs has the value of each output after [Machine.Run]. The next run writes over it.
	Outputs [][]float64

	program           *Program
	slots             []Slot
	inputs            []*Node
	inputSlots        []Slot
	adjoints          []float64
	forward, backward []func()
}

// NewMachine makes a machine for the program.
func (p *Program) NewMachine() *Machine {
	m := &Machine{program: p, slots: make([]Slot, len(p.order))}
	size := 0
	for _, node := range p.order {
		if node.Constant == nil {
			size += node.Size
		}
	}
	// The padding keeps two machines off one line of the processor's cache.
	const padding = 16
	memory := make([]float64, 2*(size+padding))
	values, adjoints := memory[padding:][:size], memory[padding+size:][:size]
	m.adjoints = adjoints
	for i, node := range p.order {
		if node.Constant != nil {
			m.slots[i].Value = node.Constant
			continue
		}
		m.slots[i] = Slot{values[:node.Size], adjoints[:node.Size]}
		values, adjoints = values[node.Size:], adjoints[node.Size:]
		if node.isInput() {
			m.inputs, m.inputSlots = append(m.inputs, node), append(m.inputSlots, m.slots[i])
			continue
		}
		args := make([]Slot, len(node.Args))
		for j, arg := range node.Args {
			args[j] = m.slots[p.places[arg]]
		}
		forward, backward := node.kernel(m.slots[i], args)
		if m.forward = append(m.forward, forward); backward != nil {
			m.backward = append(m.backward, backward)
		}
	}
	for _, output := range p.outputs {
		m.Outputs = append(m.Outputs, m.Value(output))
	}
	return m
}

// Run computes the outputs.
func (m *Machine) Run(input []float64) {
	for i, node := range m.inputs {
		copy(m.inputSlots[i].Value, input[node.input:][:node.Size])
	}
	for _, step := range m.forward {
		step()
	}
}

func (m *Machine) differentiate(gradient []float64) {
	clear(m.adjoints)
	clear(gradient)
	m.slots[m.program.places[m.program.outputs[0]]].Add(0, 1)
	for _, step := range slices.Backward(m.backward) {
		step()
	}
	for i, node := range m.inputs {
		floats.Add(gradient[node.input:][:node.Size], m.inputSlots[i].Adjoint)
	}
}

// Value is that of any node of the program, after [Machine.Run].
func (m *Machine) Value(node *Node) []float64 { return m.slots[m.program.places[node]].Value }

// OutOfDomain traces a NaN in a node back to a function that was given a number outside its domain, as in sqrt(−1).
// It is nil if the NaN came from an overflow or an underflow instead, as in ∞ − ∞ or 0/0.
func (m *Machine) OutOfDomain(node *Node) *Node {
	for _, arg := range node.Args {
		if slices.ContainsFunc(m.Value(arg), math.IsNaN) {
			return m.OutOfDomain(arg)
		}
	}
	if node.Function == nil || node.Function.Family != nil || node.Calls("/") {
		return nil
	}
	for i, value := range m.Value(node) {
		if math.IsNaN(value) &&
			!slices.ContainsFunc(node.Args, func(arg *Node) bool { return math.IsInf(Slot{Value: m.Value(arg)}.At(i), 0) }) {
			return node
		}
	}
	return nil
}

// LeastInRange is far enough from the limit of float64 to leave room for a posterior around a point that is checked.
const LeastInRange = 1e-280

// AtLimit finds a computed number that the first output feels, and that float64 hardly holds: it is about to overflow
// or underflow, or so close to 1 that its last digits count, as those of p do in log(1 − p). The node is nil if none is.
func (p *Program) AtLimit(input []float64) (*Node, float64) {
	m, _ := p.idle.Get().(*Machine)
	defer p.idle.Put(m)
	m.Run(input)
	m.differentiate(make([]float64, len(input)))
	for i, slot := range m.slots {
		for j, slope := range slot.Adjoint {
			x := slot.Value[j]
			size, effect := math.Abs(x), math.Abs(slope*x)
			isExtreme := (size < LeastInRange || size > 1/LeastInRange && size <= math.MaxFloat64) && effect > 1e-3
			if (isExtreme || math.Abs(x-1) < 1e-9 && effect > 1e12 && effect <= math.MaxFloat64) && !p.order[i].isInput() {
				return p.order[i], x
			}
		}
	}
	return nil, 0
}
