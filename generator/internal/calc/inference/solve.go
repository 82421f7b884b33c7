package inference

import (
	"context"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/model"
)

// Solution is a posterior, by either method.
type Solution struct {
	// Graph has the coordinates that the method moved. plain has the same unknowns, but none standardised.
	*model.Graph
	plain   *model.Graph
	probe   *probe
	options Options
	// One of these is set, unless the model has no unknown.
	Integrated *estimator.Integrated
	sampled    *estimator.Draws

	transport func(uniform []estimator.Chance, x []float64) // of integrated; made when first needed
	cloudMemo [][][]float64
	guesses   [][]float64 // with which quadrature began
	warnings  []diag.Fault
}

// Prepare compiles and checks a model, which is quick. [Solution.Solve] does the work.
func Prepare(m *model.Model, data model.Data, options Options) (*Solution, *diag.Fault) {
	priors, fault := m.Build(data, model.GraphOptions{FromPriors: true})
	if fault != nil {
		return nil, fault
	}
	s, unknowns := &Solution{options: options}, unknownsFor(priors, options.Method)
	if s.probe, fault = newProbe(priors, unknowns); fault != nil {
		return nil, fault
	}
	if s.plain, fault = m.Build(data, model.GraphOptions{Unknowns: unknowns}); fault != nil {
		return nil, fault
	}
	s.Graph = s.plain
	for _, statement := range m.Statements {
		if statement.Role == model.Prediction && s.Laws[statement].IsImproper() {
			return nil, diag.Faultf(statement.Offset, "%s has a flat prior and no data depend on it, so it has no posterior",
				statement.Name).
				WithFix("use it in the distribution of some data, or give it a proper prior such as normal(0, 10)")
		}
	}
	if len(unknowns) == 0 && !isFinite(s.logIntegral()) {
		return nil, s.probe.impossible()
	}
	if count := len(s.Coordinates); count > 2 && options.Method == Quadrature {
		return nil, diag.Faultf(s.Coordinates[2].Owner.Offset,
			"quadrature takes one or two unknown numbers, and this model has %d", count).
			WithFix("remove method=quadrature, and the model will be sampled")
	}
	return s, nil
}

// IsSampled reports whether the method is MCMC. It is known before the model is solved.
func (s *Solution) IsSampled() bool {
	return len(s.Coordinates) > 2 || len(s.Coordinates) > 0 && s.options.Method == MCMC
}

// Solve finds the posterior, or takes its draws from the cache. The error is a [*diag.Fault], or that of ctx.
func (s *Solution) Solve(ctx context.Context, store *cache.Cache) (err error) {
	switch {
	case len(s.Coordinates) == 0:
	case s.IsSampled():
		err = s.sample(ctx, store)
	default:
		err = s.integrate(ctx)
	}
	if fault := s.exactFit(ctx, err); fault != nil {
		return fault
	}
	if err != nil {
		return s.Explain(err)
	}
	if fault := s.checkLimits(); fault != nil {
		return fault
	}
	if fault := s.findPlateau(ctx); fault != nil && fault.Severity == diag.Error {
		return fault
	} else if fault != nil {
		s.warnings = append(s.warnings, *fault)
	}
	return ctx.Err()
}

// searched is the posterior with so many guesses from the priors, after those that a search for further modes gives.
func (s *Solution) searched(ctx context.Context, guesses int) (estimator.Target, error) {
	target := s.Posterior(s.probe.guesses(s.Graph, 200))
	target.Turns, target.ManyTurns = s.Turns(s.PosteriorTerms())
	// The elements of a long list are groups, each of which has one mode given the rest.
	const mostLines, longestList = 16, 4
	var lines []int
	for i, c := range s.Coordinates {
		if s.Laws[c.Owner].Size <= longestList && len(lines) < mostLines {
			lines = append(lines, i)
		}
	}
	modes, err := estimator.Explore(ctx, target, lines)
	target.Guesses = slices.Concat(modes, s.probe.guesses(s.Graph, guesses))
	return target, err
}

func (s *Solution) integrate(ctx context.Context) (err error) {
	target := s.Posterior(nil)
	guesses, evaluations := 24, 2000
	if len(s.Coordinates) == 2 {
		guesses, evaluations = min(max(target.MaxEvaluations/500_000, 4), 12), 30_000
	}
	if target.MaxEvaluations < evaluations { // quadrature could not finish
		return estimator.ErrWork
	}
	if target, err = s.searched(ctx, guesses); err != nil {
		return err
	}
	s.guesses, target.Breaks = target.Guesses, s.Breaks(s.PosteriorTerms())
	s.Integrated, err = estimator.Quadrature(ctx, target)
	return err
}

// unknownsFor lists the continuous unknowns. With no data everything is a prediction, but a small prior is solved as a
// posterior all the same, so that it has a mode and an exact picture. So is any prior that is to be sampled.
func unknownsFor(g *model.Graph, method Method) []*model.Statement {
	if g.Observes() {
		return slices.DeleteFunc(slices.Clone(g.Ordered), func(s *model.Statement) bool {
			return s.Role != model.Unknown || g.Laws[s].IsDiscrete()
		})
	}
	var continuous []*model.Statement
	isDiscrete := map[*model.Statement]bool{}
	size := 0
	for _, s := range g.Ordered {
		l := g.Laws[s]
		isDiscrete[s] = l != nil && l.IsDiscrete() || slices.ContainsFunc(s.Needs, func(needed *model.Statement) bool {
			return isDiscrete[needed]
		})
		if l != nil && !isDiscrete[s] {
			continuous, size = append(continuous, s), size+l.Size
		}
	}
	if size > 2 && method != MCMC {
		return nil
	}
	return continuous
}
