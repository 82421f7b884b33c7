package model

import (
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
)

// addUnknown gives an unknown its coordinates, which must each have a fixed domain, and adds its prior.
func (g *graph) addUnknown(s *statement) {
	l := g.lawOf(s)
	if l.isWhole {
		fail(diag.Faultf(s.offset, "%s takes whole numbers and the data depend on it, but only a prediction may be discrete", s.name).
			WithFix("if it is data, give its value beside the model; if not, choose a continuous distribution"))
	}
	if len(g.coordinates)+l.size > maxUnknowns+1 || len(g.coordinates)+l.size > maxUnknowns && !l.isSimplex {
		fail(diag.Faultf(s.offset, "with the %d numbers of %s, the model has more than %d unknown numbers", l.size, s.name, maxUnknowns).
			WithFix("if it is data, check its name against the arguments and the columns"))
	}
	unknown := l.shape
	unknown.divisors = nil
	var logJacobian *autodiff.Node
	switch scaled, canStandardise := g.standardisationOf(s); {
	case l.isSimplex:
		unknown.Node, logJacobian = breakStick(g.addCoordinates(s, l.size-1, estimator.Domain{High: 1}))
	case g.unbounded:
		unknown.Node = g.addValueCoordinates(s, l.size, autodiff.Constant(math.Inf(-1)), autodiff.Constant(math.Inf(1)))
		g.prior = append(g.prior, l.logIsInside(unknown.Node))
	case canStandardise && g.standardises:
		scaled.first = len(g.coordinates)
		g.standardised[s] = scaled
		unknown.Node, logJacobian = scaled.build(g.addCoordinates(s, l.size, estimator.Reals()), g.evidence[s.name])
	case l.low.Constant != nil && l.high.Constant != nil:
		unknown.Node = g.addValueCoordinates(s, l.size, l.low, l.high)
	case isFinite(l.low) && isFinite(l.high):
		unknown.Node = between(l.low, l.high, g.addCoordinates(s, l.size, estimator.Domain{High: 1}))
		logJacobian = autodiff.Call("log", autodiff.Call("-", l.high, l.low))
	case isFinite(l.low):
		unknown.Node = autodiff.Call("+", l.low, g.addCoordinates(s, l.size, estimator.Positives()))
	default:
		unknown.Node = autodiff.Call("-", l.high, g.addCoordinates(s, l.size, estimator.Positives()))
	}
	if logJacobian != nil {
		if logJacobian.Size == 1 && !l.isSimplex { // it stands for every element
			logJacobian = autodiff.Call("*", logJacobian, autodiff.Constant(float64(l.size)))
		}
		g.jacobian = append(g.jacobian, logJacobian)
	}
	g.values[s] = unknown
	g.prior = append(g.prior, l.logDensity(unknown.Node))
}

func (g *graph) addCoordinates(s *statement, size int, domain estimator.Domain) *autodiff.Node {
	for i := range size {
		g.coordinates = append(g.coordinates, coordinate{domain: domain, owner: s, element: i})
	}
	return g.input(size)
}

// addValueCoordinates makes each element of an unknown a coordinate, between fixed bounds.
func (g *graph) addValueCoordinates(s *statement, size int, low, high *autodiff.Node) *autodiff.Node {
	for i := range size {
		domain := estimator.Domain{Low: autodiff.Slot{Value: low.Constant}.At(i), High: autodiff.Slot{Value: high.Constant}.At(i)}
		g.coordinates = append(g.coordinates, coordinate{domain, s, i, true})
	}
	return g.input(size)
}
