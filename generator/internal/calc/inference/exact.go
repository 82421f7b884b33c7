package inference

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// exactFit is the error of data without noise, such as y = 2, 4, 6 on a line, under an unknown spread. The spread
// collapses to 0, or to the rounding of the data, which is no answer either. outcome is the error of the method.
func (s *Solution) exactFit(ctx context.Context, outcome error) *diag.Fault {
	at := s.typicalPoint(ctx, outcome)
	if at == nil {
		return nil
	}
	// A method that fails stops short of the rounding.
	negligible := 1e-13
	if outcome != nil {
		negligible = 1e-8
	}
	for _, observed := range s.Statements {
		l := s.Laws[observed]
		if observed.Role != model.Observed || !l.HasLocationAndScale() {
			continue
		}
		spread, size := l.Parameters[len(l.Parameters)-1], floats.Norm(s.Values[observed].Constant, math.Inf(1))
		if l.Family.Name == "lognormal" { // its spread is a relative one
			size = 1
		}
		if spread.Constant == nil && slices.Max(autodiff.Compile(spread.Node).Values(s.Complete(at))) < negligible*size {
			return diag.Faultf(spread.Offset, "the model fits %s exactly, so its %s collapses to 0 and there is no posterior",
				observed.Name, spread.Name).
				WithFix("use data with some noise, write a number here, or choose a prior that avoids 0, such as lognormal(0, 1)")
		}
	}
	return nil
}

// typicalPoint is in the middle of the posterior, or where the density leads if it was too narrow for the method. Otherwise it is nil.
func (s *Solution) typicalPoint(ctx context.Context, outcome error) (at []float64) {
	switch {
	case errors.Is(outcome, estimator.ErrPrecision):
		at, _ = estimator.Ascend(ctx, s.Posterior(s.probe.guesses(s.Graph, 4)))
	case s.sampled != nil:
		at = s.sampled.Chains[0][0]
	case s.Integrated != nil:
		for _, marginal := range s.Integrated.Marginals {
			median, _ := marginal.Quantile(0.5)
			at = append(at, median)
		}
	}
	return at
}
