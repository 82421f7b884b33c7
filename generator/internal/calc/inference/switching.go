package inference

import (
	"context"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
)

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
