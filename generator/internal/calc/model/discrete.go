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
	"urok/generator/internal/calc/expression"
)

// The discrete unknowns have no coordinates. The log density is summed over their combinations, so the methods see
// only the continuous ones. Afterwards a combination is drawn given those, from a uniform number, as a prediction is.

// summation is the sum over the discrete unknowns of a graph.
type summation struct {
	combinations
	// logChances has each combination's, given the coordinates and the data.
	logChances, logLikelihoods, logPriors *autodiff.Node
}

// IsDiscrete reports whether the law gives separate values, each with a probability of its own.
func (l *Law) IsDiscrete() bool { return l.IsWhole || l.atoms != nil }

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
	if g.Summed = append(g.Summed, s); g.sum.rows == nil {
		g.sum.rows = [][]float64{nil}
	}
	switch _, err := g.sum.extend(unknown.Node, l, estimator.Reals()); {
	case errors.Is(err, errEndless):
		fail(diag.Faultf(s.Offset, "%s is a discrete unknown, so it needs a finite range that no continuous unknown moves", s.Name).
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
	return diag.Faultf(s.Offset, "with %s, the discrete unknowns have more than %d combinations", s.Name, maxCombinations)
}

// hasRows reports whether the data of an observed statement are a list of so many numbers.
func (g *Graph) hasRows(observed *Statement, count int) bool {
	return slices.ContainsFunc(g.reads, func(v expression.Variable) bool {
		return len(g.Data[v.Name].Numbers) == count && g.Observation(v.Name) == observed
	})
}

// dependsOnSummed reports whether any of the nodes is computed from a discrete unknown.
func (g *Graph) dependsOnSummed(nodes ...*autodiff.Node) bool {
	return slices.ContainsFunc(nodes, autodiff.DependenceOn(g.sum.variables...).Holds)
}

// sumOut puts their sum in the place of the terms that hold discrete unknowns, and then draws those unknowns.
func (g *Graph) sumOut() {
	if g.Summed == nil {
		return
	}
	first, dependence := g.Summed[0], autodiff.DependenceOn(g.sum.variables...)
	take := func(terms *[]*autodiff.Node) []*autodiff.Node {
		taken := slices.DeleteFunc(slices.Clone(*terms), func(n *autodiff.Node) bool { return !dependence.Holds(n) })
		*terms = slices.DeleteFunc(*terms, dependence.Holds)
		return taken
	}
	prior := g.sum.logsOf(first.Offset, append(take(&g.Prior), take(&g.jacobian)...)...)
	g.sum.logLikelihoods = g.logLikelihoods(take(&g.Likelihood))
	joint := addLists(prior, g.sum.logLikelihoods)
	g.requireDefined(prior, joint)
	priorTotal, total := autodiff.LogSumExp(prior), autodiff.LogSumExp(joint)
	g.Prior, g.Likelihood = append(g.Prior, priorTotal), append(g.Likelihood, autodiff.Call("-", total, priorTotal))
	g.sum.logChances, g.sum.logPriors = autodiff.Call("-", joint, total), prior

	cost := 100
	if joint.Constant == nil {
		cost += 12 * joint.Size
	}
	drawn, column := autodiff.New(len(g.sum.rows[0]), cost, g.sum.drawKernel, joint, g.input(1)), 0
	for _, variable := range g.sum.variables {
		columns := make([]int, variable.Size)
		for i := range columns {
			columns[i], column = column, column+1
		}
		variable.Settle(autodiff.Gather(drawn, columns...))
	}
}

func (g *Graph) logLikelihoods(terms []*autodiff.Node) *autodiff.Node {
	var quick []*autodiff.Node
	for _, s := range g.Statements {
		if at := slices.Index(terms, g.terms[s]); at >= 0 && g.Laws[s].Family != nil {
			each := EachLogDensity(g.Laws[s].Family, g.Values[s].Node, g.Laws[s].Arguments())
			if logs := g.sum.logsOfRegimes(each); logs != nil && g.agrees(logs, each) {
				quick, terms = append(quick, logs), slices.Delete(terms, at, at+1)
			}
		}
	}
	sum := g.sum.logsOf(g.Summed[0].Offset, terms...)
	for _, logs := range quick {
		sum = addLists(sum, logs)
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
		row := g.sum.rows[i]
		for _, s := range g.Summed {
			values, row = append(values, s.Name+" is "+Show(row[0])), row[g.Values[s].Size:]
		}
		fail(diag.Faultf(g.Summed[0].Offset, "the model is undefined where %s", strings.Join(values, " and ")).
			WithFix("narrow the range, so that no position leaves its list and no parameter its bounds"))
	}
}

// drawKernel draws a row from the logs of the rows' weights, and a uniform number.
func (c *combinations) drawKernel(out autodiff.Slot, args []autodiff.Slot) (forward, backward func()) {
	logs, sums := args[0], make([]float64, len(c.rows))
	isKnown := false
	return func() {
		if !isKnown {
			autodiff.Shares(sums, logs.Value)
			floats.CumSum(sums, sums)
			isKnown = logs.Adjoint == nil
		}
		at, _ := slices.BinarySearch(sums, max(args[1].Value[0]*sums[len(sums)-1], math.SmallestNonzeroFloat64))
		copy(out.Value, c.rows[min(at, len(sums)-1)])
	}, nil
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
	c := combinations{rows: [][]float64{nil}}
	if g.dependsOnSummed(quantity) {
		c, o.LogChances, o.LogLikelihoods = g.sum.combinations, g.sum.logChances, g.sum.logLikelihoods
	}
	for _, draw := range g.Ordered {
		if !isNeeded[draw] || draw.Role != Prediction {
			continue
		}
		l, variable := g.Laws[draw], g.Values[draw].Node
		within, isCut := reachOf(l, inputs)
		origins, err := c.extend(variable, l, within)
		if err != nil || guarded(func() {
			o.LogChances = addLists(autodiff.Gather(o.LogChances, origins...), c.logsOf(0, l.logDensity(variable)))
		}) != nil {
			return nil
		}
		o.IsComplete, o.LogLikelihoods = o.IsComplete && !isCut, nil
	}
	if quantity.Size*len(c.rows) > maxNumbers/10 || autodiff.Compile(quantity).Cost() > MaxWork/len(c.rows) {
		return nil
	}
	o.Values = c.tabulate(quantity)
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
