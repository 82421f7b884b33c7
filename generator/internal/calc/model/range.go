package model

import (
	"cmp"
	"math"
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
)

// A graph computes in plain float64, where a long product sticks at the least number, or becomes 0 and cuts the
// posterior off. That matters where a logarithm or a division makes it large again.

// RangeFix is the way round a product that is out of range.
const RangeFix = "add logarithms instead, with logsumexp for a sum, or divide a recurrence by its sum at each step"

// RangeCheck watches the computed arguments of logarithms, and the computed divisors.
type RangeCheck struct {
	// Nodes must be in the program of the machine that is checked.
	Nodes  []*autodiff.Node
	owners []*Statement
	isLog  []bool
}

// RangeCheck finds what to watch in the whole model.
func (g *Graph) RangeCheck() *RangeCheck {
	c, seen, isDrawn := &RangeCheck{}, map[*autodiff.Node]bool{}, map[*autodiff.Node]bool{}
	watch := func(s *Statement, roots ...*autodiff.Node) {
		enter := func(node *autodiff.Node) bool { return !seen[node] }
		var met []*autodiff.Node
		for node := range autodiff.Walk(enter, roots...) {
			met = append(met, node)
			isLog := node.TakesLog()
			if seen[node] || !isLog && !node.Calls("/") {
				continue
			}
			if last := node.Args[len(node.Args)-1]; last.Args != nil && !isDrawn[last] {
				c.Nodes, c.owners, c.isLog = append(c.Nodes, last), append(c.owners, s), append(c.isLog, isLog)
			}
		}
		for _, node := range met {
			seen[node] = true
		}
	}
	for s := range g.Laws {
		isDrawn[g.Values[s].Node] = true
	}
	for _, s := range g.Ordered {
		if s.Role == Derived {
			watch(s, g.Values[s].Node)
		} else if g.terms[s] != nil {
			watch(s, g.terms[s])
		}
	}
	watch(g.Ordered[0], g.Prior...)
	return c
}

// Fault is nil if all is in range after the machine's last run.
func (c *RangeCheck) Fault(machine *autodiff.Machine) *diag.Fault {
	for i, node := range c.Nodes {
		for _, x := range machine.Value(node) {
			size := math.Abs(x)
			if size > 0 && size < autodiff.LeastInRange || c.isLog[i] && size > 1/autodiff.LeastInRange && isFinite(size) {
				return atLimit(c.owners[i].Offset, x)
			}
		}
	}
	return nil
}

// CheckLimits fails if, at some inputs, the likelihood or a part of a density rests on a number that float64 hardly
// holds. The posterior would end where that is lost.
func (g *Graph) CheckLimits(inputs [][]float64) *diag.Fault {
	terms := mapped(g.Ordered, func(s *Statement) *autodiff.Node {
		return autodiff.Sum(cmp.Or(g.factors[s], zero), cmp.Or(g.terms[s], zero))
	})
	program := autodiff.Compile(autodiff.Sum(terms...))
	for _, input := range inputs {
		if node, x := program.AtLimit(input); node != nil {
			return atLimit(g.Ordered[slices.IndexFunc(terms, autodiff.DependenceOn(node).Holds)].Offset, x)
		}
	}
	return nil
}

func atLimit(offset int, x float64) *diag.Fault {
	if math.Round(x) == 1 {
		return diag.Faultf(offset, "a number here is too near 1 for float64 to keep its distance from 1").
			WithFix("look for an outlier in the data; with target +=, write log(1 - cdf(…)) in one piece, or use expm1")
	}
	return diag.Faultf(offset, "a number here is about %.0e, too near the limit of float64", x).WithFix(RangeFix)
}
