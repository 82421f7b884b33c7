package model

import (
	"slices"

	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// Standardisation writes an unknown whose spread is itself unknown, such as theta ~ normal(mu, tau), through a standard
// score. As tau shrinks, theta is squeezed into a funnel that no one step size fits, but its score is not.
//
// The usual score, (theta − mu)/tau, makes a funnel of its own where the data say much about theta. So the score is
// taken against the normal approximation to theta given both its prior and its data. That is the usual score
// where the data are weak, and theta itself where they are strong. Any such change of coordinates leaves the posterior as it is.
type Standardisation struct {
	// The prior's location and scale are those of the log of the unknown, or its logit, if link names the inverse of that.
	Location, Scale *autodiff.Node
	link            string
	// Multiplier is the tau of an author's own score, as in theta = mu + tau*z, or 1. The data speak of the product.
	Multiplier *autodiff.Node
	First      int // among the coordinates
}

// Approximation is a normal one to what the data alone say about one element, in the form that adds to a prior's.
type Approximation struct{ Precision, PrecisionTimesMean float64 }

// Noise is an unknown to whose power the approximations are proportional: −2 for the sd of the data.
// With no name, they are fixed.
type Noise struct {
	Name  string
	Power float64
}

func (g *Graph) standardisationOf(unknown *Statement) (s Standardisation, ok bool) {
	l := g.Laws[unknown]
	if l.Family == nil || len(l.Family.Parameters) < 2 {
		return s, false
	}
	last := len(l.Family.Parameters) - 1
	a, b := l.Parameters[last-1].Node, l.Parameters[last].Node
	inverse := func(n *autodiff.Node) *autodiff.Node { return call("/", one, n) }
	switch name := l.Family.Name; {
	case name == "lognormal":
		s = Standardisation{Location: a, Scale: b, link: "exp"}
	case l.HasLocationAndScale():
		s = Standardisation{Location: a, Scale: b}
	case name == "gamma":
		s = Standardisation{
			Location: call("log", call("/", a, b)), Scale: call("sqrt", inverse(a)), link: "exp",
		}
	case name == "beta":
		s = Standardisation{Location: call("log", call("/", a, b)), link: "sigmoid"}
		s.Scale = call("sqrt", call("+", inverse(a), inverse(b)))
	default:
		return s, false
	}
	s.Multiplier = one
	if spread := g.multiplierOf(unknown); spread != nil && s.link == "" && s.Scale.Constant != nil && l.Size > 1 &&
		g.Values[spread].Size == 1 {
		s.Multiplier = g.Values[spread].Node
	}
	return s, s.Scale.Constant == nil || s.Multiplier.Constant == nil || g.Approximations[unknown.Name] != nil
}

// multiplierOf is the statement by which the model multiplies a list of unknowns wherever it uses it, or nil.
func (m *Model) multiplierOf(unknown *Statement) *Statement {
	if unknown.index == nil && !unknown.HasSize() {
		return nil
	}
	uses := 0
	var multipliers []*Statement
	for _, s := range m.Statements {
		for _, tree := range s.expressions() {
			for node := range tree.All() {
				if node.Kind == expression.Name && node.Name == unknown.Name {
					uses++
				}
				for i := 0; i < 2 && node.Calls("*"); i++ {
					factor := node.Args[i]
					if factor.Kind == expression.Index {
						factor = factor.Args[0]
					}
					if factor.Name == unknown.Name {
						multipliers = append(multipliers, m.Named[node.Args[1-i].Name])
					}
				}
			}
		}
	}
	if len(multipliers) != uses || len(slices.Compact(multipliers)) != 1 || multipliers[0] == nil ||
		!multipliers[0].isPlain() {
		return nil
	}
	return multipliers[0]
}

// isPlain reports whether s is one unknown with a fixed prior, or a formula of such. It can be built before any list.
func (s *Statement) isPlain() bool {
	if s.Role == Derived {
		return !slices.ContainsFunc(s.Needs, func(needed *Statement) bool {
			return needed.Role == Derived || !needed.isPlain()
		})
	}
	return s.Role == Unknown && len(s.Needs) == 0 && s.index == nil && !s.HasSize()
}

// build makes the unknown from its scores. With no approximations they are the usual ones.
func (s Standardisation) build(g *Graph, scores *autodiff.Node, known []Approximation) (x, logJacobian *autodiff.Node) {
	precision, weighted := make([]float64, scores.Size), make([]float64, scores.Size)
	for i, e := range known {
		precision[i], weighted[i] = e.Precision, e.PrecisionTimesMean
	}
	pull := call("*", call("*", s.Scale, s.Scale), s.Multiplier)
	if g.Noise.Name != "" {
		pull = call("*", pull, g.sharpness)
	}
	shrinkage := call("/", one, call("+", one, call("*", call("*", pull, s.Multiplier), constant(precision...))))
	mean := call("*", shrinkage, call("+", s.Location, call("*", pull, constant(weighted...))))
	sd := call("*", s.Scale, call("sqrt", shrinkage))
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

// IsOurs reports whether the unknown is standardised here, and is not a score of the author's own.
func (s Standardisation) IsOurs() bool { return s.Multiplier == one }
