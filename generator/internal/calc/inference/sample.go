package inference

import (
	"cmp"
	"context"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// run is what sampling leaves, and what the cache keeps of it.
type run struct {
	Evidence map[string][]model.Evidence // by the name of the unknown
	Draws    *estimator.Draws
}

// sample runs NUTS on the standardised model, and fails unless the chains can be trusted.
func (s *Solution) sample(ctx context.Context, store *cache.Cache) error {
	options := s.options
	standardise := func(known map[string][]model.Evidence) error {
		standardised := s.plain.GraphOptions
		standardised.Standardises, standardised.Evidence = true, known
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
			if r.Evidence, err = weighEvidence(ctx, s.Graph, s.probe.guesses(s.Graph, 4)); err != nil {
				return nil, err
			}
			if err := standardise(r.Evidence); err != nil {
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
	if err := standardise(r.Evidence); err != nil {
		return err
	}
	s.sampled = r.Draws
	if fault := s.distrust(); fault != nil {
		return cmp.Or(s.switchedLabels(ctx), fault)
	}
	return nil
}

func (s *Solution) drawCount() int { return len(s.sampled.Chains) * len(s.sampled.Chains[0]) }

// slowest is the unknown whose chains agree least.
func (s *Solution) slowest() *model.Statement {
	position := s.sampled.Slowest
	for _, unknown := range s.Unknowns {
		if position -= s.Values[unknown].Size; position < 0 {
			return unknown
		}
	}
	return s.Unknowns[0]
}

// distrust is the error, if any, of draws from which no number may be printed.
func (s *Solution) distrust() *diag.Fault {
	worst, draws, slowest := s.sampled.Worst, float64(s.drawCount()), s.slowest()
	cure := "the posterior may have several modes, or the data may not tell some unknowns apart: narrow the priors, or order what can swap, as in " + orderedPriors
	if flat := s.FlatPrior(); flat != nil {
		cure = "the posterior may be improper, or have several modes: give " + flat.Name + " a proper prior"
	}
	switch ess := min(worst.BulkESS, worst.TailESS); {
	case !(worst.RHat < 1.05):
	case float64(s.sampled.Divergences) > draws/100+2:
		return s.diverged(diag.Error)
	case ess < estimator.MinESS:
		const tooSlow = "the chains move too slowly: %d draws are worth only %.0f independent ones"
		return diag.Faultf(slowest.Offset, tooSlow, s.drawCount(), ess).WithFix(cure)
	case worst.RHat < estimator.MaxRHat && s.sampled.MissesMode:
		return diag.Faultf(slowest.Offset, "the posterior has a second mode, which the chains enter too seldom to weigh it").
			WithFix("narrow the priors to the mode that you mean or, with one or two unknowns, leave method= out")
	case worst.RHat < estimator.MaxRHat:
		return nil
	}
	const disagree = "the chains disagree about %s: R̂ is %.3f, and should be under %v"
	return diag.Faultf(slowest.Offset, disagree, slowest.Name, worst.RHat, estimator.MaxRHat).WithFix(cure)
}

func (s *Solution) diverged(severity diag.Severity) *diag.Fault {
	var spreads []string
	for _, unknown := range s.Unknowns {
		if s.Laws[unknown].IsBoundedBelowOnly() {
			spreads = append(spreads, unknown.Name)
		}
	}
	cure := "avoid hard edges that move with the unknowns, such as those of uniform, and narrow the priors"
	if spreads != nil {
		cure = "give " + strings.Join(spreads, " and ") +
			" a prior with lighter tails or less weight near its bound, such as halfnormal or gamma(2, …)"
	}
	return diag.Faultf(
		s.slowest().Offset,
		"%d of %d draws diverged, so the chains may have missed a part of the posterior",
		s.sampled.Divergences,
		s.drawCount(),
	).
		WithFix(cure).As(severity)
}

func (s *Solution) sampling() (sampling *Sampling, warnings []diag.Fault) {
	if s.sampled.Divergences > 0 {
		warnings = append(warnings, *s.diverged(diag.Warning))
	}
	worst := s.sampled.Worst
	return &Sampling{worst.RHat, min(worst.BulkESS, worst.TailESS), s.sampled.Divergences, s.drawCount()}, warnings
}
