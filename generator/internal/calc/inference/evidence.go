package inference

import (
	"context"
	"errors"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// logEvidence is what is known of the evidence without further work.
func (s *Solution) logEvidence() estimator.Maybe[estimator.Estimate] {
	switch {
	case slices.ContainsFunc(s.Unknowns, func(unknown *model.Statement) bool { return s.Laws[unknown].IsFlat }):
		return noEstimate(ImproperPrior)
	case !s.Observes():
		return some(estimator.Estimate{})
	case s.sampled != nil:
		return noEstimate(Sampled)
	}
	return some(estimator.Estimate{Value: s.logIntegral(), Error: 1e-8})
}

// logIntegral is that of the posterior's density, if it was not sampled.
func (s *Solution) logIntegral() float64 {
	if s.Integrated == nil {
		return autodiff.Sum(s.Likelihood...).Constant[0]
	}
	return s.Integrated.LogIntegral
}

// AddEvidence estimates that of a sampled model, by bridge sampling.
func (s *Solution) AddEvidence(ctx context.Context, report *Report) error {
	if report.LogEvidence.Reason != Sampled {
		return nil
	}
	const mostPerChain = 5000
	var chains [][][]float64
	for _, chain := range s.sampled.Chains {
		chains = append(chains, Thinned(chain, mostPerChain))
	}
	evidence, err := estimator.Bridge(ctx, s.Posterior(nil), chains, s.options.Seed)
	if errors.Is(err, estimator.ErrPrecision) {
		report.LogEvidence.Reason = Imprecise
		report.warn(s.Ordered[0], "the posterior is too far from a normal one for its evidence to be estimated",
			"ask for more draws, as with draws=20000, or compare the models by loo")
		return nil
	}
	report.LogEvidence = some(evidence)
	return s.Explain(err)
}

func (r *Report) warn(at *model.Statement, message, fix string) {
	r.Warnings = append(r.Warnings, *diag.Faultf(at.Offset, "%s", message).WithFix(fix).As(diag.Warning))
}
