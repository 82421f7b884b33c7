package model

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
)

// addUnknown gives an unknown its coordinates, which must each have a fixed domain, and adds its prior.
func (g *Graph) addUnknown(s *Statement) {
	l := g.lawOf(s)
	if len(g.Coordinates)+l.Size > maxUnknowns+1 || len(g.Coordinates)+l.Size > maxUnknowns && !l.isSimplex {
		fail(diag.Faultf(s.Offset, "with the %d numbers of %s, the model has more than %d unknown numbers", l.Size, s.Name,
			maxUnknowns).
			WithFix("if it is data, check its name against the arguments and the columns"))
	}
	if l.fromScores != nil && g.Standardises && !g.dependsOnSummed(l.Parameters[0].Node, l.Parameters[1].Node) {
		g.addCorrelated(s, l)
		return
	}
	unknown := l.shape
	var logJacobian *autodiff.Node
	switch scaled, canStandardise := g.standardisationOf(s); {
	case l.isSimplex:
		unknown.Node, logJacobian = breakStick(g.addCoordinates(s, l.Size-1, estimator.Domain{High: 1}))
	case g.Unbounded:
		unknown.Node = g.addValueCoordinates(s, l.Size, minusInfinity, infinity)
		g.Prior = append(g.Prior, l.logIsInside(unknown.Node))
	case canStandardise && g.Standardises && !g.dependsOnSummed(scaled.Location, scaled.Scale, scaled.Multiplier):
		scaled.First = len(g.Coordinates)
		g.Standardised[s] = scaled
		unknown.Node, logJacobian = scaled.build(g, g.addCoordinates(s, l.Size, estimator.Reals()), g.Approximations[s.Name])
	case l.low.Constant != nil && l.high.Constant != nil:
		unknown.Node = g.addValueCoordinates(s, l.Size, l.low, l.high)
	default:
		unknown.Node, logJacobian = g.addBounded(s, l.Size, l.low, l.high)
	}
	if logJacobian != nil {
		if logJacobian.Size == 1 && !l.isSimplex { // it stands for every element
			logJacobian = call("*", logJacobian, constant(float64(l.Size)))
		}
		g.jacobian = append(g.jacobian, logJacobian)
	}
	g.Values[s] = unknown
	g.Prior = append(g.Prior, l.logDensity(unknown.Node))
}

// addBounded builds an unknown between bounds of which at least one is random. logJacobian is nil if it is 0.
func (g *Graph) addBounded(s *Statement, size int, low, high *autodiff.Node) (x, logJacobian *autodiff.Node) {
	switch {
	case isPartlyOpen(low) || isPartlyOpen(high):
		var elements, logJacobians []*autodiff.Node
		for i := range size {
			x, logJacobian := g.addBounded(s, 1, autodiff.Gather(low, i%low.Size), autodiff.Gather(high, i%high.Size))
			elements, logJacobians = append(elements, x), append(logJacobians, cmp.Or(logJacobian, zero))
		}
		return autodiff.Concat(elements...), autodiff.Concat(logJacobians...)
	case isBound(low) && isBound(high):
		return between(low, high, g.addCoordinates(s, size, estimator.Domain{High: 1})), call("log", call("-", high, low))
	case isBound(low):
		return call("+", low, g.addCoordinates(s, size, estimator.Positives())), nil
	}
	return call("-", high, g.addCoordinates(s, size, estimator.Positives())), nil
}

// isPartlyOpen reports a list of fixed bounds of which only some are infinite.
func isPartlyOpen(bound *autodiff.Node) bool {
	return slices.ContainsFunc(bound.Constant, isFinite) && !isFinite(floats.Sum(bound.Constant))
}

func (g *Graph) addCoordinates(s *Statement, size int, domain estimator.Domain) *autodiff.Node {
	for i := range size {
		g.Coordinates = append(g.Coordinates, Coordinate{Domain: domain, Owner: s, Element: i})
	}
	return g.input(size)
}

// addValueCoordinates makes each element of an unknown a coordinate, between fixed bounds.
func (g *Graph) addValueCoordinates(s *Statement, size int, low, high *autodiff.Node) *autodiff.Node {
	for i := range size {
		g.Coordinates = append(g.Coordinates, Coordinate{estimator.Domain{Low: low.At(i), High: high.At(i)}, s, i, true})
	}
	return g.input(size)
}
