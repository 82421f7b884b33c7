package inference

import (
	"context"
	"errors"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// Solution is a posterior, by either method.
type Solution struct {
	// graph has the coordinates that the method moved. plain has the same unknowns, but none standardised.
	*model.Graph
	plain   *model.Graph
	probe   *probe
	options Options
	// One of these is set, unless the model has no unknown.
	Integrated *estimator.Integrated
	sampled    *estimator.Draws

	transport func(uniform []estimator.Chance, x []float64) // of integrated; made when first needed
	cloudMemo [][][]float64
}

// Prepare compiles and checks a model, which is quick. [Solution.Solve] does the work.
func Prepare(m *model.Model, data model.Data, options Options) (*Solution, *diag.Fault) {
	s := &Solution{options: options}
	if fault := s.prepare(m, data, options.Method); fault != nil {
		return nil, fault
	}
	if count := len(s.Coordinates); count > 2 && options.Method == Quadrature {
		return nil, diag.Faultf(s.Coordinates[2].Owner.Offset, "quadrature takes one or two unknown numbers, and this model has %d", count).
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
	return s.Explain(err)
}

func (s *Solution) integrate(ctx context.Context) (err error) {
	target := s.Posterior(nil)
	// A lone unknown can afford a fine search for further modes, if its density is cheap. Two would pay the square of it.
	guesses, evaluations := min(max(target.MaxEvaluations/10_000, 12), 160), 2000
	if len(s.Coordinates) == 2 {
		guesses, evaluations = min(max(target.MaxEvaluations/500_000, 4), 12), 30_000
	}
	if err := requireWork(target, evaluations); err != nil {
		return err
	}
	target.Guesses = s.probe.guesses(s.Graph, guesses)
	s.Integrated, err = estimator.Quadrature(ctx, target)
	return err
}

func (s *Solution) prepare(m *model.Model, data model.Data, method Method) (fault *diag.Fault) {
	unknowns, fault := unknownsFor(m, data, method)
	if fault != nil {
		return fault
	}
	if s.plain, fault = m.Build(data, model.GraphOptions{Unknowns: unknowns}); fault != nil {
		return fault
	}
	s.Graph = s.plain
	for _, statement := range m.Statements {
		if l := s.Laws[statement]; l != nil && l.IsImproper() && statement.Role == model.Prediction {
			return diag.Faultf(statement.Offset, "%s has a flat prior and no data depend on it, so it has no posterior", statement.Name).
				WithFix("use it in the distribution of some data, or give it a proper prior such as normal(0, 10)")
		}
	}
	if s.probe, fault = newProbe(m, data, unknowns); fault != nil {
		return fault
	}
	if len(unknowns) == 0 && !estimator.Reals().Contains(autodiff.Sum(s.Likelihood...).Constant[0]) {
		return s.probe.impossible()
	}
	return nil
}

// unknownsFor lists the unknowns. With no data everything is a prediction, but a small prior is solved as a
// posterior all the same, so that it has a mode and an exact picture. So is any prior that is to be sampled.
func unknownsFor(m *model.Model, data model.Data, method Method) ([]*model.Statement, *diag.Fault) {
	if m.Observes() {
		return slices.DeleteFunc(slices.Clone(m.Ordered), func(s *model.Statement) bool { return s.Role != model.Unknown }), nil
	}
	g, fault := m.Build(data, model.GraphOptions{})
	if fault != nil {
		return nil, fault
	}
	var continuous []*model.Statement
	isDiscrete := map[*model.Statement]bool{}
	size := 0
	for _, s := range m.Ordered {
		l := g.Laws[s]
		isDiscrete[s] = l != nil && l.IsWhole || slices.ContainsFunc(s.Needs, func(needed *model.Statement) bool { return isDiscrete[needed] })
		if l != nil && !isDiscrete[s] {
			continuous, size = append(continuous, s), size+l.Size
		}
	}
	if size > 2 && method != MCMC {
		return nil, nil
	}
	return continuous, nil
}

// requireWork fails at once if the method could not finish within the bound on work.
func requireWork(target estimator.Target, evaluations int) error {
	if target.MaxEvaluations < evaluations {
		return estimator.ErrWork
	}
	return nil
}

// Explain puts an error of the estimator in a teacher's words, at the statement that is likeliest to blame.
func (s *Solution) Explain(err error) error {
	var improper *estimator.ImproperError
	switch {
	case err == nil:
		return nil
	case errors.Is(err, estimator.ErrImpossible):
		return s.probe.impossible()
	case errors.As(err, &improper):
		return s.improper(s.Coordinates[improper.Coordinate], improper.Towards)
	case errors.Is(err, estimator.ErrWork):
		return diag.Faultf(s.Coordinates[0].Owner.Offset, "this model needs more steps than urok allows for one of its size").
			WithFix("use fewer rows or unknowns, or give the unknowns that the data say little about narrower priors")
	case errors.Is(err, estimator.ErrPrecision):
		fault := diag.Faultf(s.Coordinates[0].Owner.Offset, "the posterior is too rough or too narrow to integrate").
			WithFix("centre the data, as in x - mean(x), or try method=mcmc")
		if flat := s.FlatPrior(); flat != nil {
			fault.Offset, fault.Fix = flat.Offset, "it may be improper: give "+flat.Name+" a proper prior, such as normal(0, 10)"
		}
		return fault
	}
	return err
}

func (s *Solution) improper(c model.Coordinate, towards float64) *diag.Fault {
	name := c.Owner.Name
	where := "goes to " + model.Show(towards)
	switch {
	case math.IsInf(towards, 1):
		where = "grows"
	case math.IsInf(towards, -1):
		where = "goes to −∞"
	case !c.IsValue:
		where = "nears its bound"
	}
	fault := diag.Faultf(c.Owner.Offset, "the posterior is improper: it does not fall off as %s %s", name, where)
	switch flat := s.FlatPrior(); {
	case s.Laws[c.Owner].IsImproper():
		return fault.WithFix("the data alone do not pin " + name + " down: give it a proper prior, such as normal(0, 10) or halfnormal(10)")
	case flat != nil && math.IsInf(towards, 0):
		return fault.WithFix("give " + flat.Name + " a proper prior, such as normal(0, 10)")
	}
	return fault.WithFix("the model may fit the data exactly: give " + name + " a prior that avoids that end, such as lognormal(0, 1)")
}
