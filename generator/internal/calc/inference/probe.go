package inference

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// probe is a model run forwards from its priors. It finds parameters that leave their range, and places to look for the posterior.
type probe struct {
	*model.Graph
	points [][]float64
	// draws[s][i] is the value of an unknown at point i.
	draws map[*model.Statement][][]float64
}

// newProbe fails for a parameter that the priors let leave its range. The posterior would silently be that of another prior.
func newProbe(g *model.Graph, unknowns []*model.Statement) (*probe, *diag.Fault) {
	var checked []*model.Statement
	var outputs []*autodiff.Node
	for _, s := range g.Ordered {
		if s.Law == nil {
			continue
		}
		if fault := g.CheckFixed(s); fault != nil {
			return nil, fault
		}
		if s.Role != model.Prediction || slices.Contains(unknowns, s) {
			checked, outputs = append(checked, s), append(outputs, g.Values[s].Node)
			outputs = append(outputs, g.Laws[s].ParameterNodes()...)
		}
	}
	program := autodiff.Compile(outputs...)
	machine := program.NewMachine()
	p := &probe{Graph: g, draws: map[*model.Statement][][]float64{}}
	p.points = stratified(min(max(30_000_000/(program.Cost()+1), 20), 100+100*min(len(unknowns), 9)), g.Inputs)
	for _, point := range p.points {
		machine.Run(point)
		for _, s := range checked {
			if fault := g.CheckRandom(s, machine, "the priors allow"); fault != nil {
				return nil, fault
			}
			if s.Role != model.Observed {
				p.draws[s] = append(p.draws[s], slices.Clone(machine.Value(g.Values[s].Node)))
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

// guesses are up to count draws from the priors in the coordinates of g. Landmarks of the data follow,
// since a location, or the edge of a support, usually lies among the data.
func (p *probe) guesses(g *model.Graph, count int) (guesses [][]float64) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i := range min(count, len(p.points)) {
		guess := make([]float64, len(g.Coordinates))
		for j, c := range g.Coordinates {
			if guess[j] = c.Domain.Constrain(rng.NormFloat64()); c.IsValue {
				guess[j] = p.draws[c.Owner][i][c.Element]
			}
		}
		guesses = append(guesses, guess)
	}
	for _, landmark := range p.landmarks(count / 4) {
		guess := slices.Clone(guesses[0])
		for j, c := range g.Coordinates {
			if c.Domain.Contains(landmark) {
				guess[j] = landmark
			}
		}
		guesses = append(guesses, guess)
	}
	return guesses
}

func (p *probe) landmarks(quantiles int) (marks []float64) {
	for _, s := range p.Observations() {
		if p.Laws[s].IsWhole || len(marks) > 3*quantiles+6 {
			continue
		}
		sorted := slices.Sorted(slices.Values(p.Values[s].Constant))
		low, high := sorted[0], sorted[len(sorted)-1]
		margin := (high-low)/1000 + math.Abs(high)*1e-9
		marks = append(marks, stat.Mean(sorted, nil), low/2+high/2, low-margin, high+margin)
		for i := range quantiles {
			marks = append(marks, sorted[(2*i+1)*len(sorted)/(2*quantiles)])
		}
	}
	return marks
}
