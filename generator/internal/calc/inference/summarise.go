package inference

import (
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"urok/generator/estimator"
)

func (s *Solution) summarise(ctx context.Context, subjects []subject, level float64) error {
	var random []subject
	for _, subject := range subjects {
		fixed := s.Values[subject.Statement].Constant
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

func (s *Solution) summariseDraws(ctx context.Context, subjects []subject, level float64) error {
	for _, subject := range subjects {
		draws, err := s.DrawsOf(ctx, s.Values[subject.Statement].Node)
		if err != nil {
			return err
		}
		var group errgroup.Group
		group.SetLimit(len(draws[0]))
		for i, chains := range draws {
			group.Go(func() (err error) {
				summary := &subject.elements[i].Summary
				*summary, err = estimator.Summarise(chains, s.DomainOf(subject.Statement), level)
				if summary.SD.Reason == "" && summary.SD.Value.Value == 0 { // an event that was never seen may still be rare, not impossible
					summary.Mean.Value.Error = 1 / s.sampled.Worst.BulkESS
				}
				return err
			})
		}
		if group.Wait() != nil {
			return s.Undefined(subject.Statement, slices.Concat(s.cloudMemo...))
		}
	}
	return nil
}

// findPoles takes the mean and the sd from each quantity whose divisor can be 0, as that of -a/b can. Such a ratio has
// neither, however well its draws seem to settle. Only a zero more than about ten standard deviations out is ignored.
func (s *Solution) findPoles(ctx context.Context, subjects []subject) error {
	var wide [][]float64
	for _, subject := range subjects {
		for _, divisor := range s.Values[subject.Statement].Divisors {
			if divisor.Constant != nil {
				continue
			}
			if wide == nil {
				cloud, err := s.Cloud(ctx)
				if err != nil {
					return err
				}
				wide = s.widened(slices.Concat(cloud...))
			}
			values, err := EvaluateAll(ctx, wide[:min(len(wide), 20_000_000/divisor.Size)], divisor)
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
func (s *Solution) widened(points [][]float64) (wide [][]float64) {
	domains := slices.Repeat([]estimator.Domain{{High: 1}}, s.Inputs)
	centre := make([]float64, s.Inputs)
	for j, c := range s.Coordinates {
		domains[j] = c.Domain
		for _, point := range points {
			centre[j] += c.Domain.Unconstrain(point[j]) / float64(len(points))
		}
	}
	density := s.Posterior(nil)
	for i := 0; i < len(points); i += 1 + len(points)/min(CloudSize, density.MaxEvaluations/50+1) {
		point := make([]float64, s.Inputs)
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
