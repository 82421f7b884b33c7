package model

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/enumeration"
	"urok/generator/internal/calc/expression"
)

// The discrete unknowns have no coordinates. The log density is summed over their combinations, so the methods see
// only the continuous ones. Afterwards a combination is drawn given those, from a uniform number, as a prediction is.

// summation is the sum over the discrete unknowns of a graph.
type summation struct {
	enumeration.Table
	// logChances has each combination's, given the coordinates and the data.
	logChances, logLikelihoods, logPriors *autodiff.Node
}

// IsDiscrete reports whether the law gives separate values, each with a probability of its own.
func (l *Law) IsDiscrete() bool { return l.IsWhole || l.atoms != nil }

func (l *Law) support() enumeration.Support {
	return enumeration.Support{Atoms: l.atoms, Low: l.low, High: l.high}
}

// addSummed adds a discrete unknown.
func (g *Graph) addSummed(s *Statement) {
	l := g.lawOf(s)
	for _, observed := range g.Observations() {
		if l.Size > 1 && g.hasRows(observed, l.Size) && g.DependsOn(observed, s.Name) {
			fail(diag.Faultf(s.Offset, "%s is a discrete unknown for each row of %s", s.Name, observed.Name).
				WithFix(mixtureFix))
		}
	}
	unknown := l.shape
	unknown.Node = autodiff.Pending(l.Size)
	if g.Summed = append(g.Summed, s); g.sum.Rows == nil {
		g.sum.Rows = [][]float64{nil}
	}
	switch _, err := g.sum.Extend(unknown.Node, l.support(), estimator.Reals()); {
	case errors.Is(err, enumeration.ErrEndless):
		fail(diag.Faultf(s.Offset, "%s is a discrete unknown, so it needs a finite range that no continuous unknown moves",
			s.Name).
			WithFix("if it is data, give its value beside the model; if not, bound it, as in truncated(poisson(10), 0, 100)"))
	case err != nil && l.Size > 1:
		fail(tooManyCombinations(s).WithFix(mixtureFix))
	case err != nil:
		fail(tooManyCombinations(s).WithFix("narrow its range, or give it a continuous distribution"))
	}
	g.Values[s], g.Prior = unknown, append(g.Prior, l.logDensity(unknown.Node))
}

const mixtureFix = "sum it out of each row with mixture, as in y ~ mixture([w, 1 - w], [normal(a, 1), normal(b, 1)])"

func tooManyCombinations(s *Statement) *diag.Fault {
	return diag.Faultf(s.Offset, "with %s, the discrete unknowns have more than %d combinations", s.Name,
		enumeration.MaxRows)
}

// hasRows reports whether the data of an observed statement are a list of so many numbers.
func (g *Graph) hasRows(observed *Statement, count int) bool {
	return slices.ContainsFunc(g.reads, func(v expression.Variable) bool {
		return len(g.Data[v.Name].Numbers) == count && g.Observation(v.Name) == observed
	})
}

// HoldsDiscreteDraw reports whether a formula is computed from a discrete unknown or prediction.
func (g *Graph) HoldsDiscreteDraw(formula *autodiff.Node) bool {
	return autodiff.DependenceOn(slices.Collect(maps.Keys(g.discreteDraws()))...).Holds(formula)
}

// discreteDraws maps the value of each discrete unknown and prediction to its statement.
func (g *Graph) discreteDraws() map[*autodiff.Node]*Statement {
	draws := map[*autodiff.Node]*Statement{}
	for s, l := range g.Laws {
		if l.IsDiscrete() && s.Role != Observed {
			draws[g.Values[s].Node] = s
		}
	}
	return draws
}

// dependsOnSummed reports whether any of the nodes is computed from a discrete unknown.
func (g *Graph) dependsOnSummed(nodes ...*autodiff.Node) bool {
	return slices.ContainsFunc(nodes, autodiff.DependenceOn(g.sum.Variables...).Holds)
}

// sumOut puts their sum in the place of the terms that hold discrete unknowns, and then draws those unknowns.
func (g *Graph) sumOut() {
	if g.Summed == nil {
		return
	}
	dependence := autodiff.DependenceOn(g.sum.Variables...)
	// The sum hides the turns of its terms, so each is kept for every value of the discrete unknowns that it holds.
	few, many := turnsOf(g.PosteriorTerms()...)
	for _, turn := range slices.Concat(few, g.turns, many[:min(len(many), mostTurns)]) {
		if !dependence.Holds(turn) || len(g.Coordinates) == 0 {
			continue
		}
		if held, _ := g.sum.HeldBy(turn); turn.Size*len(held.Rows) <= mostTurns && !slices.Contains(many, turn) {
			g.turns = append(g.turns, autodiff.Tabulate(turn, held.Variables, held.Rows))
		} else {
			const enough = 5000 // more than the estimator visits, so the rest would change nothing
			_, rows := held.Thinned(1 + max(len(held.Rows), enough)/turn.Size)
			g.manyTurns = append(g.manyTurns, autodiff.Tabulate(turn, held.Variables, rows))
		}
	}
	take := func(terms *[]*autodiff.Node) []*autodiff.Node {
		taken := slices.DeleteFunc(slices.Clone(*terms), func(n *autodiff.Node) bool { return !dependence.Holds(n) })
		*terms = slices.DeleteFunc(*terms, dependence.Holds)
		return taken
	}
	prior := g.logsOf(append(take(&g.Prior), take(&g.jacobian)...)...)
	g.sum.logLikelihoods = g.logLikelihoods(take(&g.Likelihood))
	joint := enumeration.Add(prior, g.sum.logLikelihoods)
	g.requireDefined(prior, joint)
	priorTotal, total := autodiff.LogSumExp(prior), autodiff.LogSumExp(joint)
	g.Prior, g.Likelihood = append(g.Prior, priorTotal), append(g.Likelihood, call("-", total, priorTotal))
	g.sum.logChances, g.sum.logPriors = call("-", joint, total), prior

	cost := 100
	if joint.Constant == nil {
		cost += 12 * joint.Size
	}
	drawn := autodiff.New(len(g.sum.Rows[0]), cost, g.sum.DrawKernel, joint, g.input(1))
	columns := autodiff.Positions(drawn.Size)
	for _, variable := range g.sum.Variables {
		variable.Settle(autodiff.Gather(drawn, columns[:variable.Size]...))
		columns = columns[variable.Size:]
	}
}

func (g *Graph) logsOf(terms ...*autodiff.Node) *autodiff.Node {
	logs := g.sum.LogsOf(terms...)
	if logs == nil {
		fail(diag.Faultf(g.Summed[0].Offset, "summing over %d combinations takes more steps than urok allows",
			len(g.sum.Rows)).
			WithFix("narrow the ranges of the discrete unknowns, or use fewer rows"))
	}
	return logs
}

func (g *Graph) logLikelihoods(terms []*autodiff.Node) *autodiff.Node {
	var quick []*autodiff.Node
	for _, s := range g.Statements {
		if at := slices.Index(terms, g.terms[s]); at >= 0 && g.Laws[s].Family != nil {
			each := EachLogDensity(g.Laws[s].Family, g.Values[s].Node, g.Laws[s].Arguments())
			if logs := g.sum.LogsOfRegimes(each); logs != nil && g.agrees(logs, each) {
				quick, terms = append(quick, logs), slices.Delete(terms, at, at+1)
			}
		}
	}
	sum := g.logsOf(terms...)
	for _, logs := range quick {
		sum = enumeration.Add(sum, logs)
	}
	return sum
}

// requireDefined fails if the priors allow a combination that alone makes the density undefined. Leaving it out would
// silently change them.
func (g *Graph) requireDefined(prior, joint *autodiff.Node) {
	priors, logs := g.trial(prior), g.trial(joint)
	if joint.Constant == nil && !slices.ContainsFunc(logs, isFinite) {
		return // the coordinates of the trial are to blame
	}
	for i, log := range logs {
		if !math.IsNaN(log) && !math.IsInf(log, 1) || math.IsInf(priors[i], -1) {
			continue
		}
		var values []string
		row := g.sum.Rows[i]
		for _, s := range g.Summed {
			values, row = append(values, s.Name+" is "+Show(row[0])), row[g.Values[s].Size:]
		}
		fail(diag.Faultf(g.Summed[0].Offset, "the model is undefined where %s", strings.Join(values, " and ")).
			WithFix("narrow the range, so that no position leaves its list and no parameter its bounds"))
	}
}

// agrees checks the logs of regimes against the plain sum, for some of the combinations. They differ if a row's switch
// acts on other rows too, as through a mean.
func (g *Graph) agrees(logs, each *autodiff.Node) bool {
	places, rows := g.sum.Thinned(50)
	plain := g.trial(autodiff.Tabulate(autodiff.Sum(each), g.sum.Variables, rows))
	return slices.ContainsFunc(plain, isFinite) &&
		floats.EqualApprox(g.trial(autodiff.Gather(logs, places...)), plain, 1e-12)
}
