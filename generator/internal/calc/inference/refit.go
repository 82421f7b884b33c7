package inference

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// mostRefits bounds the rows without which a model is solved again. Each takes as long as the model did.
const mostRefits = 20

// findHiddenMass marks for a refit each row that alone rules out a place, such as a second mode of the prior. The
// posterior has no points there, so no weighting brings it back. The places tried are draws from the priors.
func (v *validator) findHiddenMass(ctx context.Context) error {
	const logRuledOut, logCounts = -15, -5
	if len(v.Coordinates) == 0 {
		return nil
	}
	density := v.Posterior(nil).LogDensity
	typical, rows, edges := v.offCentre(), autodiff.Compile(v.leftOut), min(v.affordable(50)/edgeSteps+2, 40)
	points, logs := [][]float64{v.Complete(typical)}, []float64{density(typical, nil)}
	for _, guess := range v.probe.guesses(v.Graph, min(max(v.affordable(50), 1), 200)) {
		log := density(guess, nil)
		if isFinite(log) && log < logs[0]+logRuledOut {
			points, logs = append(points, v.Complete(guess)), append(logs, log)
		}
		if !isFinite(log) && edges > 0 {
			edges--
			v.markEdge(density, rows, typical, guess)
		}
	}
	return eachRow(ctx, points, v.leftOut, func(row int, ofRow []float64) {
		for i := 1; i < len(points); i++ {
			// The difference of two huge logs is only their rounding.
			if logs[i]-ofRow[i] > logs[0]-ofRow[0]+logCounts+1e-9*math.Abs(logs[i]) {
				v.needsRefit[row] = true
			}
		}
	})
}

// markEdge looks where the posterior ends on the way to a point outside it. A row needs a refit if it alone ends it,
// as the largest does under density(y < t, …), and the others still give that place some weight.
func (v *validator) markEdge(
	density func(x, gradient []float64) float64, rows *autodiff.Program, typical, outside []float64,
) {
	inside, outside := edgeBetween(density, typical, outside)
	logs := rows.Values(v.Complete(outside))
	row := slices.Index(logs, math.Inf(-1))
	without := func(x []float64) float64 { return density(x, nil) - rows.Values(v.Complete(x))[row] }
	if row >= 0 && !slices.Contains(logs[row+1:], math.Inf(-1)) && without(inside) > without(typical)-10 {
		v.needsRefit[row] = true
	}
}

func (v *validator) affordableRefits() int {
	const evaluations = 40_000 // of a usual fit
	return min(mostRefits, v.Posterior(nil).MaxEvaluations/evaluations)
}

// refit gives the log predictive density of each of some rows under the model without it. If it cannot give all,
// it gives none, and warns.
func (v *validator) refit(ctx context.Context, rows []int, report *Report) (map[int]estimator.Estimate, error) {
	const fix = "use waic, or a likelihood with heavier tails, such as student, or narrower priors"
	if len(rows) > v.affordableRefits() {
		report.warn(v.rows[rows[0]].Statement, fmt.Sprintf("loo is not known: %d of the %d rows move the posterior so much "+
			"that it must be found anew without each, and that is too many", len(rows), len(v.rows)), fix)
		return nil, nil
	}
	refits := map[int]estimator.Estimate{}
	for _, i := range rows {
		row := v.rows[i]
		estimate, err := v.predictWithout(ctx, row)
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			report.warn(row.Statement,
				fmt.Sprintf("loo is not known: without row %d of %s, %v", row.Index+1, row.Name, err), fix)
			return nil, nil
		}
		refits[i] = estimate
	}
	return refits, nil
}

// refitDoubtful refits up to so many of the doubtful rows, the worst first. The error of loo allows for the others.
func (v *validator) refitDoubtful(ctx context.Context, weighed *estimator.Validation, most int) {
	rows := weighed.Doubtful()
	slices.SortStableFunc(rows, func(i, j int) int {
		return cmp.Compare(weighed.Rows[j].LOO.Error, weighed.Rows[i].LOO.Error)
	})
	for _, row := range rows[:min(len(rows), max(most, 0))] {
		if estimate, err := v.predictWithout(ctx, v.rows[row]); err == nil {
			_ = weighed.Refit(row, estimate) // it takes any doubtful row
		}
	}
}

func (s *Solution) predictWithout(ctx context.Context, row model.Row) (estimate estimator.Estimate, err error) {
	options := s.plain.GraphOptions
	options.LeftOut = row
	plain, fault := s.Build(s.Data, options)
	if fault != nil {
		return estimate, fault
	}
	rest := &Solution{Graph: plain, plain: plain, probe: s.probe, options: s.options}
	if err := rest.Solve(ctx, nil); err != nil {
		return estimate, err
	}
	if rest.sampled == nil {
		return estimator.Estimate{Value: s.logIntegral() - rest.logIntegral()}, nil
	}
	draws, err := rest.DrawsOf(ctx, autodiff.Gather(rest.RowLogLikelihoods(row.Statement), row.Index))
	if err != nil {
		return estimate, err
	}
	predicted, err := estimator.LogMeanExp(draws[0])
	if err != nil || predicted.Reason == "" && predicted.Value.Error < 0.05 {
		return predicted.Value, err
	}
	// The row is so far out that few draws predict it. Its density is also the ratio of the two evidences.
	with, err := estimator.Bridge(ctx, s.Posterior(nil), s.sampled.Chains, s.options.Seed)
	without, errWithout := estimator.Bridge(ctx, rest.Posterior(nil), rest.sampled.Chains, s.options.Seed)
	estimate = estimator.Estimate{Value: with.Value - without.Value, Error: math.Hypot(with.Error, without.Error)}
	return estimate, cmp.Or(err, errWithout)
}
