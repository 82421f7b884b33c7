package model

import (
	"math"
	"slices"

	"urok/generator/internal/calc/autodiff"
)

// Row is one observation: an element of an observed statement, or the whole of one that its law does not part.
type Row struct {
	*Statement
	Index int
}

// RowLogLikelihoods has the log likelihood of each row of an observed statement, given the unknowns and the other rows.
func (g *Graph) RowLogLikelihoods(s *Statement) *autodiff.Node {
	switch l, data := g.Laws[s], g.Values[s].Node; {
	case l.Family != nil:
		return eachLogLikelihood(l.Family, data, l.Arguments())
	case l.each != nil:
		return l.each(data)
	default:
		return l.logDensity(data)
	}
}

// NeedsRefit reports whether no weighting of the posterior can leave a row out. So it is if the row may rule out values
// of continuous unknowns that the others allow, as the largest does for the bound of a uniform distribution.
func (g *Graph) NeedsRefit(s *Statement) func(index int) bool {
	l, data := g.Laws[s], g.Values[s].Constant
	least, greatest := slices.Min(data), slices.Max(data)
	// [Graph.SummedOut] takes the likelihood for the sum of its rows, which that of a correlated list is not.
	isJoint := func(observed *Statement) bool { return g.Laws[observed].isJoint }
	isUnsummable := g.Summed != nil && slices.ContainsFunc(g.Observations(), isJoint)
	return func(index int) bool {
		binds := func(bound *autodiff.Node, extreme float64) bool {
			return bound != nil && bound.Constant == nil && (bound.Size > 1 || data[index] == extreme)
		}
		return isUnsummable || len(g.Coordinates) > 0 && (binds(l.low, least) || binds(l.high, greatest))
	}
}

// SummedOut takes the log likelihoods of all rows, and gives each one's given the other rows and the continuous unknowns
// alone. One row may all but rule out a value of a discrete unknown, which no draw then has. It is nil if too large.
func (g *Graph) SummedOut(rows *autodiff.Node) *autodiff.Node {
	if g.Summed == nil {
		return rows
	}
	count := len(g.sum.Rows)
	if count*rows.Size > maxNumbers/10 {
		return nil
	}
	return autodiff.New(rows.Size, 15*count*rows.Size,
		func(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
			priors, table := args[0], args[1].Value
			sums, impossible := make([]float64, count), make([]int, count) // of the possible rows, and how many are not
			logs, shares := make([]float64, count), make([]float64, count)
			logTotalWithout := func(row int) float64 {
				for c := range logs {
					left, own := impossible[c], 0.0
					if row >= 0 && table[c*rows.Size+row] > math.Inf(-1) {
						own = table[c*rows.Size+row]
					} else if row >= 0 {
						left--
					}
					if logs[c] = priors.At(c) + sums[c] - own; left > 0 {
						logs[c] = math.Inf(-1)
					}
				}
				top, total := autodiff.Shares(shares, logs)
				return top + math.Log(total)
			}
			return func() {
				clear(sums)
				clear(impossible)
				for k, log := range table {
					if log > math.Inf(-1) {
						sums[k/rows.Size] += log
					} else {
						impossible[k/rows.Size]++
					}
				}
				whole := logTotalWithout(-1)
				for row := range out.Value {
					out.Value[row] = whole - logTotalWithout(row)
				}
			}, nil
		}, g.sum.logPriors, autodiff.Tabulate(rows, g.sum.Variables, g.sum.Rows))
}

// likelihoodWithout is that of a statement's other rows.
func (g *Graph) likelihoodWithout(row Row) *autodiff.Node {
	l, each := g.Laws[row.Statement], g.RowLogLikelihoods(row.Statement)
	if l.isJoint {
		return call("-", l.logDensity(g.Values[row.Statement].Node), autodiff.Gather(each, row.Index))
	}
	others := slices.Delete(autodiff.Positions(each.Size), row.Index, row.Index+1)
	if len(others) == 0 {
		return zero
	}
	return autodiff.Sum(autodiff.Gather(each, others...))
}
