package inference

import (
	"context"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// peak is a mode over some of the coordinates of the plain graph.
type peak struct {
	estimator.Maybe[estimator.Mode]
	free  []int     // the coordinates of the mode
	input []float64 // the mode, with typical values for the other coordinates
}

// The search for a joint mode takes the cube of the number of unknowns. Beyond mostForMode the reason is TooMany.
const (
	mostForMode                  = 500
	TooMany     estimator.Reason = "too_many"
)

// findModes fills in the MAP, the MLE and Laplace's sd. Without its Jacobian, the density has the same mode in any coordinates.
func (s *Solution) findModes(ctx context.Context, subjects []subject) error {
	guesses := s.typical()
	isCollapsing, err := s.collapses()
	posterior := peak{Maybe: none[estimator.Mode](Collapses)}
	if err == nil && !isCollapsing {
		posterior, err = s.peakOf(ctx, guesses, true)
	}
	if err != nil {
		return err
	}
	likelihood, err := s.peakOf(ctx, guesses, false)
	if err != nil {
		return err
	}
	for _, subject := range subjects {
		if subject.elements[0].LaplaceSD.Reason == Discrete { // its MAP and MLE are read off its masses
			continue
		}
		program := autodiff.Compile(s.plain.Values[subject.Statement].Node)
		at := valuesAt(s.plain, posterior, program, len(subject.elements))
		best := valuesAt(s.plain, likelihood, program, len(subject.elements))
		spreads := laplaceSpreads(posterior, program, at)
		for i := range subject.elements {
			e := &subject.elements[i]
			e.MAP, e.MLE, e.LaplaceSD = at[i], best[i], spreads[i]
		}
	}
	return nil
}

// typical gives points of the posterior in the coordinates of the plain graph, from which to climb.
func (s *Solution) typical() (points [][]float64) {
	switch {
	case s.Integrated != nil:
		levels := []float64{0.5, 0.1, 0.9, 0.3, 0.7, 0.01, 0.99}
		for _, first := range levels {
			for _, second := range levels[:2*len(s.Coordinates)-1] {
				point := make([]float64, len(s.Coordinates))
				for j, marginal := range s.Integrated.Marginals {
					point[j], _ = marginal.Quantile([]float64{first, second}[j])
				}
				points = append(points, point)
			}
		}
		if len(s.Coordinates) == 1 {
			points = slices.Insert(points, 0, []float64{densest(s.Integrated.Marginals[0])})
		}
	case s.sampled != nil:
		for _, chain := range s.sampled.Chains {
			points = append(points, s.plainPoint(chain[len(chain)-1]))
		}
	}
	return points
}

func densest(m *estimator.Marginal) (at float64) {
	best := math.Inf(-1)
	for x := range m.Points() {
		if log := m.LogDensity(x); log > best && !math.IsInf(log, 1) {
			at, best = x, log
		}
	}
	return at
}

// peakOf maximises the posterior, or else the likelihood over the coordinates that it depends on.
func (s *Solution) peakOf(ctx context.Context, guesses [][]float64, isPosterior bool) (p peak, err error) {
	if len(s.Coordinates) > mostForMode {
		p.Reason = TooMany
		return p, nil
	}
	g, terms := s.plain, s.plain.Likelihood
	if isPosterior {
		terms = slices.Concat(g.Prior, terms)
	}
	program, whole := autodiff.Compile(terms...), g.Target(nil, terms)
	target := estimator.Target{MaxEvaluations: whole.MaxEvaluations / 10}
	for i, domain := range whole.Domains {
		if isPosterior || program.Reads(i) {
			p.free, target.Domains = append(p.free, i), append(target.Domains, domain)
		}
	}
	if len(p.free) == 0 {
		return peak{input: make([]float64, g.Inputs)}, nil
	}
	expand := func(x []float64) []float64 {
		input := append(slices.Clone(guesses[0]), make([]float64, g.Inputs-len(g.Coordinates))...)
		for k, i := range p.free {
			input[i] = x[k]
		}
		return input
	}
	target.LogDensity = func(x, gradient []float64) float64 {
		all := make([]float64, len(g.Coordinates))
		value := whole.LogDensity(expand(x), all)
		for k := range gradient {
			gradient[k] = all[p.free[k]]
		}
		return value
	}
	for _, guess := range guesses {
		kept := make([]float64, len(p.free))
		for k, i := range p.free {
			kept[k] = guess[i]
		}
		target.Guesses = append(target.Guesses, kept)
	}
	if len(g.Coordinates) == 1 && !isPosterior { // the prior may have kept the posterior from the likelihood's best peak
		search := target
		search.Guesses = slices.Concat(target.Guesses, s.guesses)
		search.Turns, search.ManyTurns = g.Turns(terms)
		peaks, _ := estimator.Explore(ctx, search, nil) // too many peaks make the mode not unique
		target.Guesses = append(target.Guesses, peaks[:min(len(peaks), 30)]...)
	}
	if p.Maybe, err = estimator.FindMode(ctx, target); p.Reason == "" && err == nil {
		p.input = expand(p.Value.At)
	}
	return p, err
}

// valuesAt computes a quantity at a peak, if that fixes it.
func valuesAt(g *model.Graph, p peak, program *autodiff.Program, size int) []estimator.Maybe[float64] {
	reason := p.Reason
	for i := range g.Inputs {
		switch {
		case g.Summed != nil && i == g.Inputs-1 && program.Reads(i): // that uniform number draws the discrete unknowns
			reason = Summed
		case i >= len(g.Coordinates) && program.Reads(i):
			return slices.Repeat([]estimator.Maybe[float64]{none[float64](Predicted)}, size)
		case i < len(g.Coordinates) && p.Reason != Collapses && p.Reason != TooMany && !slices.Contains(p.free, i) &&
			program.Reads(i):
			reason = NotInData
		}
	}
	values := slices.Repeat([]estimator.Maybe[float64]{none[float64](reason)}, size)
	if reason == "" {
		for i, x := range program.Values(p.input) {
			values[i] = some(x)
		}
	}
	return values
}

// laplaceSpreads carries the covariance at a peak to a quantity, by its slopes there.
func laplaceSpreads(p peak, program *autodiff.Program, at []estimator.Maybe[float64]) []estimator.Maybe[float64] {
	covariance, isSmooth := p.Value.Covariance.Get()
	switch {
	case at[0].Reason != "":
		return at
	case !isSmooth:
		return slices.Repeat([]estimator.Maybe[float64]{none[float64](p.Value.Covariance.Reason)}, len(at))
	}
	var read []int
	var slopes [][]float64 // by coordinate that is read, and by element
	for i := range covariance {
		if !program.Reads(i) {
			continue
		}
		above, below := slices.Clone(p.input), slices.Clone(p.input)
		step := 1e-4*math.Sqrt(covariance[i][i]) + 1e-14*math.Abs(p.input[i])
		above[i] += step
		below[i] -= step
		slope := program.Values(above)
		for element, x := range program.Values(below) {
			slope[element] = (slope[element] - x) / (above[i] - below[i])
		}
		read, slopes = append(read, i), append(slopes, slope)
	}
	spreads := make([]estimator.Maybe[float64], len(at))
	for element := range spreads {
		var variance float64
		for a, i := range read {
			for b := 0; b < len(read) && slopes[a][element] != 0; b++ {
				variance += slopes[a][element] * covariance[i][read[b]] * slopes[b][element]
			}
		}
		if spreads[element] = some(math.Sqrt(variance)); variance == 0 && len(read) > 0 { // a step, such as a comparison
			spreads[element] = none[float64](estimator.NotSmooth)
		}
	}
	return spreads
}
