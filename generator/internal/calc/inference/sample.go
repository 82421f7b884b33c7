package inference

import (
	"cmp"
	"context"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/cache"
	"urok/generator/internal/calc/autodiff"
)

// run is what sampling leaves, and what the cache keeps of it.
type run struct {
	Approximations approximations
	Draws          *estimator.Draws
}

// sample runs NUTS on the standardised model, and fails unless the chains can be trusted.
func (s *Solution) sample(ctx context.Context, store *cache.Cache) error {
	r, err := cache.Compute(ctx, store, KeyOf(s.Model, s.Data, s.options), "draws", s.runChains)
	if err != nil {
		return err
	}
	if err := s.standardise(r.Approximations); err != nil {
		return err
	}
	s.sampled = r.Draws
	if fault := s.checkConvergence(); fault != nil {
		return cmp.Or(s.switchedLabels(ctx), fault)
	}
	return nil
}

// standardise builds the graph anew, in the coordinates that the approximations give.
func (s *Solution) standardise(known approximations) error {
	options := s.plain.GraphOptions
	options.Standardises, options.Approximations, options.Noise = true, known.ByName, known.Noise
	g, fault := s.Build(s.Data, options)
	if fault != nil {
		return fault
	}
	s.Graph = g
	return nil
}

// plainPoint is a point of the standardised graph in the coordinates of the plain one.
func (s *Solution) plainPoint(at []float64) []float64 {
	point, input := slices.Clone(at), s.Complete(at)
	for unknown, scaled := range s.Standardised {
		copy(point[scaled.First:], autodiff.Compile(s.Values[unknown].Node).Values(input))
	}
	return point
}

func (s *Solution) runChains(ctx context.Context) (r *run, err error) {
	if err := s.standardise(approximations{}); err != nil {
		return nil, err
	}
	if s.Posterior(nil).MaxEvaluations < 25_000 { // the chains could not finish
		return nil, estimator.ErrWork
	}
	r = &run{}
	noisy := noisyDataOf(s.plain)
	if r.Approximations, err = s.approximate(ctx, noisy); err != nil {
		return nil, err
	}
	if r.Approximations.ByName != nil {
		if err := s.standardise(r.Approximations); err != nil {
			return nil, err
		}
	}
	var unknowns []*autodiff.Node
	for _, unknown := range s.Unknowns {
		unknowns = append(unknowns, s.Values[unknown].Node)
	}
	program := autodiff.Compile(unknowns...)
	guesses := 6
	if len(s.Coordinates) <= 6 { // so few that the sampler climbs from each guess
		guesses = 24
	}
	target, err := s.searched(ctx, guesses)
	if err != nil {
		return nil, err
	}
	if noisy != nil {
		target.Guesses = slices.DeleteFunc(target.Guesses, noisy.isInNeck)
	}
	options := estimator.SampleOptions{Seed: s.options.Seed, Draws: s.options.Draws, UntilTrusted: true}
	options.Monitor = func(x []float64) []float64 { return program.Values(s.Complete(x)) }
	r.Draws, err = estimator.Sample(ctx, target, options)
	return r, err
}
