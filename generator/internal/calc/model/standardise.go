package model

import (
	"context"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// standardisation writes an unknown whose spread is itself unknown, such as theta ~ normal(mu, tau), through a standard
// score. As tau shrinks, theta is squeezed into a funnel that no one step size fits, but its score is not.
//
// The usual score, (theta − mu)/tau, makes a funnel of its own where the data say much about theta. So the score is
// taken against the normal approximation to theta given both its prior and its data. That is the usual score
// where the data are weak, and theta itself where they are strong. Any such change of coordinates leaves the posterior as it is.
type standardisation struct {
	// The prior's location and scale are those of the log of the unknown, or its logit, if link names the inverse of that.
	location, scale *autodiff.Node
	link            string
	// multiplier is the tau of an author's own score, as in theta = mu + tau*z, or 1. The data speak of the product.
	multiplier *autodiff.Node
	first      int // among the coordinates
}

// evidence is the normal approximation to what the data alone say about one element, in the form that adds to a prior's.
type evidence struct{ Precision, PrecisionTimesMean float64 }

func (g *graph) standardisationOf(unknown *statement) (s standardisation, ok bool) {
	l := g.laws[unknown]
	if l.family == nil || len(l.family.Parameters) < 2 {
		return s, false
	}
	last := len(l.family.Parameters) - 1
	a, b := l.parameters[last-1].Node, l.parameters[last].Node
	inverse := func(n *autodiff.Node) *autodiff.Node { return autodiff.Call("/", one, n) }
	switch name := l.family.Name; {
	case name == "lognormal":
		s = standardisation{location: a, scale: b, link: "exp"}
	case l.hasLocationAndScale():
		s = standardisation{location: a, scale: b}
	case name == "gamma":
		s = standardisation{location: autodiff.Call("log", autodiff.Call("/", a, b)), scale: autodiff.Call("sqrt", inverse(a)), link: "exp"}
	case name == "beta":
		s = standardisation{location: autodiff.Call("log", autodiff.Call("/", a, b)), link: "sigmoid"}
		s.scale = autodiff.Call("sqrt", autodiff.Call("+", inverse(a), inverse(b)))
	default:
		return s, false
	}
	s.multiplier = one
	if spread := g.multiplierOf(unknown); spread != nil && s.link == "" && s.scale.Constant != nil && l.size > 1 && g.values[spread].Size == 1 {
		s.multiplier = g.values[spread].Node
	}
	return s, s.scale.Constant == nil || s.multiplier.Constant == nil
}

// multiplierOf is the statement by which the model multiplies a list of unknowns wherever it uses it, or nil.
func (m *Model) multiplierOf(unknown *statement) *statement {
	if unknown.index == nil && !slices.ContainsFunc(unknown.law.Arguments, isSize) {
		return nil
	}
	uses := 0
	var multipliers []*statement
	for _, s := range m.statements {
		for _, tree := range s.expressions() {
			for node := range tree.All() {
				if node.Kind == expression.Name && node.Name == unknown.name {
					uses++
				}
				for i := 0; i < 2 && node.Calls("*"); i++ {
					factor := node.Args[i]
					if factor.Kind == expression.Index {
						factor = factor.Args[0]
					}
					if factor.Name == unknown.name {
						multipliers = append(multipliers, m.named[node.Args[1-i].Name])
					}
				}
			}
		}
	}
	if len(multipliers) != uses || len(slices.Compact(multipliers)) != 1 || multipliers[0] == nil || !multipliers[0].isPlain() {
		return nil
	}
	return multipliers[0]
}

// isPlain reports whether s is one unknown with a fixed prior, or a formula of such. It can be built before any list.
func (s *statement) isPlain() bool {
	if s.role == Derived {
		return !slices.ContainsFunc(s.needs, func(needed *statement) bool { return needed.role == Derived || !needed.isPlain() })
	}
	return s.role == Unknown && len(s.needs) == 0 && s.index == nil && !slices.ContainsFunc(s.law.Arguments, isSize)
}

// build makes the unknown from its scores. With no evidence they are the usual ones.
func (s standardisation) build(scores *autodiff.Node, known []evidence) (unknown, logJacobian *autodiff.Node) {
	precision, weighted := make([]float64, scores.Size), make([]float64, scores.Size)
	for i, e := range known {
		precision[i], weighted[i] = e.Precision, e.PrecisionTimesMean
	}
	call := autodiff.Call
	pull := call("*", call("*", s.scale, s.scale), s.multiplier)
	shrinkage := call("/", one, call("+", one, call("*", call("*", pull, s.multiplier), autodiff.Constant(precision...))))
	mean := call("*", shrinkage, call("+", s.location, call("*", pull, autodiff.Constant(weighted...))))
	sd := call("*", s.scale, call("sqrt", shrinkage))
	linked, logJacobian := call("+", mean, call("*", sd, scores)), call("log", sd)
	switch s.link {
	case "exp":
		return call("exp", linked), call("+", logJacobian, linked)
	case "sigmoid":
		logSlope := call("+", call("log", call("sigmoid", linked)), call("log", call("sigmoid", call("neg", linked))))
		return call("sigmoid", linked), call("+", logJacobian, logSlope)
	}
	return linked, logJacobian
}

// weighEvidence measures the likelihood's slope and curvature in each standardised element, at a point that fits the data.
// The graph has no evidence yet.
func (g *graph) weighEvidence(ctx context.Context, guesses [][]float64) (map[string][]evidence, error) {
	at, err := estimator.Ascend(ctx, g.posterior(guesses))
	if err != nil {
		return nil, err
	}
	likelihood := g.target(nil, g.likelihood).LogDensity
	slopeAt := func(i int, step float64) float64 {
		moved, gradient := slices.Clone(at), make([]float64, len(at))
		moved[i] += step
		likelihood(moved, gradient)
		return gradient[i]
	}
	found := map[string][]evidence{}
	for s, scaled := range g.standardised {
		machine := autodiff.Compile(autodiff.Call("*", scaled.multiplier, scaled.location), autodiff.Call("*", scaled.multiplier, scaled.scale)).NewMachine()
		machine.Run(at)
		found[s.name] = make([]evidence, g.laws[s].size)
		for element := range found[s.name] {
			i := scaled.first + element
			location, scale := autodiff.Slot{Value: machine.Outputs[0]}.At(element), autodiff.Slot{Value: machine.Outputs[1]}.At(element)
			step := 1e-3 * (math.Abs(at[i]) + 1e-3)
			above, below := slopeAt(i, step), slopeAt(i, -step)
			precision := (below - above) / (2 * step * scale * scale)
			// The slope is left out where it would put the data's own estimate far from a point that fits them.
			pull := min(max((above+below)/2/scale, -2*math.Sqrt(precision)), 2*math.Sqrt(precision))
			if e := (evidence{precision, precision*(location+scale*at[i]) + pull}); precision > 0 && estimator.Reals().Contains(e.PrecisionTimesMean) {
				found[s.name][element] = e
			}
		}
	}
	return found, nil
}

// collapses reports whether the joint density grows without bound as a spread shrinks and its groups close in on their centre.
func (g *graph) collapses(from []float64) bool {
	density := g.target(nil, g.prior, g.likelihood).LogDensity
	centred := slices.Clone(from[:len(g.coordinates)])
	isScore := func(i int) bool { return g.standardised[g.coordinates[i].owner].multiplier == one }
	hasScores := false
	for i := range centred {
		if isScore(i) {
			centred[i], hasScores = 0, true
		}
	}
	for i, c := range g.coordinates {
		origin := c.domain.Unconstrain(from[i])
		for _, direction := range []float64{-1, 1} {
			at := func(distance float64) float64 {
				x := slices.Clone(centred)
				x[i] = c.domain.Constrain(origin + direction*distance)
				return density(x, nil)
			}
			if !isScore(i) && hasScores && at(30) > at(25)+1 && at(25) > at(20)+1 && math.Abs(at(30)-2*at(25)+at(20)) < 1 {
				return true
			}
		}
	}
	return false
}
