package model

import (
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

// Narrows reports whether a row may rule out values of the unknowns that the other rows allow, as the largest does
// for the bound of a uniform distribution.
func (g *Graph) Narrows(s *Statement) func(index int) bool {
	l, data := g.Laws[s], g.Values[s].Constant
	least, greatest := slices.Min(data), slices.Max(data)
	return func(index int) bool {
		binds := func(bound *autodiff.Node, extreme float64) bool {
			return bound != nil && bound.Constant == nil && (bound.Size > 1 || data[index] == extreme)
		}
		return binds(l.low, least) || binds(l.high, greatest)
	}
}

// likelihoodWithout is that of a statement's other rows.
func (g *Graph) likelihoodWithout(row Row) *autodiff.Node {
	l, each := g.Laws[row.Statement], g.RowLogLikelihoods(row.Statement)
	if l.isJoint {
		return autodiff.Call("-", l.logDensity(g.Values[row.Statement].Node), autodiff.Gather(each, row.Index))
	}
	var others []int
	for i := range each.Size {
		if i != row.Index {
			others = append(others, i)
		}
	}
	if others == nil {
		return autodiff.Constant(0)
	}
	return autodiff.Sum(autodiff.Gather(each, others...))
}
