package model

import (
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/enumeration"
)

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
	drawnBy, quantity := g.discreteDraws(), g.Values[s].Node
	for node := range autodiff.Walk(func(n *autodiff.Node) bool { return drawnBy[n] == nil }, quantity) {
		if node.InputPosition() >= 0 {
			return nil
		}
	}
	isNeeded := map[*Statement]bool{}
	for node := range autodiff.Walk(nil, quantity) {
		isNeeded[drawnBy[node]] = true
	}
	o = &Outcomes{LogChances: zero, IsComplete: true}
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

// CutTail is the probability of each tail that incomplete outcomes leave out.
const CutTail = 1e-13

// reachOf bounds a law's values: not at all if they are few, and otherwise by its far quantiles at some inputs.
func reachOf(l *Law, inputs func() [][]float64) (within estimator.Domain, isCut bool) {
	const few = 200
	if l.atoms != nil || l.low == nil || isBound(l.low) && isBound(l.high) &&
		(!areConstant([]*autodiff.Node{l.low, l.high}) || slices.Max(l.high.Constant)-slices.Min(l.low.Constant) <= few) {
		return estimator.Reals(), false
	}
	at := func(level float64) *autodiff.Node {
		return l.draw(constant(slices.Repeat([]float64{level}, l.Size)...))
	}
	ends := autodiff.Compile(at(CutTail), at(1-CutTail))
	within = estimator.Domain{Low: math.Inf(1), High: math.Inf(-1)}
	for _, input := range inputs() {
		values := ends.Values(input)
		within.Low, within.High = min(within.Low, slices.Min(values)), max(within.High, slices.Max(values))
	}
	return within, l.low.Constant == nil || l.high.Constant == nil ||
		within.Low > slices.Min(l.low.Constant) || within.High < slices.Max(l.high.Constant)
}
