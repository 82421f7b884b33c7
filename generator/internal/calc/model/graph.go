package model

import (
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
)

// Graph is a model with its data, as formulas.
type Graph struct {
	*Model
	GraphOptions
	Data Data

	Values map[*Statement]Value // of an observed statement, the data
	Laws   map[*Statement]*Law
	// Coordinates come first in the input, and Inputs counts them with the uniform numbers that follow.
	Coordinates []Coordinate
	Inputs      int
	// The terms of the log density. The Jacobian takes it from the unknowns to the coordinates.
	Prior, Likelihood, jacobian []*autodiff.Node
	// Standardised has the unknowns that are built from standard scores.
	Standardised map[*Statement]Standardisation
	sharpness    *autodiff.Node // the factor that Noise gives

	// Summed are the discrete unknowns, which are not among Unknowns.
	Summed []*Statement
	sum    summation
	// terms has that of each observed statement in Likelihood. turns are those that the terms do not show.
	terms            map[*Statement]*autodiff.Node
	turns, manyTurns []*autodiff.Node
	factors          map[*Statement]*autodiff.Node // the logs of the parts of a density, which its integral may cancel

	// calculator computes what is not random, which in a [run] is everything.
	calculator  expression.Calculator
	isRun       bool
	areDiscrete map[*Statement]bool // as far as [Graph.isDiscrete] has asked
	numbers     int
}

// GraphOptions say what the input of a graph stands for.
type GraphOptions struct {
	// Unknowns are the random statements that get coordinates. Any other unknown must be discrete, and is summed out.
	// The rest are drawn from uniform numbers, as all are with FromPriors.
	Unknowns   []*Statement
	FromPriors bool
	// Standardises those that gain by it, each with the approximations under its name, if it has any.
	Standardises   bool
	Approximations map[string][]Approximation
	Noise          Noise
	// Unbounded makes each unknown but a simplex its own coordinate on the whole line, with no density beyond its bounds.
	Unbounded bool
	// Rows is the length of a random statement whose parameters are single numbers. 0 makes it a single number too.
	Rows int
	// LeftOut is a row that the likelihood leaves out, if it has a statement.
	LeftOut Row
}

// Coordinate is one number of the input that a method moves.
type Coordinate struct {
	Domain  estimator.Domain
	Owner   *Statement
	Element int
	// IsValue says that the coordinate is the unknown's element itself.
	IsValue bool
}

func (m *Model) newGraph(data Data, options GraphOptions) *Graph {
	g := &Graph{
		Model: m, GraphOptions: options, Data: data,
		Values: map[*Statement]Value{}, Laws: map[*Statement]*Law{}, Standardised: map[*Statement]Standardisation{},
		terms: map[*Statement]*autodiff.Node{}, factors: map[*Statement]*autodiff.Node{},
	}
	g.calculator.Variable, g.areDiscrete = g.variable, map[*Statement]bool{}
	return g
}

// Build compiles the model with its data. One with recurrences must be [Model.Unrolled] first.
func (m *Model) Build(data Data, options GraphOptions) (*Graph, *diag.Fault) {
	g := m.newGraph(data, options)
	g.sharpness = autodiff.Pending(1) // the noise may come after the unknowns that follow it
	return g, guarded(func() {
		for _, s := range slices.Concat(options.Unknowns, m.Ordered) {
			g.add(s)
		}
		if noise := m.Named[options.Noise.Name]; noise != nil {
			g.sharpness.Settle(call("^", g.Values[noise].Node, constant(options.Noise.Power)))
		}
		g.sumOut()
	})
}

func (g *Graph) add(s *Statement) {
	if _, isBuilt := g.Values[s]; isBuilt {
		return
	}
	for _, needed := range s.Needs {
		g.add(needed)
	}
	switch {
	case s.Role == Derived:
		v := g.perGroup(s, g.evaluate(s.formula))
		if s.labels != nil {
			v.Groups = s.labels
		}
		g.Values[s] = v
	case s.Role == Observed:
		g.observe(s)
	case slices.Contains(g.Unknowns, s):
		if spread := g.multiplierOf(s); spread != nil {
			g.add(spread)
		}
		g.addUnknown(s)
	case s.Role == Unknown && !g.FromPriors:
		g.addSummed(s)
	default:
		l := g.lawOf(s)
		g.Values[s] = l.drawn(g.input(l.Size))
	}
}

func (g *Graph) input(size int) *autodiff.Node {
	g.Inputs += size
	return autodiff.Input(g.Inputs-size, size)
}

func (g *Graph) observe(s *Statement) {
	data := g.evaluate(s.formula)
	if data.Constant == nil {
		fail(diag.Faultf(s.Offset, `only data may stand before "~" in a formula, and %s is random`, s.Name).
			WithFix("give the unknown itself the distribution, and define the other by a formula: t ~ normal(0, 1); s = exp(t)"))
	}
	if row := slices.IndexFunc(data.Constant, func(x float64) bool { return !isFinite(x) }); row >= 0 {
		fail(diag.Faultf(s.Offset, "%s is %s%s", s.Name, Show(data.Constant[row]), InRow(data, row)))
	}
	g.Values[s] = data
	l := g.lawOf(s)
	if l.IsFlat {
		fail(diag.Faultf(s.Law.Offset, "flat is a prior, and %s is data", s.Name).
			WithFix("if it is meant to be unknown, give it a name that no argument or column has"))
	}
	if l.shape.IsList() && !data.IsList() {
		fail(diag.Faultf(s.Offset, "%s is one number, but its distribution has %d sets of parameters", s.Name, l.Size).
			WithFix("give a list of as many numbers"))
	}
	shapeOf(s.Offset, data, l.shape)
	if s == g.LeftOut.Statement {
		g.Likelihood = append(g.Likelihood, g.likelihoodWithout(g.LeftOut))
		return
	}
	g.terms[s] = l.logDensity(data.Node)
	g.Likelihood = append(g.Likelihood, g.terms[s])
}

// perGroup turns a value of a statement such as theta[school] into one with an element for each group.
// It may be a single number, or have an element for each group already, or one for each row that is the same within a group.
func (g *Graph) perGroup(s *Statement, v Value) Value {
	if s.index == nil {
		return v
	}
	labels, isList := g.labelsOf(s.index)
	if !isList {
		fail(diag.Faultf(s.index.Offset, "%s is one number, and groups are named by a column or a list", s.index.Name).
			WithFix("for a list of that many write: " + s.Name + " ~ normal(0, 1, size=" + s.index.Name + ")"))
	}
	groups, ofRow := expression.GroupsOf(labels)
	positions := make([]int, len(groups))
	switch {
	case !v.IsList() && s.Role != Derived:
		return v
	case !v.IsList():
	case len(v.Shape) > 1:
		fail(diag.Faultf(s.Offset, "%s has one number for each group, but depends on %s", s.Name, v.Describe()))
	case v.Size == len(groups) && (v.Groups == nil || slices.Equal(v.Groups, groups)):
		v.Groups = groups
		return v
	case v.Size == len(labels) && v.Groups == nil:
		for row, group := range slices.Backward(ofRow) {
			positions[group] = row
		}
		trial := g.trial(v.Node)
		for row, group := range ofRow {
			if first := trial[positions[group]]; trial[row] != first && !math.IsNaN(first) {
				fail(diag.Faultf(s.Offset, "%s has one number for each group, but what it depends on differs within the group %q",
					s.Name, groups[group]).
					WithFix("use the columns that vary from row to row in the likelihood"))
			}
		}
	default:
		fail(diag.Faultf(s.Offset, "%s has %d groups in %d rows, but depends on a list of %d", s.Name, len(groups),
			len(labels), v.Size).
			WithFix("look up each row's element: mu[region]"))
	}
	grouped := listOf(autodiff.Gather(v.Node, positions...))
	grouped.Groups = groups
	return grouped
}

// trial computes a node at an input whose numbers all differ.
func (g *Graph) trial(node *autodiff.Node) []float64 {
	input := make([]float64, g.Inputs)
	for i := range input {
		_, fraction := math.Modf(float64(i+1) * math.Phi)
		if input[i] = fraction; i < len(g.Coordinates) {
			input[i] = g.Coordinates[i].Domain.Constrain(fraction)
		}
	}
	return autodiff.Compile(node).Values(input)
}

// dependsOn reports whether an expression reads a name, itself or through other statements, outside sum and its like.
func (m *Model) dependsOn(node *expression.Expr, name string, memo map[*Statement]bool) bool {
	if s := m.Named[node.Name]; node.Kind == expression.Name && s != nil && node.Name != name {
		if _, isKnown := memo[s]; !isKnown {
			memo[s] = false // the variable of a density is its own name
			memo[s] = slices.ContainsFunc(s.expressions(), func(e *expression.Expr) bool { return m.dependsOn(e, name, memo) })
		}
		return memo[s]
	}
	if node.Kind == expression.Reduction {
		return false
	}
	return node.Kind == expression.Name && node.Name == name ||
		slices.ContainsFunc(node.Args, func(e *expression.Expr) bool { return m.dependsOn(e, name, memo) })
}

// expressions are those of the right side.
func (s *Statement) expressions() []*expression.Expr {
	if s.Law == nil {
		return []*expression.Expr{s.formula}
	}
	if s.HasSize() {
		return append(slices.Clip(s.Law.Arguments), s.Law.Size)
	}
	return slices.Clip(s.Law.Arguments)
}
