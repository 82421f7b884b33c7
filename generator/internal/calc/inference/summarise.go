package inference

import (
	"context"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

func (s *Solution) summarise(ctx context.Context, subjects []subject, level float64) error {
	var random, open []subject // all but those that are summed; all that may have a tail
	for _, subject := range subjects {
		fixed := s.Values[subject.Statement].Constant
		if fixed == nil {
			isSummed, err := s.sumOutcomes(ctx, subject, level)
			if err != nil {
				return err
			}
			if !isSummed {
				random = append(random, subject)
			}
			if !subject.elements[0].IsFinite {
				open = append(open, subject)
			}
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
	s.weighRareEvents(ctx, random)
	if fault := s.checkUnderflow(random); fault != nil {
		return fault
	}
	return s.judgeTails(ctx, open)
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
				// What was never seen to change may still do so, rarely.
				if rare := 1 / s.sampled.Worst.BulkESS; summary.SD.Reason == "" && summary.SD.Value.Value == 0 {
					summary.Mean.Value.Error, summary.SD.Value.Error = rare, math.Sqrt(rare)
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

// checkUnderflow fails if an unknown is often too close to 0 for float64, as under gamma(0.001, 0.001), and a quantity
// still feels how close, as its logarithm does.
func (s *Solution) checkUnderflow(subjects []subject) *diag.Fault {
	for i := 0; s.Integrated != nil && i < len(s.Coordinates); i++ {
		c, share := s.Coordinates[i], s.Integrated.Marginals[i].CDF(estimator.Smallest)
		if c.Domain.Low != 0 || share < 1e-5 {
			continue
		}
		for _, subject := range subjects {
			_, nodes := s.averaged(subject)
			at := func(x float64) []float64 {
				input := s.Complete(s.offCentre())
				input[i] = x
				return autodiff.Compile(nodes...).Values(input)
			}
			if s.CoordinateOf(subject.Statement) < 0 && !floats.EqualApprox(at(estimator.Smallest), at(1e-250), 1e-6) {
				return diag.Faultf(subject.Offset, "%s cannot be computed, because %s is below %s with the probability %.2g",
					subject.Name, c.Owner.Name, model.Show(estimator.Smallest), share).
					WithFix("give " + c.Owner.Name + " a prior with less weight near 0, or give the prior to its logarithm")
			}
		}
	}
	return nil
}
