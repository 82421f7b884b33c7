package model

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/family"
)

// CheckFixed checks those parameters of a statement that depend on nothing random.
func (g *Graph) CheckFixed(s *Statement) *diag.Fault {
	for _, p := range g.Laws[s].Parameters {
		for row, x := range p.Constant {
			isEndless := math.IsInf(x, 0) && p.Name != supportWidth
			if outOfRange(p.Range, x) || math.IsNaN(x) || isEndless || x == 0 && p.Range == family.Positive {
				return diag.Faultf(p.Offset, "%s of %s must be %s, but it is %s%s", p.Name, s.Law.Name, p.Range, p.show(x),
					InRow(p.Value, row))
			}
		}
	}
	return nil
}

// CheckRandom checks the parameters of a statement after a run. allows names what gave them their values.
func (g *Graph) CheckRandom(s *Statement, machine *autodiff.Machine, allows string) *diag.Fault {
	for _, p := range g.Laws[s].Parameters {
		// A regression's mean has a value for each row, at each point that is probed, so it is passed quickly.
		if p.Constant != nil || p.Range == family.Real && !floats.HasNaN(machine.Value(p.Node)) {
			continue
		}
		for row, x := range machine.Value(p.Node) {
			switch {
			case outOfRange(p.Range, x):
				return diag.Faultf(p.Offset, "%s of %s must be %s, but %s %s%s", p.Name, s.Law.Name, p.Range, allows, p.show(x),
					InRow(p.Value, row)).WithFix(cmp.Or(nameFixes[p.Name], rangeFixes[p.Range]))
			case !math.IsNaN(x):
			case machine.OutOfDomain(p.Node) != nil:
				return diag.Faultf(p.Offset, "%s of %s is undefined, because %s a value that %s cannot take", p.Name, s.Law.Name,
					allows, machine.OutOfDomain(p.Node).Function.Name).
					WithFix(rangeFixes[family.Positive])
			}
		}
	}
	return nil
}

func (p Parameter) show(x float64) string {
	if p.Range == positiveDefinite {
		return "a matrix that is not"
	}
	return Show(x)
}

var nameFixes = map[string]string{
	totalWeight:  "write the last weight as 1 minus the others, or give them all the prior dirichlet(…)",
	supportWidth: "keep the bounds in order, as with high ~ uniform(low, 100), or give the width a prior: high = low + width",
	ownHeight:    "narrow its bounds or the priors, or use max(…, 0)",
}

var rangeFixes = map[family.Range]string{
	family.Positive:    "use a distribution of positive numbers, such as halfnormal(1) or exponential(1), or pass the value through exp(…)",
	family.NonNegative: "use a distribution of positive numbers, such as gamma(2, 1), or pass the value through exp(…)",
	family.Chance:      "use a distribution between 0 and 1, such as beta(1, 1), or pass the value through sigmoid(…)",
	family.Count:       "give it a value as an argument, or a prior on whole numbers, such as integers(1, 100)",
	positiveDefinite:   "keep correlations between -1 and 1; to a kernel add a little noise, as in K + 1e-6*eye(len(x))",
	unitSum:            "give them the prior dirichlet(…), or divide them by their sum",
}

func outOfRange(r family.Range, x float64) bool {
	if r == unitSum || r == positiveDefinite {
		return math.Abs(x-1) > 1e-6
	}
	return r.Excludes(x) && !math.IsNaN(x)
}

// Show writes a number for a message.
func Show(x float64) string {
	if math.IsNaN(x) {
		return "undefined"
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}

// InRow names an element of a value for a message, as " in row 3". It is empty for a single number.
func InRow(v Value, row int) string {
	switch {
	case len(v.Shape) > 1:
		return " at [" + v.Subscript(row) + "]"
	case v.Groups != nil:
		return fmt.Sprintf(" for %q", v.Groups[row])
	case v.IsList():
		return fmt.Sprintf(" in row %d", row+1)
	}
	return ""
}

// CheckDrawable fails for a random statement from which nothing can be drawn.
func (g *Graph) CheckDrawable(s *Statement) *diag.Fault {
	if g.Laws[s].IsImproper() {
		return diag.Faultf(s.Law.Offset, "nothing can be drawn from a flat distribution with an open end").
			WithFix("use uniform(low, high), or normal(mean, sd)")
	}
	return g.CheckFixed(s)
}

// Undefined explains why a quantity is NaN at some of the points.
func (g *Graph) Undefined(s *Statement, points [][]float64) *diag.Fault {
	outputs := []*autodiff.Node{g.Values[s].Node}
	if l := g.Laws[s]; l != nil {
		outputs = append(outputs, l.ParameterNodes()...)
	}
	machine := autodiff.Compile(outputs...).NewMachine()
	for _, point := range points {
		if machine.Run(point); !slices.ContainsFunc(machine.Outputs[0], math.IsNaN) {
			continue
		}
		if g.Laws[s] != nil {
			if fault := g.CheckRandom(s, machine, "the model allows"); fault != nil {
				return fault
			}
		}
		for _, needed := range s.Needs {
			if slices.ContainsFunc(autodiff.Compile(g.Values[needed].Node).Values(point), math.IsNaN) {
				return g.Undefined(needed, [][]float64{point})
			}
		}
		if culprit := machine.OutOfDomain(outputs[0]); culprit != nil {
			return diag.Faultf(s.Offset, "%s is sometimes undefined, because the model allows a value that %s cannot take",
				s.Name, culprit.Function.Name).
				WithFix("guard it with if(condition, …, …), or use a distribution that keeps the value in range")
		}
	}
	return diag.Faultf(s.Offset, "%s is sometimes undefined, as 0/0 is, or has parameters too large to compute with",
		s.Name).
		WithFix("guard it with if(condition, …, …), or narrow the priors")
}
