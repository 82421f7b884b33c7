package model

import (
	"math"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/family"
)

// mostTurns bounds the turns that are always visited, and the length of each. The peaks of more will usually merge.
const mostTurns = 64

// turnsOf lists the numbers at whose zeros some formulas may change abruptly: where a comparison turns, where a square
// or an absolute value is least, and where a value meets the centre of its density. Those beyond [mostTurns] are many.
func turnsOf(formulas ...*autodiff.Node) (few, many []*autodiff.Node) {
	for node := range autodiff.Walk(nil, formulas...) {
		if node.Function == nil {
			continue
		}
		add := func(turn *autodiff.Node) {
			switch {
			case turn.Constant != nil || slices.Contains(few, turn) || len(many) > 0 && many[len(many)-1] == turn:
			case node.Size <= mostTurns && len(few) < mostTurns:
				few = append(few, turn)
			default:
				many = append(many, turn)
			}
		}
		switch name := strings.TrimPrefix(node.Function.Name, "log "); {
		case node.Function.IsComparison():
			add(call("-", node.Args...))
		case name == "abs" || name == "^" || name == "pow" || name == "sign":
			add(node.Args[0])
		case name == "*":
			for _, factor := range node.Args {
				if node.Args[0] == node.Args[1] || factor.Calls("-") {
					add(factor)
				}
			}
		case family.Find(name, len(node.Args)-1) != nil:
			centre := autodiff.Apply(Moment(family.Find(name, len(node.Args)-1), Centre), node.Args[1:]...)
			add(call("-", node.Args[0], centre))
		}
	}
	return few, many
}

// valuesOf computes nodes as [estimator.Target.Turns] asks, and is nil if there are none.
func valuesOf(nodes []*autodiff.Node) func(input []float64) []float64 {
	if len(nodes) == 0 {
		return nil
	}
	return autodiff.Compile(nodes...).Values
}

// Turns gives the places where the sum of some terms of the log density may change abruptly: a few, and many more.
func (g *Graph) Turns(terms []*autodiff.Node) (turns, more func(x []float64) []float64) {
	few, many := turnsOf(terms...)
	// A turn of a drawn number has no place among the coordinates.
	isDrawn := autodiff.DependenceOn(g.sum.Variables...).Holds
	return valuesOf(slices.DeleteFunc(append(few, g.turns...), g.IsDrawn)),
		valuesOf(slices.DeleteFunc(append(many, g.manyTurns...), isDrawn))
}

// Breaks gives [estimator.Target.Breaks] for the sum of some terms: the values at which a coordinate meets a fixed
// number in a comparison, abs, min or max, as a change point meets each row's time.
func (g *Graph) Breaks(terms []*autodiff.Node) [][]float64 {
	breaks := make([][]float64, len(g.Coordinates))
	for node := range autodiff.Walk(nil, terms...) {
		switch {
		case node.Calls("abs") || node.Calls("sign"):
			g.addZeros(breaks, node.Args[0])
		case len(node.Args) == 2 && (node.Calls("min") || node.Calls("max") ||
			node.Function != nil && node.Function.IsComparison()):
			g.addZeros(breaks, call("-", node.Args...))
		}
	}
	for i := range breaks {
		slices.Sort(breaks[i])
		breaks[i] = slices.Compact(breaks[i])
	}
	return breaks
}

// addZeros adds that of each element of a formula, if the element is a straight line in one coordinate alone.
func (g *Graph) addZeros(zeros [][]float64, formula *autodiff.Node) {
	program := autodiff.Compile(formula)
	read := slices.DeleteFunc(autodiff.Positions(g.Inputs), func(i int) bool { return !program.Reads(i) })
	if len(read) != 1 || read[0] >= len(zeros) {
		return
	}
	at := func(x float64) []float64 { return program.Values(slices.Repeat([]float64{x}, g.Inputs)) }
	atOne, atThree := at(1), at(3)
	for i, atZero := range at(0) {
		slope := atOne[i] - atZero
		if math.Abs(atZero+3*slope-atThree[i]) < 1e-6*math.Abs(slope) {
			zeros[read[0]] = append(zeros[read[0]], -atZero/slope)
		}
	}
}

// Moment is a property of a family's member, as a function of the parameters. It is NaN where they make no member.
func Moment(f *family.Family, of func(estimator.Distribution) float64) *expression.Function {
	return &expression.Function{Name: "moment", Apply: func(a expression.Args) float64 {
		d, err := f.New(family.Parameters(a[:]))
		if err != nil {
			return math.NaN()
		}
		return of(d)
	}}
}

// Centre is the mean of a distribution, or its median if it has no mean.
func Centre(d estimator.Distribution) float64 {
	centre, _ := d.Moments()
	if !isFinite(centre) {
		centre, _ = d.Quantile(0.5)
	}
	return centre
}
