package inference

import (
	"context"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// CloudSize is the number of points that stand for an integrated posterior in a picture.
const CloudSize = 4181

// cloud gives inputs of the graph that are spread as the posterior, with equal weights, chain by chain.
func (s *Solution) cloud(ctx context.Context) ([][][]float64, error) {
	if s.cloudMemo != nil {
		return s.cloudMemo, nil
	}
	rng := s.stream(-1)
	if s.sampled == nil {
		points, _, err := s.latticePoints(ctx, newLattice(CloudSize, s.Inputs), rng, 0)
		s.cloudMemo = [][][]float64{points}
		return s.cloudMemo, err
	}
	for _, chain := range s.sampled.Chains {
		points := make([][]float64, len(chain))
		for i, x := range chain {
			points[i] = append(make([]float64, 0, s.Inputs), x...)
			for len(points[i]) < s.Inputs {
				points[i] = append(points[i], estimator.OpenUniform(rng))
			}
		}
		s.cloudMemo = append(s.cloudMemo, points)
	}
	return s.cloudMemo, nil
}

// Points is the cloud as one list.
func (s *Solution) Points(ctx context.Context) ([][]float64, error) {
	cloud, err := s.cloud(ctx)
	return slices.Concat(cloud...), err
}

// EvaluateAll computes a node at each point. The result is by element, and then by point.
func EvaluateAll(ctx context.Context, points [][]float64, node *autodiff.Node) ([][]float64, error) {
	program := autodiff.Compile(node)
	if program.Cost() > model.MaxWork/4/len(points) {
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

// DrawsOf computes a node over the cloud. The result is by element, by chain, and by draw.
func (s *Solution) DrawsOf(ctx context.Context, node *autodiff.Node) ([][][]float64, error) {
	cloud, err := s.cloud(ctx)
	if err != nil {
		return nil, err
	}
	values, err := EvaluateAll(ctx, slices.Concat(cloud...), node)
	draws := make([][][]float64, len(values))
	for element := range values {
		draws[element] = slices.Collect(slices.Chunk(values[element], len(cloud[0])))
	}
	return draws, err
}

// SpreadOf computes a number at points that are spread as the posterior. A curve shows ripples in its tails that a
// band or a region does not, so after quadrature it gets a finer lattice than the cloud, if that is cheap.
func (s *Solution) SpreadOf(ctx context.Context, number *autodiff.Node) ([]float64, error) {
	points, err := s.Points(ctx)
	if size := latticeSizes[3]; err == nil && s.sampled == nil &&
		autodiff.Compile(number).Cost()+50*s.Inputs < averagingWork/shifts/size {
		points, _, err = s.latticePoints(ctx, newLattice(size, s.Inputs), s.stream(0), 0)
	}
	if err != nil {
		return nil, err
	}
	values, err := EvaluateAll(ctx, points, number)
	return slices.Concat(values...), err
}

// Scatter gives the points to draw as dots: some of the draws, or random ones, since a lattice would show as a pattern.
func (s *Solution) Scatter(ctx context.Context, draws [][]float64) (points [][]float64, err error) {
	const count = 1500
	if s.sampled != nil {
		return Thinned(draws, count), nil
	}
	rng := s.stream(0)
	for range count {
		point, _, err := s.latticePoints(ctx, lattice{1, make([]int, s.Inputs)}, rng, 0)
		if err != nil {
			return nil, err
		}
		points = append(points, point[0])
	}
	return points, nil
}

// Thinned is at most so many of the items, evenly spaced.
func Thinned[T any](items []T, most int) []T {
	kept := make([]T, min(most, len(items)))
	for i := range kept {
		kept[i] = items[i*len(items)/len(kept)]
	}
	return kept
}
