package model

import (
	"context"
	"errors"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/autodiff"
)

// solution is a posterior, by either method.
type solution struct {
	// graph has the coordinates that the method moved. plain has the same unknowns, but none standardised.
	*graph
	plain *graph
	probe *probe
	seed  uint64
	// One of these is set, unless the model has no unknown.
	integrated *estimator.Integrated
	sampled    *estimator.Draws

	transport func(uniform []estimator.Chance, x []float64) // of integrated; made when first needed
	cloudMemo [][][]float64
}

// Solve finds the posterior, or takes it from the cache.
// The error is a [*diag.Fault], a [*ViewError], or that of ctx.
func (m *Model) Solve(ctx context.Context, data Data, options Options, request Request, cache Cache) (*Report, error) {
	key := m.key(data, options)
	return cached(ctx, cache, key.with(request), func() (*Report, error) {
		s, err := m.solve(ctx, data, options, request.Views, cache, key)
		if err != nil {
			return nil, err
		}
		return s.report(ctx, request)
	})
}

func (m *Model) solve(ctx context.Context, data Data, options Options, views []View, cache Cache, key cacheKey) (*solution, error) {
	s := &solution{seed: options.Seed}
	if fault := s.prepare(m, data, options.Method); fault != nil {
		return nil, fault
	}
	count := len(s.coordinates)
	willSample := count > 2 || count > 0 && options.Method == MCMC
	err := s.checkViews(views, willSample) // before the wait, and not after it
	switch {
	case err != nil:
		return nil, err
	case count == 0:
	case count > 2 && options.Method == Quadrature:
		return nil, diag.Faultf(s.coordinates[2].owner.offset, "quadrature takes one or two unknown numbers, and this model has %d", count).
			WithFix("remove method=quadrature, and the model will be sampled")
	case willSample:
		err = s.sample(ctx, options, cache, key)
	default:
		err = s.integrate(ctx)
	}
	if fault := s.exactFit(ctx, err); fault != nil {
		return nil, fault
	}
	return s, s.explain(err)
}

func (s *solution) integrate(ctx context.Context) (err error) {
	target := s.posterior(nil)
	// A lone unknown can afford a fine search for further modes, if its density is cheap. Two would pay the square of it.
	guesses, evaluations := min(max(target.MaxEvaluations/10_000, 12), 160), 2000
	if len(s.coordinates) == 2 {
		guesses, evaluations = min(max(target.MaxEvaluations/500_000, 4), 12), 30_000
	}
	if err := requireWork(target, evaluations); err != nil {
		return err
	}
	target.Guesses = s.probe.guesses(s.graph, guesses)
	s.integrated, err = estimator.Quadrature(ctx, target)
	return err
}

func (s *solution) prepare(m *Model, data Data, method Method) (fault *diag.Fault) {
	unknowns, fault := m.unknownsFor(data, method)
	if fault != nil {
		return fault
	}
	if s.plain, fault = m.build(data, graphOptions{unknowns: unknowns}); fault != nil {
		return fault
	}
	s.graph = s.plain
	for _, statement := range m.statements {
		if l := s.laws[statement]; l != nil && l.isImproper() && statement.role == Prediction {
			return diag.Faultf(statement.offset, "%s has a flat prior and no data depend on it, so it has no posterior", statement.name).
				WithFix("use it in the distribution of some data, or give it a proper prior such as normal(0, 10)")
		}
	}
	if s.probe, fault = m.newProbe(data, unknowns); fault != nil {
		return fault
	}
	if len(unknowns) == 0 && !estimator.Reals().Contains(autodiff.Sum(s.likelihood...).Constant[0]) {
		return s.probe.impossible()
	}
	return nil
}

// unknownsFor lists the unknowns. With no data everything is a prediction, but a small prior is solved as a
// posterior all the same, so that it has a mode and an exact picture. So is any prior that is to be sampled.
func (m *Model) unknownsFor(data Data, method Method) ([]*statement, *diag.Fault) {
	if m.Observes() {
		return slices.DeleteFunc(slices.Clone(m.ordered), func(s *statement) bool { return s.role != Unknown }), nil
	}
	g, fault := m.build(data, graphOptions{})
	if fault != nil {
		return nil, fault
	}
	var continuous []*statement
	isDiscrete := map[*statement]bool{}
	size := 0
	for _, s := range m.ordered {
		l := g.laws[s]
		isDiscrete[s] = l != nil && l.isWhole || slices.ContainsFunc(s.needs, func(needed *statement) bool { return isDiscrete[needed] })
		if l != nil && !isDiscrete[s] {
			continuous, size = append(continuous, s), size+l.size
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

// explain puts an error of the estimator in a teacher's words, at the statement that is likeliest to blame.
func (s *solution) explain(err error) error {
	var improper *estimator.ImproperError
	switch {
	case err == nil:
		return nil
	case errors.Is(err, estimator.ErrImpossible):
		return s.probe.impossible()
	case errors.As(err, &improper):
		return s.improper(s.coordinates[improper.Coordinate], improper.Towards)
	case errors.Is(err, estimator.ErrWork):
		return diag.Faultf(s.coordinates[0].owner.offset, "this model needs more steps than urok allows for one of its size").
			WithFix("use fewer rows or unknowns, or give the unknowns that the data say little about narrower priors")
	case errors.Is(err, estimator.ErrPrecision):
		fault := diag.Faultf(s.coordinates[0].owner.offset, "the posterior is too rough or too narrow to integrate").
			WithFix("centre the data, as in x - mean(x), or try method=mcmc")
		if flat := s.flatPrior(); flat != nil {
			fault.Offset, fault.Fix = flat.offset, "it may be improper: give "+flat.name+" a proper prior, such as normal(0, 10)"
		}
		return fault
	}
	return err
}

func (s *solution) improper(c coordinate, towards float64) *diag.Fault {
	name := c.owner.name
	where := "goes to " + show(towards)
	switch {
	case math.IsInf(towards, 1):
		where = "grows"
	case math.IsInf(towards, -1):
		where = "goes to −∞"
	case !c.isValue:
		where = "nears its bound"
	}
	fault := diag.Faultf(c.owner.offset, "the posterior is improper: it does not fall off as %s %s", name, where)
	switch flat := s.flatPrior(); {
	case s.laws[c.owner].isImproper():
		return fault.WithFix("the data alone do not pin " + name + " down: give it a proper prior, such as normal(0, 10) or halfnormal(10)")
	case flat != nil && math.IsInf(towards, 0):
		return fault.WithFix("give " + flat.name + " a proper prior, such as normal(0, 10)")
	}
	return fault.WithFix("the model may fit the data exactly: give " + name + " a prior that avoids that end, such as lognormal(0, 1)")
}

// flatPrior is the first unknown with an improper prior, or nil.
func (g *graph) flatPrior() *statement {
	for _, s := range g.unknowns {
		if g.laws[s].isImproper() {
			return s
		}
	}
	return nil
}

func (s *solution) report(ctx context.Context, request Request) (*Report, error) {
	report := &Report{HasData: s.Observes(), LogEvidence: s.logEvidence()}
	if s.sampled != nil {
		report.Sampling, report.Warnings = s.sampling()
	}
	subjects := s.subjects(report)
	if err := s.summarise(ctx, subjects, request.Level); err != nil {
		return nil, s.explain(err)
	}
	if err := s.findModes(ctx, subjects); err != nil {
		return nil, err
	}
	views := request.Views
	if views == nil {
		views = s.defaultViews(report)
	}
	for _, view := range views {
		picture, err := s.picture(ctx, s.completed(view), request.Level)
		if err != nil {
			return nil, s.explain(err)
		}
		report.Pictures = append(report.Pictures, picture)
	}
	return report, nil
}

func (s *solution) logEvidence() estimator.Maybe[float64] {
	switch {
	case slices.ContainsFunc(s.unknowns, func(unknown *statement) bool { return s.laws[unknown].isFlat }):
		return none[float64](ImproperPrior)
	case s.sampled != nil:
		return none[float64](Sampled)
	case !s.Observes():
		return some(0.0)
	case s.integrated == nil:
		return some(autodiff.Sum(s.likelihood...).Constant[0])
	}
	return some(s.integrated.LogIntegral)
}

// subject is a quantity that is to be summarised.
type subject struct {
	*statement
	elements []Element // those of the report
}

// subjects fills in the report's quantities, but for their numbers.
func (s *solution) subjects(report *Report) (subjects []subject) {
	for _, statement := range s.statements {
		if statement.role == Observed {
			continue
		}
		v := s.values[statement]
		q := Quantity{Name: statement.name, Role: statement.role, IsList: v.isList, Groups: v.groups, IsFixed: v.Constant != nil}
		q.IsEvent = v.Function != nil && v.Function.IsCondition()
		if slices.Contains(s.unknowns, statement) {
			q.Role = Unknown
		}
		for _, datum := range s.data {
			q.IsByRow = q.IsByRow || q.Role != Unknown && v.groups == nil && v.isList && v.Size == max(len(datum.Numbers), len(datum.Labels))
		}
		if v.Size <= MaxSummarised {
			q.Elements = make([]Element, v.Size)
			subjects = append(subjects, subject{statement, q.Elements})
		}
		report.Quantities = append(report.Quantities, q)
	}
	return subjects
}
