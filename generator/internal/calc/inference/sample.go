package inference

import (
	"cmp"
	"context"

	"urok/generator/estimator"
	"urok/generator/internal/base/cache"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// run is what sampling leaves, and what the cache keeps of it.
type run struct {
	Approximations map[string][]model.Approximation // by the name of the unknown
	Draws          *estimator.Draws
}

// sample runs NUTS on the standardised model, and fails unless the chains can be trusted.
func (s *Solution) sample(ctx context.Context, store *cache.Cache) error {
	options := s.options
	standardise := func(known map[string][]model.Approximation) error {
		standardised := s.plain.GraphOptions
		standardised.Standardises, standardised.Approximations = true, known
		g, fault := s.Build(s.Data, standardised)
		if fault != nil {
			return fault
		}
		s.Graph = g
		return nil
	}
	key := KeyOf(s.Model, s.Data, options)
	r, err := cache.Compute(ctx, store, key, "draws", func(ctx context.Context) (*run, error) {
		r := &run{}
		if err := standardise(nil); err != nil {
			return nil, err
		}
		if err := requireWork(s.Posterior(nil), 25_000); err != nil {
			return nil, err
		}
		var err error
		if len(s.Standardised) > 0 {
			if r.Approximations, err = approximateLikelihoods(ctx, s.Graph, s.probe.guesses(s.Graph, 4)); err != nil {
				return nil, err
			}
			if err := standardise(r.Approximations); err != nil {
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
		sampling := estimator.SampleOptions{Seed: options.Seed, Draws: options.Draws, UntilTrusted: true}
		sampling.Monitor = func(x []float64) []float64 { return program.Values(s.Complete(x)) }
		r.Draws, err = estimator.Sample(ctx, target, sampling)
		return r, err
	})
	if err != nil {
		return err
	}
	if err := standardise(r.Approximations); err != nil {
		return err
	}
	s.sampled = r.Draws
	if fault := s.checkConvergence(); fault != nil {
		return cmp.Or(s.switchedLabels(ctx), fault)
	}
	return nil
}
