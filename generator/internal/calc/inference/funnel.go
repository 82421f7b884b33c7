package inference

import (
	"context"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// approximations are what the data alone say about the standardised unknowns.
type approximations struct {
	ByName map[string][]model.Approximation
	Noise  model.Noise
}

// approximate takes them at a point that fits the data. The graph has none yet.
func (s *Solution) approximate(ctx context.Context, noisy *noisyData) (approximations, error) {
	if noisy == nil && len(s.Standardised) == 0 {
		return approximations{}, nil
	}
	at, err := estimator.Ascend(ctx, s.Posterior(s.probe.guesses(s.Graph, 4)))
	if err != nil {
		return approximations{}, err
	}
	if noisy != nil {
		return noisy.approximate(s, at), nil
	}
	return approximations{ByName: approximateLikelihoods(s.Graph, at)}, nil
}

// approximateLikelihoods measures the likelihood's slope and curvature in each standardised element.
func approximateLikelihoods(g *model.Graph, at []float64) map[string][]model.Approximation {
	likelihood := g.Target(nil, g.Likelihood).LogDensity
	slopeAt := func(i int, step float64) float64 {
		moved, gradient := slices.Clone(at), make([]float64, len(at))
		moved[i] += step
		likelihood(moved, gradient)
		return gradient[i]
	}
	found := map[string][]model.Approximation{}
	for s, scaled := range g.Standardised {
		if scaled.Scale == nil { // a whole covariance takes its place
			continue
		}
		times := func(parameter *autodiff.Node) autodiff.Slot {
			return autodiff.Slot{Value: autodiff.Compile(autodiff.Call("*", scaled.Multiplier, parameter)).Values(at)}
		}
		locations, scales := times(scaled.Location), times(scaled.Scale)
		found[s.Name] = make([]model.Approximation, g.Laws[s].Size)
		for element := range found[s.Name] {
			i, location, scale := scaled.First+element, locations.At(element), scales.At(element)
			step := 1e-3 * (math.Abs(at[i]) + 1e-3)
			above, below := slopeAt(i, step), slopeAt(i, -step)
			precision := (below - above) / (2 * step * scale * scale)
			// The slope is left out where it would put the data's own estimate far from a point that fits them.
			pull := min(max((above+below)/2/scale, -2*math.Sqrt(precision)), 2*math.Sqrt(precision))
			if weighted := precision*(location+scale*at[i]) + pull; precision > 0 && isFinite(weighted) {
				found[s.Name][element] = model.Approximation{Precision: precision, PrecisionTimesMean: weighted}
			}
		}
	}
	return found
}

// collapses reports whether the joint density grows without bound as a spread shrinks and its groups close in on their
// centre, or as the noise shrinks and they close in on the data.
func (s *Solution) collapses() (bool, error) {
	g, fault := s.Build(s.Data, model.GraphOptions{Unknowns: s.Unknowns, Standardises: true})
	if fault != nil {
		return false, fault
	}
	return s.collapsesIn(g) || s.Noise.Name != "" && s.collapsesIn(s.Graph), nil
}

// collapsesIn tries each other coordinate of a graph, with its scores at 0.
func (s *Solution) collapsesIn(g *model.Graph) bool {
	density := g.Target(nil, g.Prior, g.Likelihood).LogDensity
	isScore := func(c model.Coordinate) bool { return g.Standardised[c.Owner].IsOurs() }
	if len(g.Coordinates) < 2 || !slices.ContainsFunc(g.Coordinates, isScore) {
		return false
	}
	centred := make([]float64, len(g.Coordinates))
	for i, c := range g.Coordinates {
		if centred[i] = c.Domain.Constrain(0); s.sampled != nil && !isScore(c) {
			centred[i] = s.sampled.Chains[0][0][i]
		}
	}
	for i, c := range g.Coordinates {
		for _, direction := range []float64{-1, 1} {
			at := func(distance float64) float64 {
				x := slices.Clone(centred)
				x[i] = c.Domain.Constrain(c.Domain.Unconstrain(x[i]) + direction*distance)
				return density(x, nil)
			}
			if !isScore(c) && at(30) > at(25)+1 && at(25) > at(20)+1 && math.Abs(at(30)-2*at(25)+at(20)) < 1 {
				return true
			}
		}
	}
	return false
}
