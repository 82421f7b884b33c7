package inference

import (
	"context"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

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

// checkConvergence is the error, if any, of draws from which no number may be printed.
func (s *Solution) checkConvergence() *diag.Fault {
	worst, draws, slowest := s.sampled.Worst, float64(s.drawCount()), s.slowest()
	fix := "the posterior may have several modes, or the data may not tell some unknowns apart: " +
		"narrow the priors, or order what can swap, as in " + orderedPriors
	if flat := s.FlatPrior(); flat != nil {
		fix = "the posterior may be improper, or have several modes: give " + flat.Name + " a proper prior"
	}
	switch ess := min(worst.BulkESS, worst.TailESS); {
	case !(worst.RHat < 1.05):
	case float64(s.sampled.Divergences) > draws/100+2:
		return s.diverged(diag.Error)
	case ess < estimator.MinESS:
		const tooSlow = "the chains move too slowly: %d draws are worth only %.0f independent ones"
		return diag.Faultf(slowest.Offset, tooSlow, s.drawCount(), ess).WithFix(fix)
	case worst.RHat < estimator.MaxRHat && s.sampled.MissesMode:
		return diag.Faultf(slowest.Offset, "the posterior has a second mode, which the chains enter too seldom to weigh it").
			WithFix("narrow the priors to the mode that you mean or, with one or two unknowns, leave method= out")
	case worst.RHat < estimator.MaxRHat:
		return nil
	}
	const disagree = "the chains disagree about %s: R̂ is %.3f, and should be under %v"
	return diag.Faultf(slowest.Offset, disagree, slowest.Name, worst.RHat, estimator.MaxRHat).WithFix(fix)
}

func (s *Solution) diverged(severity diag.Severity) *diag.Fault {
	var spreads []string
	for _, unknown := range s.Unknowns {
		if s.Laws[unknown].IsBoundedBelowOnly() {
			spreads = append(spreads, unknown.Name)
		}
	}
	fix := "avoid hard edges that move with the unknowns, such as those of uniform, and narrow the priors"
	if spreads != nil {
		fix = "give " + strings.Join(spreads, " and ") +
			" a prior with lighter tails or less weight near its bound, such as halfnormal or gamma(2, …)"
	}
	const message = "%d of %d draws diverged, so the chains may have missed a part of the posterior"
	return diag.Faultf(s.slowest().Offset, message, s.sampled.Divergences, s.drawCount()).WithFix(fix).As(severity)
}

func (s *Solution) sampling() (sampling *Sampling, warnings []diag.Fault) {
	if s.sampled.Divergences > 0 {
		warnings = append(warnings, *s.diverged(diag.Warning))
	}
	worst := s.sampled.Worst
	return &Sampling{worst.RHat, min(worst.BulkESS, worst.TailESS), s.sampled.Divergences, s.drawCount()}, warnings
}

// switchedLabels is the fault of chains that differ only by the order of a mixture's parts: they disagree about the
// parts' parameters, and agree once those are sorted in each draw. It is nil for any other chains.
func (s *Solution) switchedLabels(ctx context.Context) *diag.Fault {
	const agreed = 1.05
	for _, statement := range s.Statements {
		l := s.Laws[statement]
		if l == nil || l.Interchangeable == nil {
			continue
		}
		asTheyAre, sorted := 1.0, 1.0
		for _, parameter := range l.Interchangeable {
			if parameter.Constant == nil {
				before, after := s.worstRHats(ctx, parameter)
				asTheyAre, sorted = max(asTheyAre, before), max(sorted, after)
			}
		}
		if asTheyAre >= estimator.MaxRHat && sorted < min(agreed, (1+asTheyAre)/2) {
			return diag.Faultf(statement.Law.Offset,
				"the parts of this mixture can swap places, and the chains differ only by their order").
				WithFix("order the parts by one parameter, as with " + orderedPriors)
		}
	}
	return nil
}

// worstRHats is the highest R̂ among the elements of a list, before and after they are sorted in each draw.
func (s *Solution) worstRHats(ctx context.Context, list *autodiff.Node) (before, after float64) {
	draws, _ := s.DrawsOf(ctx, list) // without draws, nothing is shown to agree
	worst := func() (rHat float64) {
		for _, chains := range draws {
			rHat = max(rHat, estimator.Diagnose(chains).RHat)
		}
		return rHat
	}
	before = worst()
	values := make([]float64, len(draws))
	for c := 0; len(draws) > 0 && c < len(draws[0]); c++ {
		for i := range draws[0][c] {
			for element := range values {
				values[element] = draws[element][c][i]
			}
			slices.Sort(values)
			for element, x := range values {
				draws[element][c][i] = x
			}
		}
	}
	return before, worst()
}

// orderedPriors puts two equal priors in order. Its last statement undoes the normalising, which would change the model.
const orderedPriors = "a ~ normal(0, 10); b ~ truncated(normal(0, 10), a, inf); target += log(1 - cdf(normal(0, 10), a))"
