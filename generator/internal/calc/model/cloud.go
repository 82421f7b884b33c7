package model

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
)

// cloudSize is the number of points that stand for an integrated posterior in a picture.
const cloudSize = 4181

// cloud gives inputs of the graph that are spread as the posterior, with equal weights, chain by chain.
func (s *solution) cloud(ctx context.Context) ([][][]float64, error) {
	if s.cloudMemo != nil {
		return s.cloudMemo, nil
	}
	rng := rand.New(rand.NewPCG(s.seed, math.MaxUint64))
	if s.sampled == nil {
		points, _, err := s.latticePoints(ctx, newLattice(cloudSize, s.inputs), rng, 0)
		s.cloudMemo = [][][]float64{points}
		return s.cloudMemo, err
	}
	for _, chain := range s.sampled.Chains {
		points := make([][]float64, len(chain))
		for i, x := range chain {
			points[i] = append(make([]float64, 0, s.inputs), x...)
			for len(points[i]) < s.inputs {
				points[i] = append(points[i], estimator.OpenUniform(rng))
			}
		}
		s.cloudMemo = append(s.cloudMemo, points)
	}
	return s.cloudMemo, nil
}

// evaluateAll computes a node at each point. The result is by element, and then by point.
func evaluateAll(ctx context.Context, points [][]float64, node *autodiff.Node) ([][]float64, error) {
	program := autodiff.Compile(node)
	if program.Cost() > maxWork/4/len(points) {
		return nil, estimator.ErrWork
	}
	machine := program.NewMachine()
	values := slices.Collect(slices.Chunk(make([]float64, node.Size*len(points)), len(points)))
	for i, point := range points {
		if i%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		machine.Run(point)
		for element, x := range machine.Outputs[0] {
			values[element][i] = x
		}
	}
	return values, nil
}

// drawsOf computes a node over the cloud. The result is by element, by chain, and by draw.
func (s *solution) drawsOf(ctx context.Context, node *autodiff.Node) ([][][]float64, error) {
	cloud, err := s.cloud(ctx)
	if err != nil {
		return nil, err
	}
	values, err := evaluateAll(ctx, slices.Concat(cloud...), node)
	draws := make([][][]float64, len(values))
	for element := range values {
		draws[element] = slices.Collect(slices.Chunk(values[element], len(cloud[0])))
	}
	return draws, err
}

func (s *solution) summarise(ctx context.Context, subjects []subject, level float64) error {
	var random []subject
	for _, subject := range subjects {
		fixed := s.values[subject.statement].Constant
		if fixed == nil {
			random = append(random, subject)
		}
		for i, x := range fixed {
			exact := estimator.Estimate{Value: x}
			subject.elements[i].Summary = estimator.Summary{Mean: some(exact), Median: exact, Low: exact, High: exact}
		}
	}
	summarise := s.summariseIntegrated
	if s.sampled != nil {
		summarise = s.summariseDraws
	}
	if err := summarise(ctx, random, level); err != nil {
		return err
	}
	return s.findPoles(ctx, random)
}

func (s *solution) summariseDraws(ctx context.Context, subjects []subject, level float64) error {
	for _, subject := range subjects {
		draws, err := s.drawsOf(ctx, s.values[subject.statement].Node)
		if err != nil {
			return err
		}
		var group errgroup.Group
		group.SetLimit(len(draws[0]))
		for i, chains := range draws {
			group.Go(func() (err error) {
				summary := &subject.elements[i].Summary
				*summary, err = estimator.Summarise(chains, s.domainOf(subject.statement), level)
				if summary.SD.Reason == "" && summary.SD.Value.Value == 0 { // an event that was never seen may still be rare, not impossible
					summary.Mean.Value.Error = 1 / s.sampled.Worst.BulkESS
				}
				return err
			})
		}
		if group.Wait() != nil {
			return s.undefined(subject.statement, slices.Concat(s.cloudMemo...))
		}
	}
	return nil
}

// domainOf holds all values of a statement, as far as its distribution or its outermost function tells.
func (g *graph) domainOf(s *statement) estimator.Domain {
	domain, node := estimator.Reals(), g.values[s].Node
	switch l := g.laws[s]; {
	case node.Calls("sigmoid") || node.Calls("cdf"):
		return estimator.Domain{High: 1}
	case l != nil && l.low != nil && l.low.Constant != nil && l.high.Constant != nil:
		domain.Low, domain.High = slices.Min(l.low.Constant), slices.Max(l.high.Constant)
	}
	return domain
}

// undefined explains why a quantity is NaN at some of the points.
func (g *graph) undefined(s *statement, points [][]float64) *diag.Fault {
	outputs := []*autodiff.Node{g.values[s].Node}
	if l := g.laws[s]; l != nil {
		for _, p := range l.parameters {
			outputs = append(outputs, p.Node)
		}
	}
	machine := autodiff.Compile(outputs...).NewMachine()
	for _, point := range points {
		if machine.Run(point); !slices.ContainsFunc(machine.Outputs[0], math.IsNaN) {
			continue
		}
		if g.laws[s] != nil {
			if fault := g.checkRandom(s, machine, "the model allows"); fault != nil {
				return fault
			}
		}
		for _, needed := range s.needs {
			if slices.ContainsFunc(autodiff.Compile(g.values[needed].Node).Values(point), math.IsNaN) {
				return g.undefined(needed, [][]float64{point})
			}
		}
		if culprit := machine.OutOfDomain(outputs[0]); culprit != nil {
			return diag.Faultf(s.offset, "%s is sometimes undefined, because the model allows a value that %s cannot take", s.name, culprit.Function.Name).
				WithFix("guard it with if(condition, …, …), or use a distribution that keeps the value in range")
		}
	}
	return diag.Faultf(s.offset, "%s is sometimes undefined, as 0/0 is, or has parameters too large to compute with", s.name).
		WithFix("guard it with if(condition, …, …), or narrow the priors")
}

// findPoles takes the mean and the sd from each quantity whose divisor can be 0, as that of -a/b can. Such a ratio has
// neither, however well its draws seem to settle. Only a zero more than about ten standard deviations out is ignored.
func (s *solution) findPoles(ctx context.Context, subjects []subject) error {
	var wide [][]float64
	for _, subject := range subjects {
		for _, divisor := range s.values[subject.statement].divisors {
			if divisor.Constant != nil {
				continue
			}
			if wide == nil {
				cloud, err := s.cloud(ctx)
				if err != nil {
					return err
				}
				wide = s.widened(slices.Concat(cloud...))
			}
			values, err := evaluateAll(ctx, wide[:min(len(wide), 20_000_000/divisor.Size)], divisor)
			if err != nil {
				return err
			}
			for i, signs := range values {
				if !slices.ContainsFunc(signs, func(x float64) bool { return x < 0 }) || !slices.ContainsFunc(signs, func(x float64) bool { return x > 0 }) {
					continue
				}
				for j := range subject.elements {
					if j == i || len(values) != len(subject.elements) {
						subject.elements[j].Mean, subject.elements[j].SD = none[estimator.Estimate](estimator.HeavyTails), none[estimator.Estimate](estimator.HeavyTails)
					}
				}
			}
		}
	}
	return nil
}

// widened moves some thousands of the points three times as far from the centre, as far as the density there is not 0.
func (s *solution) widened(points [][]float64) (wide [][]float64) {
	domains := slices.Repeat([]estimator.Domain{{High: 1}}, s.inputs)
	centre := make([]float64, s.inputs)
	for j, c := range s.coordinates {
		domains[j] = c.domain
		for _, point := range points {
			centre[j] += c.domain.Unconstrain(point[j]) / float64(len(points))
		}
	}
	density := s.posterior(nil)
	for i := 0; i < len(points); i += 1 + len(points)/min(cloudSize, density.MaxEvaluations/50+1) {
		point := make([]float64, s.inputs)
		for j, domain := range domains {
			point[j] = domain.Constrain(centre[j] + 3*(domain.Unconstrain(points[i][j])-centre[j]))
		}
		if !(density.LogDensity(point, nil) > math.Inf(-1)) {
			point = points[i]
		}
		wide = append(wide, point)
	}
	return wide
}
