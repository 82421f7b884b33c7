package model

import (
	"errors"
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
	for _, observed := range g.Statements {
		if l.Size > 1 && observed.Role == Observed && g.hasRows(observed, l.Size) && g.DependsOn(observed, s.Name) {
			fail(diag.Faultf(s.Offset, "%s is a discrete unknown for each row of %s", s.Name, observed.Name).
				WithFix(mixtureCure))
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
		fail(tooManyCombinations(s).WithFix(mixtureCure))
	case err != nil:
		fail(tooManyCombinations(s).WithFix("narrow its range, or give it a continuous distribution"))
	}
	g.Values[s], g.Prior = unknown, append(g.Prior, l.logDensity(unknown.Node))
}

const mixtureCure = "sum it out of each row with mixture, as in y ~ mixture([w, 1 - w], [normal(a, 1), normal(b, 1)])"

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
	var draws []*autodiff.Node
	for s, l := range g.Laws {
		if l.IsDiscrete() && s.Role != Observed {
			draws = append(draws, g.Values[s].Node)
		}
	}
	return autodiff.DependenceOn(draws...).Holds(formula)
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
	g.Prior, g.Likelihood = append(g.Prior, priorTotal), append(g.Likelihood, autodiff.Call("-", total, priorTotal))
	g.sum.logChances, g.sum.logPriors = autodiff.Call("-", joint, total), prior

	cost := 100
	if joint.Constant == nil {
		cost += 12 * joint.Size
	}
	drawn, column := autodiff.New(len(g.sum.Rows[0]), cost, g.sum.DrawKernel, joint, g.input(1)), 0
	for _, variable := range g.sum.Variables {
		columns := make([]int, variable.Size)
		for i := range columns {
			columns[i], column = column, column+1
		}
		variable.Settle(autodiff.Gather(drawn, columns...))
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
	if joint.Constant == nil && !slices.ContainsFunc(logs, estimator.Reals().Contains) {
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

// Outcomes are all the values of a quantity that discrete draws decide.
type Outcomes struct {
	// Values has the quantity's elements for one outcome after another. Outcomes may have equal values.
	Values []float64
	// LogChances has each outcome's, given the input.
	LogChances *autodiff.Node
	// LogLikelihoods has each outcome's too, if only unknowns decide the quantity. Otherwise it is nil.
	LogLikelihoods *autodiff.Node
	// IsComplete is false if the far tails of a prediction are left out.
	IsComplete bool
}

// Outcomes lists those of a statement. It is nil if a continuous number enters the statement other than through the
// parameters of discrete draws, or if there are too many. The range of a count is what it reaches at some inputs.
func (g *Graph) Outcomes(s *Statement, inputs func() [][]float64) (o *Outcomes) {
	drawnBy := map[*autodiff.Node]*Statement{}
	for other, l := range g.Laws {
		if l.IsDiscrete() && other.Role != Observed {
			drawnBy[g.Values[other].Node] = other
		}
	}
	quantity := g.Values[s].Node
	for node := range autodiff.Walk(func(n *autodiff.Node) bool { return drawnBy[n] == nil }, quantity) {
		if node.InputPosition() >= 0 {
			return nil
		}
	}
	isNeeded := map[*Statement]bool{}
	for node := range autodiff.Walk(nil, quantity) {
		isNeeded[drawnBy[node]] = true
	}
	o = &Outcomes{LogChances: autodiff.Constant(0), IsComplete: true}
	c := enumeration.Table{Rows: [][]float64{nil}}
	if g.dependsOnSummed(quantity) {
		c, o.LogChances, o.LogLikelihoods = g.sum.Table, g.sum.logChances, g.sum.logLikelihoods
	}
	for _, draw := range g.Ordered {
		if !isNeeded[draw] || draw.Role != Prediction {
			continue
		}
		l, variable := g.Laws[draw], g.Values[draw].Node
		within, isCut := reachOf(l, inputs)
		origins, err := c.Extend(variable, l.support(), within)
		var logs *autodiff.Node
		if err != nil || guarded(func() { logs = c.LogsOf(l.logDensity(variable)) }) != nil || logs == nil {
			return nil
		}
		o.LogChances = enumeration.Add(autodiff.Gather(o.LogChances, origins...), logs)
		o.IsComplete, o.LogLikelihoods = o.IsComplete && !isCut, nil
	}
	if quantity.Size*len(c.Rows) > maxNumbers/10 || autodiff.Compile(quantity).Cost() > MaxWork/len(c.Rows) {
		return nil
	}
	o.Values = c.Tabulate(quantity)
	return o
}

// reachOf bounds a law's values: not at all if they are few, and otherwise by its far quantiles at some inputs.
func reachOf(l *Law, inputs func() [][]float64) (within estimator.Domain, isCut bool) {
	const few, tail = 200, 1e-13
	if l.atoms != nil || l.low == nil || isFinite(l.low) && isFinite(l.high) &&
		(!areConstant([]*autodiff.Node{l.low, l.high}) || slices.Max(l.high.Constant)-slices.Min(l.low.Constant) <= few) {
		return estimator.Reals(), false
	}
	at := func(level float64) *autodiff.Node {
		return l.draw(autodiff.Constant(slices.Repeat([]float64{level}, l.Size)...))
	}
	ends := autodiff.Compile(at(tail), at(1-tail))
	within = estimator.Domain{Low: math.Inf(1), High: math.Inf(-1)}
	for _, input := range inputs() {
		values := ends.Values(input)
		within.Low, within.High = min(within.Low, slices.Min(values)), max(within.High, slices.Max(values))
	}
	return within, l.low.Constant == nil || l.high.Constant == nil ||
		within.Low > slices.Min(l.low.Constant) || within.High < slices.Max(l.high.Constant)
}

// agrees checks the logs of regimes against the plain sum, for some of the combinations. They differ if a row's switch
// acts on other rows too, as through a mean.
func (g *Graph) agrees(logs, each *autodiff.Node) bool {
	var places []int
	var rows [][]float64
	for i := 0; i < len(g.sum.Rows); i += 1 + len(g.sum.Rows)/50 {
		places, rows = append(places, i), append(rows, g.sum.Rows[i])
	}
	plain := g.trial(autodiff.Tabulate(autodiff.Sum(each), g.sum.Variables, rows))
	return slices.ContainsFunc(plain, estimator.Reals().Contains) &&
		floats.EqualApprox(g.trial(autodiff.Gather(logs, places...)), plain, 1e-12)
}
