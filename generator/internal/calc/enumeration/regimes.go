package enumeration

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/calc/autodiff"
)

// mostRegimes bounds the distributions among which discrete unknowns may switch a row, for the quick sum.
const mostRegimes = 8

// stretch is neighbouring rows of the data that one combination puts in the same regime.
type stretch struct{ combination, regime, from, to int }

// LogsOfRegimes is [Table.LogsOf] for data whose rows the variables only switch between a few distributions, as a change point
// does. Each row's density is then computed once for each regime, and not for each combination. each is the log
// density of each row. The result is nil if the variables do more than that.
func (c *Table) LogsOfRegimes(each *autodiff.Node) *autodiff.Node {
	switches := c.switchesOf(each)
	if switches == nil || each.Size == 1 || each.Size*len(c.Rows) > maxWork/50 {
		return nil
	}
	stretches, settings := c.stretchesOf(switches, each.Size)
	if stretches == nil {
		return nil
	}
	var regimes []*autodiff.Node
	for _, setting := range settings {
		fixed := map[*autodiff.Node]*autodiff.Node{}
		for i, node := range switches {
			fixed[node] = autodiff.Constant(slices.Repeat(setting[i:i+1], node.Size)...)
		}
		regimes = append(regimes, autodiff.Substitute(each, fixed))
	}
	cost := 4 * each.Size * len(regimes)
	for _, s := range stretches {
		if cost += 3; s.from > 0 && s.to < each.Size {
			cost += 5 + (s.to-s.from)/2
		}
	}
	return autodiff.New(len(c.Rows), cost, stretchKernel(stretches), regimes...)
}

// switchesOf lists the largest parts of a formula that the variables alone decide. It is nil unless each has one number,
// or one for each element, and they meet other unknowns.
func (c *Table) switchesOf(formula *autodiff.Node) (switches []*autodiff.Node) {
	var inputs []*autodiff.Node
	for node := range autodiff.Walk(nil, formula) {
		if node.InputPosition() >= 0 {
			inputs = append(inputs, node)
		}
	}
	discrete, continuous := autodiff.DependenceOn(c.Variables...), autodiff.DependenceOn(inputs...)
	isMixed := func(n *autodiff.Node) bool { return discrete.Holds(n) && continuous.Holds(n) }
	for node := range autodiff.Walk(isMixed, formula) {
		switch {
		case isMixed(node) || !discrete.Holds(node):
		case node == formula || node.Size != 1 && node.Size != formula.Size:
			return nil
		default:
			switches = append(switches, node)
		}
	}
	return switches
}

// stretchesOf also gives the values of the switches in each regime. Both are nil if there are too many regimes.
func (c *Table) stretchesOf(switches []*autodiff.Node, size int) (stretches []stretch, settings [][]float64) {
	setting, first := make([]float64, len(switches)), 0
	for rows := range slices.Chunk(c.Rows, 1+1_000_000/size) {
		part, tables := Table{c.Variables, rows}, make([][]float64, len(switches))
		for i, node := range switches {
			tables[i] = part.Tabulate(node)
		}
		for at := range len(rows) * size {
			combination, row := at/size, at%size
			for i, node := range switches {
				setting[i] = tables[i][combination*node.Size+min(row, node.Size-1)]
			}
			regime := slices.IndexFunc(settings, func(known []float64) bool { return slices.Equal(known, setting) })
			if regime < 0 {
				regime, settings = len(settings), append(settings, slices.Clone(setting))
			}
			switch {
			case len(settings) > mostRegimes || len(stretches) > 10*MaxRows:
				return nil, nil
			case row > 0 && stretches[len(stretches)-1].regime == regime:
				stretches[len(stretches)-1].to++
			default:
				stretches = append(stretches, stretch{first + combination, regime, row, row + 1})
			}
		}
		first += len(rows)
	}
	return stretches, settings
}

// stretchKernel sums each combination's stretches. One at either end of the data is a running sum. The difference of
// two running sums would serve the others, but it loses a stretch's digits to a far worse fit elsewhere.
func stretchKernel(stretches []stretch) autodiff.Kernel {
	return func(out autodiff.Slot, regimes []autodiff.Slot) (forward, backward func()) {
		size := len(regimes[0].Value)
		// heads[r][i] stands for the first i rows in regime r, and tails[r][i] for the rest.
		heads, tails := make([][]float64, len(regimes)), make([][]float64, len(regimes))
		for r := range regimes {
			heads[r], tails[r] = make([]float64, size+1), make([]float64, size+1)
		}
		forward = func() {
			for r, regime := range regimes {
				heads[r][0], tails[r][size] = 0, 0
				for i, log := range regime.Value {
					heads[r][i+1], tails[r][size-1-i] = heads[r][i]+log, tails[r][size-i]+regime.Value[size-1-i]
				}
			}
			clear(out.Value)
			for _, s := range stretches {
				switch {
				case s.from == 0:
					out.Value[s.combination] += heads[s.regime][s.to]
				case s.to == size:
					out.Value[s.combination] += tails[s.regime][s.from]
				default:
					out.Value[s.combination] += floats.Sum(regimes[s.regime].Value[s.from:s.to])
				}
			}
		}
		return forward, func() {
			for r := range regimes {
				clear(heads[r])
				clear(tails[r])
			}
			for _, s := range stretches {
				switch adjoint := out.Adjoint[s.combination]; {
				case math.Abs(adjoint) < 1e-17 || regimes[s.regime].Adjoint == nil:
				case s.from == 0:
					heads[s.regime][s.to] += adjoint
				case s.to == size:
					tails[s.regime][s.from] += adjoint
				default:
					floats.AddConst(adjoint, regimes[s.regime].Adjoint[s.from:s.to])
				}
			}
			for r, regime := range regimes {
				var fromHeads, fromTails float64
				for i := range regime.Adjoint {
					fromHeads, fromTails = fromHeads+heads[r][size-i], fromTails+tails[r][i]
					regime.Adjoint[size-1-i] += fromHeads
					regime.Adjoint[i] += fromTails
				}
			}
		}
	}
}
