package model

import (
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// graph is a model with its data, as formulas.
type graph struct {
	*Model
	graphOptions
	data Data

	values map[*statement]value // of an observed statement, the data
	laws   map[*statement]*law
	// coordinates come first in the input, and inputs counts them with the uniform numbers that follow.
	coordinates []coordinate
	inputs      int
	// The terms of the log density. The Jacobian takes it from the unknowns to the coordinates.
	prior, likelihood, jacobian []*autodiff.Node
	// standardised has the unknowns that are built from standard scores.
	standardised map[*statement]standardisation

	numbers int
}

type graphOptions struct {
	// unknowns are the random statements that get coordinates. The others are drawn from uniform numbers.
	unknowns []*statement
	// standardises those that gain by it, each with the evidence under its name, if there is any.
	standardises bool
	evidence     map[string][]evidence
	// unbounded makes each unknown but a simplex its own coordinate on the whole line, with no density beyond its bounds.
	unbounded bool
	// rows is the length of a random statement whose parameters are single numbers. 0 makes it a single number too.
	rows int
}

// coordinate is one number of the input that a method moves.
type coordinate struct {
	domain  estimator.Domain
	owner   *statement
	element int
	// isValue says that the coordinate is the unknown's element itself.
	isValue bool
}

func (m *Model) build(data Data, options graphOptions) (*graph, *diag.Fault) {
	g := &graph{
		Model: m, graphOptions: options, data: data,
		values: map[*statement]value{}, laws: map[*statement]*law{}, standardised: map[*statement]standardisation{},
	}
	return g, guarded(func() {
		for _, s := range options.unknowns {
			g.add(s)
		}
		for _, s := range m.ordered {
			g.add(s)
		}
	})
}

func (g *graph) add(s *statement) {
	if _, isBuilt := g.values[s]; isBuilt {
		return
	}
	for _, needed := range s.needs {
		g.add(needed)
	}
	switch {
	case s.role == Derived:
		g.values[s] = g.perGroup(s, g.evaluate(s.formula))
	case s.role == Observed:
		g.observe(s)
	case slices.Contains(g.unknowns, s):
		if spread := g.multiplierOf(s); spread != nil {
			g.add(spread)
		}
		g.addUnknown(s)
	default:
		l := g.lawOf(s)
		drawn := l.shape
		drawn.Node = l.draw(g.input(l.size))
		g.values[s] = drawn
	}
}

func (g *graph) input(size int) *autodiff.Node {
	g.inputs += size
	return autodiff.Input(g.inputs-size, size)
}

func (g *graph) observe(s *statement) {
	data := g.evaluate(s.formula)
	if data.Constant == nil {
		fail(diag.Faultf(s.offset, `only data may stand before "~" in a formula, and %s is random`, s.name).
			WithFix("give the unknown itself the distribution, and define the other by a formula: t ~ normal(0, 1); s = exp(t)"))
	}
	if row := slices.IndexFunc(data.Constant, func(x float64) bool { return !estimator.Reals().Contains(x) }); row >= 0 {
		fail(diag.Faultf(s.offset, "%s is %s%s", s.name, show(data.Constant[row]), inRow(data, row)))
	}
	g.values[s] = data
	l := g.lawOf(s)
	if l.isFlat {
		fail(diag.Faultf(s.law.Offset, "flat is a prior, and %s is data", s.name).WithFix("if it is meant to be unknown, give it a name that no argument or column has"))
	}
	if l.shape.isList && !data.isList {
		fail(diag.Faultf(s.offset, "%s is one number, but its distribution has %d sets of parameters", s.name, l.size).WithFix("give a list of as many numbers"))
	}
	shapeOf(s.offset, data, value{Node: &autodiff.Node{Size: l.size}, isList: l.shape.isList})
	g.likelihood = append(g.likelihood, l.logDensity(data.Node))
}

// perGroup turns a value of a statement such as theta[school] into one with an element for each group.
// It may be a single number, or have an element for each group already, or one for each row that is the same within a group.
func (g *graph) perGroup(s *statement, v value) value {
	if s.index == nil {
		return v
	}
	labels, _, isList := g.labelsOf(s.index)
	if !isList {
		fail(diag.Faultf(s.index.Offset, "%s is one number, and groups are named by a column or a list", s.index.Name).
			WithFix("for a list of that many write: " + s.name + " ~ normal(0, 1, size=" + s.index.Name + ")"))
	}
	groups, ofRow := groupsOf(labels)
	positions := make([]int, len(groups))
	switch {
	case !v.isList && s.role != Derived:
		return v
	case !v.isList:
	case v.Size == len(groups) && (v.groups == nil || slices.Equal(v.groups, groups)):
		v.groups = groups
		return v
	case v.Size == len(labels) && v.groups == nil:
		for row, group := range slices.Backward(ofRow) {
			positions[group] = row
		}
		trial := g.trial(v.Node)
		for row, group := range ofRow {
			if first := trial[positions[group]]; trial[row] != first && !math.IsNaN(first) {
				fail(diag.Faultf(s.offset, "%s has one number for each group, but what it depends on differs within the group %q", s.name, groups[group]).
					WithFix("use the columns that vary from row to row in the likelihood"))
			}
		}
	default:
		fail(diag.Faultf(s.offset, "%s has %d groups in %d rows, but depends on a list of %d", s.name, len(groups), len(labels), v.Size).
			WithFix("look up each row's element: mu[region]"))
	}
	return value{Node: autodiff.Gather(v.Node, positions...), isList: true, groups: groups, divisors: v.divisors}
}

// trial computes a node at an input whose numbers all differ.
func (g *graph) trial(node *autodiff.Node) []float64 {
	input := make([]float64, g.inputs)
	for i := range input {
		_, fraction := math.Modf(float64(i+1) * math.Phi)
		if input[i] = fraction; i < len(g.coordinates) {
			input[i] = g.coordinates[i].domain.Constrain(fraction)
		}
	}
	return autodiff.Compile(node).Values(input)
}

// target is the sum of some terms of the log density, as the estimator takes it.
func (g *graph) target(guesses [][]float64, terms ...[]*autodiff.Node) estimator.Target {
	program := autodiff.Compile(autodiff.Sum(slices.Concat(terms...)...))
	target := estimator.Target{LogDensity: program.Evaluate, Guesses: guesses, HasJumps: program.HasJumps()}
	for _, c := range g.coordinates {
		target.Domains = append(target.Domains, c.domain)
	}
	n := len(g.coordinates)
	target.MaxEvaluations = min(maxWork/(2*program.Cost()+n*n/2+1), 20_000_000) + 1
	return target
}

func (g *graph) posterior(guesses [][]float64) estimator.Target {
	return g.target(guesses, g.prior, g.likelihood, g.jacobian)
}

// dependsOn reports whether an expression reads a name, itself or through other statements, outside sum and its like.
func (m *Model) dependsOn(node *expression.Node, name string, memo map[*statement]bool) bool {
	if s := m.named[node.Name]; node.Kind == expression.Name && s != nil && node.Name != name {
		if _, isKnown := memo[s]; !isKnown {
			memo[s] = false // the variable of a density is its own name
			memo[s] = slices.ContainsFunc(s.expressions(), func(e *expression.Node) bool { return m.dependsOn(e, name, memo) })
		}
		return memo[s]
	}
	if node.Kind == expression.Reduction {
		return false
	}
	return node.Kind == expression.Name && node.Name == name || slices.ContainsFunc(node.Args, func(e *expression.Node) bool { return m.dependsOn(e, name, memo) })
}

// expressions are those of the right side.
func (s *statement) expressions() []*expression.Node {
	if s.law == nil {
		return []*expression.Node{s.formula}
	}
	var nodes []*expression.Node
	for _, argument := range s.law.Arguments {
		nodes = append(nodes, argument.Value)
	}
	return nodes
}
