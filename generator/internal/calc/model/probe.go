package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/family"
)

// probe is a model run forwards from its priors. It finds parameters that leave their range, and places to look for the posterior.
type probe struct {
	*graph
	points [][]float64
	// draws[s][i] is the value of an unknown at point i.
	draws map[*statement][][]float64
}

// newProbe fails for a parameter that the priors let leave its range. The posterior would silently be that of another prior.
func (m *Model) newProbe(data Data, unknowns []*statement) (*probe, *diag.Fault) {
	g, fault := m.build(data, graphOptions{})
	if fault != nil {
		return nil, fault
	}
	var checked []*statement
	var outputs []*autodiff.Node
	for _, s := range m.ordered {
		if l := g.laws[s]; l != nil {
			for _, p := range l.parameters {
				if fault := g.checkFixed(s, p); fault != nil {
					return nil, fault
				}
			}
		}
		if s.role == Observed || slices.Contains(unknowns, s) {
			checked, outputs = append(checked, s), append(outputs, g.values[s].Node)
			for _, p := range g.laws[s].parameters {
				outputs = append(outputs, p.Node)
			}
		}
	}
	program := autodiff.Compile(outputs...)
	machine := program.NewMachine()
	p := &probe{graph: g, draws: map[*statement][][]float64{}}
	p.points = stratified(min(max(100_000_000/(program.Cost()+1), 20), 100+100*min(len(unknowns), 9)), g.inputs)
	for _, point := range p.points {
		machine.Run(point)
		for _, s := range checked {
			if fault := g.checkRandom(s, machine, "the priors allow"); fault != nil {
				return nil, fault
			}
			if s.role != Observed {
				p.draws[s] = append(p.draws[s], slices.Clone(machine.Value(g.values[s].Node)))
			}
		}
	}
	return p, nil
}

// stratified gives points of the unit cube in which each coordinate runs once through the same levels.
// The levels crowd towards 0 and 1, where a prior is likeliest to go wrong.
func stratified(count, dimensions int) [][]float64 {
	rng := rand.New(rand.NewPCG(1, 1))
	points := make([][]float64, count)
	for range dimensions {
		for i, level := range rng.Perm(count) {
			u := (float64(level) + 0.5) / float64(count)
			points[i] = append(points[i], u*u*(3-2*u))
		}
	}
	return points
}

func (g *graph) checkFixed(s *statement, p parameter) *diag.Fault {
	for row, x := range p.Constant {
		isEndless := math.IsInf(x, 0) && p.Name != supportWidth
		if outOfRange(p.Range, x) || math.IsNaN(x) || isEndless || x == 0 && p.Range == family.Positive {
			return diag.Faultf(p.offset, "%s of %s must be %s, but it is %s%s", p.Name, s.law.Name, p.Range, show(x), inRow(p.value, row))
		}
	}
	return nil
}

// checkRandom checks the parameters of a statement after a run. allows names what gave them their values.
func (g *graph) checkRandom(s *statement, machine *autodiff.Machine, allows string) *diag.Fault {
	for _, p := range g.laws[s].parameters {
		if p.Constant != nil {
			continue
		}
		for row, x := range machine.Value(p.Node) {
			switch {
			case outOfRange(p.Range, x):
				return diag.Faultf(p.offset, "%s of %s must be %s, but %s %s%s", p.Name, s.law.Name, p.Range, allows, show(x), inRow(p.value, row)).WithFix(p.cure())
			case !math.IsNaN(x):
			case machine.OutOfDomain(p.Node) != nil:
				return diag.Faultf(p.offset, "%s of %s is undefined, because %s a value that %s cannot take", p.Name, s.law.Name, allows, machine.OutOfDomain(p.Node).Function.Name).
					WithFix(cures[family.Positive])
			}
		}
	}
	return nil
}

func (p parameter) cure() string {
	if p.Name == supportWidth {
		return "keep the bounds in order, as with high ~ uniform(low, 100), or give the width a prior: high = low + width"
	}
	return cures[p.Range]
}

var cures = map[family.Range]string{
	family.Positive:    "use a distribution of positive numbers, such as halfnormal(1) or exponential(1), or pass the value through exp(…)",
	family.NonNegative: "use a distribution of positive numbers, such as gamma(2, 1), or pass the value through exp(…)",
	family.Chance:      "use a distribution between 0 and 1, such as beta(1, 1), or pass the value through sigmoid(…)",
	family.Count:       "give it a value as an argument: what the data depend on cannot be both unknown and whole",
	unitSum:            "give them the prior dirichlet(…), or divide them by their sum",
}

func outOfRange(r family.Range, x float64) bool {
	if r == unitSum {
		return math.Abs(x-1) > 1e-6
	}
	return r.Excludes(x) && !math.IsNaN(x)
}

func show(x float64) string {
	if math.IsNaN(x) {
		return "undefined"
	}
	return strconv.FormatFloat(x, 'g', 6, 64)
}

func inRow(v value, row int) string {
	switch {
	case v.groups != nil:
		return fmt.Sprintf(" for %q", v.groups[row])
	case v.isList:
		return fmt.Sprintf(" in row %d", row+1)
	}
	return ""
}

// guesses are up to count draws from the priors in the coordinates of g. Landmarks of the data follow,
// since a location, or the edge of a support, usually lies among the data.
func (p *probe) guesses(g *graph, count int) (guesses [][]float64) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range min(count, len(p.points)) {
		guess := make([]float64, len(g.coordinates))
		for j, c := range g.coordinates {
			if guess[j] = c.domain.Constrain(rng.NormFloat64()); c.isValue {
				guess[j] = p.draws[c.owner][i][c.element]
			}
		}
		guesses = append(guesses, guess)
	}
	for _, landmark := range p.landmarks(count / 4) {
		guess := slices.Clone(guesses[0])
		for j, c := range g.coordinates {
			if c.domain.Contains(landmark) {
				guess[j] = landmark
			}
		}
		guesses = append(guesses, guess)
	}
	return guesses
}

func (p *probe) landmarks(quantiles int) (marks []float64) {
	for _, s := range p.statements {
		if s.role != Observed || p.laws[s].isWhole || len(marks) > 3*quantiles+6 {
			continue
		}
		sorted := slices.Sorted(slices.Values(p.values[s].Constant))
		low, high := sorted[0], sorted[len(sorted)-1]
		margin := (high-low)/1000 + math.Abs(high)*1e-9
		marks = append(marks, stat.Mean(sorted, nil), low/2+high/2, low-margin, high+margin)
		for i := range quantiles {
			marks = append(marks, sorted[(2*i+1)*len(sorted)/(2*quantiles)])
		}
	}
	return marks
}

// impossible blames the first datum that no draw from the priors can give.
func (p *probe) impossible() *diag.Fault {
	for _, s := range p.statements {
		l, data := p.laws[s], p.values[s]
		if s.role != Observed || l.family == nil {
			continue
		}
		var parameters []*autodiff.Node
		for _, parameter := range l.parameters[:len(l.family.Parameters)] {
			parameters = append(parameters, parameter.Node)
		}
		machine := autodiff.Compile(eachLogDensity(l.family, data.Node, parameters)).NewMachine()
		possible := make([]bool, data.Size)
		for _, point := range p.points[:min(len(p.points), 20+2_000_000/data.Size)] {
			machine.Run(point)
			for row, log := range machine.Outputs[0] {
				possible[row] = possible[row] || estimator.Reals().Contains(log)
			}
		}
		if row := slices.Index(possible, false); row >= 0 {
			return diag.Faultf(s.offset, "%s is %s%s, which this %s cannot give", s.name, show(data.Constant[row]), inRow(data, row), l.family.Name).
				WithFix(supportOf(l.family))
		}
	}
	s := p.ordered[0]
	if at := slices.IndexFunc(p.statements, func(s *statement) bool { return s.role == Observed }); at >= 0 {
		s = p.statements[at]
	}
	return diag.Faultf(s.offset, "no values of the unknowns were found under which the data are possible").
		WithFix("check the bounds of the distributions against the data")
}

func supportOf(f *family.Family) string {
	switch {
	case f.Name == "binomial":
		return "binomial(n, p) gives whole numbers from 0 to n"
	case f.Name == "bernoulli":
		return "bernoulli gives only 0 and 1; for counts use binomial(n, p)"
	case f.Support.Whole:
		return f.Name + " gives whole numbers from 0 up"
	case f.Support == estimator.Positives():
		return f.Name + " is for numbers above 0"
	case f.Name == "beta":
		return "beta is for numbers strictly between 0 and 1"
	}
	return "check the data, and widen the bounds or the priors"
}
