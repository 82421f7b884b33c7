package inference

import (
	"context"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// weighEvidence measures the likelihood's slope and curvature in each standardised element, at a point that fits the data.
// The graph has no evidence yet.
func weighEvidence(ctx context.Context, g *model.Graph, guesses [][]float64) (map[string][]model.Evidence, error) {
	at, err := estimator.Ascend(ctx, g.Posterior(guesses))
	if err != nil {
		return nil, err
	}
	likelihood := g.Target(nil, g.Likelihood).LogDensity
	slopeAt := func(i int, step float64) float64 {
		moved, gradient := slices.Clone(at), make([]float64, len(at))
		moved[i] += step
		likelihood(moved, gradient)
		return gradient[i]
	}
	found := map[string][]model.Evidence{}
	for s, scaled := range g.Standardised {
		if scaled.Scale == nil { // a whole covariance takes its place
			continue
		}
		machine := autodiff.Compile(autodiff.Call("*", scaled.Multiplier, scaled.Location),
			autodiff.Call("*", scaled.Multiplier, scaled.Scale)).NewMachine()
		machine.Run(at)
		found[s.Name] = make([]model.Evidence, g.Laws[s].Size)
		for element := range found[s.Name] {
			i := scaled.First + element
			location, scale := autodiff.Slot{
				Value: machine.Outputs[0],
			}.At(
				element,
			), autodiff.Slot{
				Value: machine.Outputs[1],
			}.At(
				element,
			)
			step := 1e-3 * (math.Abs(at[i]) + 1e-3)
			above, below := slopeAt(i, step), slopeAt(i, -step)
			precision := (below - above) / (2 * step * scale * scale)
			// The slope is left out where it would put the data's own estimate far from a point that fits them.
			pull := min(max((above+below)/2/scale, -2*math.Sqrt(precision)), 2*math.Sqrt(precision))
			if e := (model.Evidence{Precision: precision, PrecisionTimesMean: precision*(location+scale*at[i]) + pull}); precision > 0 &&
				estimator.Reals().Contains(e.PrecisionTimesMean) {
				found[s.Name][element] = e
			}
		}
	}
	return found, nil
}

// collapses reports whether the joint density grows without bound as a spread shrinks and its groups close in on their centre.
func collapses(g *model.Graph, from []float64) bool {
	density := g.Target(nil, g.Prior, g.Likelihood).LogDensity
	centred := slices.Clone(from[:len(g.Coordinates)])
	isScore := func(i int) bool { return g.Standardised[g.Coordinates[i].Owner].IsOurs() }
	hasScores := false
	for i := range centred {
		if isScore(i) {
			centred[i], hasScores = 0, true
		}
	}
	for i, c := range g.Coordinates {
		origin := c.Domain.Unconstrain(from[i])
		for _, direction := range []float64{-1, 1} {
			at := func(distance float64) float64 {
				x := slices.Clone(centred)
				x[i] = c.Domain.Constrain(origin + direction*distance)
				return density(x, nil)
			}
			if !isScore(i) && hasScores && at(30) > at(25)+1 && at(25) > at(20)+1 && math.Abs(at(30)-2*at(25)+at(20)) < 1 {
				return true
			}
		}
	}
	return false
}
