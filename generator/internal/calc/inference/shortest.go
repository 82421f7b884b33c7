package inference

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/family"
)

// AddShortest gives each element of a report its shortest interval.
func (s *Solution) AddShortest(ctx context.Context, report *Report, level float64) error {
	for _, q := range report.Quantities {
		statement := s.Named[q.Name]
		node, first := s.Values[statement].Node, s.CoordinateOf(statement)
		var err error
		switch {
		case q.Elements == nil:
		case q.IsFixed:
			for i, e := range q.Elements {
				q.Elements[i].Shortest = some(estimator.Interval{Low: e.Low, High: e.High})
			}
		case q.Elements[0].Masses != nil:
			for i, e := range q.Elements {
				q.Elements[i].Shortest = shortestOfMasses(e.Masses, level)
			}
		case s.sampled != nil:
			err = s.shortestOfDraws(ctx, node, q.Elements, level)
		case first >= 0:
			for i := range q.Elements {
				q.Elements[i].Shortest = s.shortestOfMarginal(s.Integrated.Marginals[first+i], level)
			}
		default:
			err = s.shortestOnLattice(ctx, node, q.Elements, level)
		}
		if err != nil {
			return s.Explain(err)
		}
	}
	return nil
}

// shortestOfMasses takes as the error of an end how far the errors of the masses could move it.
func shortestOfMasses(masses []Mass, level float64) estimator.Maybe[estimator.Interval] {
	values, chances, squares := make([]float64, len(masses)), make([]float64, len(masses)), 0.0
	for i, mass := range masses {
		values[i], chances[i], squares = mass.Value, mass.Chance.Value, squares+mass.Chance.Error*mass.Chance.Error
	}
	choice, err := estimator.NewChoice(values, chances)
	if err != nil || floats.Norm(values, math.Inf(1)) > math.MaxFloat64 {
		return none[estimator.Interval](estimator.Unbounded)
	}
	at := func(level float64) (low, high float64) {
		shortest, _ := estimator.ShortestInterval(choice, level) // it fails only for a level outside (0, 1)
		return shortest.Value.Low.Value, shortest.Value.High.Value
	}
	doubt := min(math.Sqrt(squares), (1-level)/4, level/4)
	low, high := at(level)
	innerLow, innerHigh := at(level - doubt)
	outerLow, outerHigh := at(level + doubt)
	return some(estimator.Interval{
		Low:  estimator.Estimate{Value: low, Error: math.Abs(innerLow-outerLow) / 2},
		High: estimator.Estimate{Value: high, Error: math.Abs(innerHigh-outerHigh) / 2},
	})
}

func (s *Solution) shortestOfDraws(ctx context.Context, node *autodiff.Node, elements []Element, level float64) error {
	draws, err := s.DrawsOf(ctx, node)
	for i := 0; i < len(elements) && err == nil; i++ {
		elements[i].Shortest.Value, err = estimator.ShortestOfDraws(draws[i], level)
	}
	return err
}

func (s *Solution) shortestOfMarginal(d *estimator.Marginal, level float64) estimator.Maybe[estimator.Interval] {
	shortest, _ := estimator.ShortestInterval(d, level) // it fails only for a level outside (0, 1)
	low, high := &shortest.Value.Low, &shortest.Value.High
	// The ends rest on the density, which the marginal has to fewer digits than the quantiles.
	bound := 1e-5 * float64(len(s.Coordinates)*len(s.Coordinates)) * (high.Value - low.Value)
	for _, end := range []*estimator.Estimate{low, high} {
		end.Error = min(bound, 1e-3*min(end.Value-d.Support().Low, d.Support().High-end.Value))
	}
	return shortest
}

// shortestOnLattice reads the interval on shifted lattices, whose scatter gives its error.
func (s *Solution) shortestOnLattice(
	ctx context.Context,
	node *autodiff.Node,
	elements []Element,
	level float64,
) error {
	work := autodiff.Compile(node).Cost() + 300*node.Size + 50*s.Inputs
	size := largestLattice(latticeSizes[1:4], averagingWork/4/shifts/work)
	lows, highs := make([][shifts]float64, len(elements)), make([][shifts]float64, len(elements))
	err := s.eachShift(ctx, size, mostStretched, func(shift int, points [][]float64, weights []float64) error {
		columns, err := EvaluateAll(ctx, points, node)
		if err != nil {
			return err
		}
		for i, values := range columns {
			values, weights := withoutNaN(values, weights) // the summary has shown that those have no weight to speak of
			if lows[i][shift], highs[i][shift], err = estimator.ShortestOfPoints(values, weights, level); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i := range elements {
		elements[i].Shortest = pooledInterval(lows[i][:], highs[i][:])
	}
	return nil
}

func pooledInterval(lows, highs []float64) estimator.Maybe[estimator.Interval] {
	low, high := meanOf(lows), meanOf(highs)
	if !slices.ContainsFunc(slices.Concat(lows, highs), family.Whole.Excludes) { // whole numbers have whole ends
		typical := slices.Index(lows, slices.Sorted(slices.Values(lows))[len(lows)/2])
		low.Value, high.Value = lows[typical], highs[typical]
		return some(estimator.Interval{Low: low, High: high})
	}
	// Smoothing the widths moves the ends a little, in the same way on each lattice.
	bias := 2e-4 * (high.Value - low.Value)
	low.Error, high.Error = math.Hypot(low.Error, bias), math.Hypot(high.Error, bias)
	return some(estimator.Interval{Low: low, High: high})
}
