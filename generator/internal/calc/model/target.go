package model

import (
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
)

// Target is the sum of some terms of the log density, as the estimator takes it.
func (g *Graph) Target(guesses [][]float64, terms ...[]*autodiff.Node) estimator.Target {
	program := autodiff.Compile(autodiff.Sum(slices.Concat(terms...)...))
	target := estimator.Target{LogDensity: program.Evaluate, Guesses: guesses, HasJumps: program.HasJumps()}
	for _, c := range g.Coordinates {
		target.Domains = append(target.Domains, c.Domain)
	}
	n := len(g.Coordinates)
	target.MaxEvaluations = min(MaxWork/(2*program.Cost()+60*n+1), 20_000_000) + 1
	return target
}

// Posterior is the density of the coordinates, given the data.
func (g *Graph) Posterior(guesses [][]float64) estimator.Target {
	return g.Target(guesses, g.PosteriorTerms())
}

// PosteriorTerms are all the terms of the log density of the coordinates.
func (g *Graph) PosteriorTerms() []*autodiff.Node {
	return slices.Concat(g.Prior, g.Likelihood, g.jacobian)
}

// IsDrawn reports whether a formula depends on a prediction or a discrete unknown, and so not on the coordinates alone.
func (g *Graph) IsDrawn(formula *autodiff.Node) bool {
	for node := range autodiff.Walk(nil, formula) {
		if node.InputPosition() >= len(g.Coordinates) {
			return true
		}
	}
	return false
}

// Complete makes a whole input of coordinates, with uniform numbers that are neither extreme nor alike.
func (g *Graph) Complete(coordinates []float64) []float64 {
	input := slices.Clip(coordinates)
	for len(input) < g.Inputs {
		_, fraction := math.Modf(float64(len(input)) * math.Phi)
		input = append(input, 0.6+0.3*fraction)
	}
	return input
}

// CoordinateOf is the first coordinate of an unknown that is its own coordinates, or −1.
func (g *Graph) CoordinateOf(s *Statement) int {
	return slices.IndexFunc(g.Coordinates, func(c Coordinate) bool { return c.Owner == s && c.IsValue })
}

// FlatPrior is the first unknown with an improper prior, or nil.
func (g *Graph) FlatPrior() *Statement {
	for _, s := range g.Unknowns {
		if g.Laws[s].IsImproper() {
			return s
		}
	}
	return nil
}

// DomainOf holds all values of a statement, as far as its distribution or its outermost function tells.
func (g *Graph) DomainOf(s *Statement) estimator.Domain {
	domain, node := estimator.Reals(), g.Values[s].Node
	switch l := g.Laws[s]; {
	case node.Calls("sigmoid") || node.Calls("cdf"):
		return estimator.Domain{High: 1}
	case l != nil && l.low != nil && l.low.Constant != nil && l.high.Constant != nil:
		domain.Low, domain.High = slices.Min(l.low.Constant), slices.Max(l.high.Constant)
	}
	return domain
}
