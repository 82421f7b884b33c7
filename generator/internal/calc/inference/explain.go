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
	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/model"
)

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
	case errors.Is(err, estimator.ErrManyModes):
		return diag.Faultf(s.Coordinates[0].Owner.Offset, "the posterior has more peaks than urok can find and weigh").
			WithFix("narrow the prior of a frequency or a period, and keep a phase within one turn")
	case errors.Is(err, estimator.ErrWork):
		return diag.Faultf(s.Ordered[0].Offset, "this model needs more steps than urok allows for one of its size").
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
		return fault.WithFix("the data alone do not pin " + name +
			" down: give it a proper prior, such as normal(0, 10) or halfnormal(10)")
	case flat != nil && math.IsInf(towards, 0):
		return fault.WithFix("give " + flat.Name + " a proper prior, such as normal(0, 10)")
	}
	return fault.WithFix("the model may fit the data exactly: give " + name +
		" a prior that avoids that end, such as lognormal(0, 1)")
}

// impossible blames the first datum that no draw from the priors can give.
func (p *probe) impossible() *diag.Fault {
	for _, s := range p.Observations() {
		l, data := p.Laws[s], p.Values[s]
		if l.Family == nil {
			domain := p.DomainOf(s)
			domain.Whole = l.IsWhole
			if row := slices.IndexFunc(data.Constant, func(x float64) bool { return !domain.Contains(x) }); row >= 0 {
				return cannotGive(s, data, row).WithFix("check the data against its bounds, and that counts are whole")
			}
			continue
		}
		machine := autodiff.Compile(model.EachLogDensity(l.Family, data.Node, l.Arguments())).NewMachine()
		possible := make([]bool, data.Size)
		for _, point := range p.points[:min(len(p.points), 20+2_000_000/data.Size)] {
			machine.Run(point)
			for row, log := range machine.Outputs[0] {
				possible[row] = possible[row] || isFinite(log)
			}
		}
		if row := slices.Index(possible, false); row >= 0 {
			return cannotGive(s, data, row).WithFix(supportOf(l.Family))
		}
	}
	s := p.Ordered[0]
	if p.Observes() {
		s = p.Observations()[0]
	}
	fix := "check the bounds of the distributions against the data"
	if s.IsIncrement() || s.Law != nil && s.Law.Name == "density" {
		fix += "; if a long product has become 0, " + model.RangeFix
	}
	return diag.Faultf(s.Offset, "no values of the unknowns were found under which the data are possible").WithFix(fix)
}

func cannotGive(s *model.Statement, data model.Value, row int) *diag.Fault {
	return diag.Faultf(s.Offset, "%s is %s%s, which this %s cannot give",
		s.Name, model.Show(data.Constant[row]), model.InRow(data, row), s.Law.Name)
}

func supportOf(f *family.Family) string {
	switch {
	case f.Name == "binomial" || f.Name == "betabinomial":
		return f.Signature() + " gives whole numbers from 0 to n"
	case f.Name == "hypergeometric":
		return f.Signature() + " gives whole numbers up to K and n, and needs both at most N"
	case f.Name == "pareto":
		return f.Signature() + " is for numbers from low up"
	case f.Name == "bernoulli":
		return "bernoulli gives only 0 and 1; for counts use binomial(n, p)"
	case f.Support.Whole && f.HighBound == "":
		return f.Name + " gives whole numbers from 0 up"
	case f.Support == estimator.Positives():
		return f.Name + " is for numbers above 0"
	case f.Name == "beta":
		return "beta is for numbers strictly between 0 and 1"
	}
	return "check the data, and widen the bounds or the priors"
}

// exactFit is the error of data without noise, such as y = 2, 4, 6 on a line, under an unknown spread. The spread
// collapses to 0, or to the rounding of the data, which is no answer either. outcome is the error of the method.
func (s *Solution) exactFit(ctx context.Context, outcome error) *diag.Fault {
	var at []float64
	negligible := 1e-13
	switch {
	case errors.Is(outcome, estimator.ErrPrecision): // the method stops short of the rounding, so a climb goes on
		at, _ = estimator.Ascend(ctx, s.Posterior(s.probe.guesses(s.Graph, 4)))
	case s.sampled != nil || s.Integrated != nil:
		at = s.offCentre()
	}
	if at == nil {
		return nil
	}
	if outcome != nil {
		negligible = 1e-8
	}
	for _, observed := range s.Observations() {
		l := s.Laws[observed]
		if !l.HasLocationAndScale() {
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
