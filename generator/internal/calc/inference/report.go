package inference

import (
	"context"
	"math"
	"slices"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/model"
)

// Reasons for a missing value, besides those of the estimator.
const (
	ImproperPrior estimator.Reason = "improper_prior" // so the evidence has no scale
	Sampled       estimator.Reason = "sampled"        // so the evidence is not known until it is asked for
	Collapses     estimator.Reason = "collapses"      // the density grows without bound as a spread goes to 0
	NotInData     estimator.Reason = "not_in_data"    // the likelihood does not depend on it
	Predicted     estimator.Reason = "predicted"      // it is not fixed by the unknowns, so it has no part in their mode
	Discrete      estimator.Reason = "discrete"       // so it has no curvature
	// the peak is that of the continuous unknowns, with the discrete ones summed out
	Summed      estimator.Reason = "summed"
	Imprecise   estimator.Reason = "imprecise"   // it cannot be estimated well enough
	Influential estimator.Reason = "influential" // too many rows would each need the model solved without them
	NoRows      estimator.Reason = "no_rows"     // the likelihood is not given row by row
	TooClose    estimator.Reason = "too_close"   // two values are equally probable within their errors
)

// Method is how a posterior is found.
type Method string

// The methods.
const (
	Auto       Method = "auto" // quadrature for up to two unknown numbers, and sampling for more
	Quadrature Method = "quadrature"
	MCMC       Method = "mcmc"
)

// Options are the choices that change the posterior's numbers.
type Options struct {
	Method Method
	Seed   uint64
	Draws  int // 0 for as many as it takes
}

// Report is a solved model. It is plain data, so that it can be cached.
type Report struct {
	Quantities  []Quantity // in the order of the statements
	HasData     bool       // without any, the distributions are priors
	LogEvidence estimator.Maybe[estimator.Estimate]
	Sampling    *Sampling // nil after quadrature
	Warnings    []diag.Fault
	// These are empty until [Solution.AddValidation] and [Solution.AddDraws].
	Validation Validation
	Draws      Draws
}

// Sampling says how well the chains did.
type Sampling struct {
	RHat, ESS          float64 // the worst among the unknowns
	Divergences, Draws int
}

// Quantity is an unknown, a prediction or a derived quantity.
type Quantity struct {
	Name string
	Role model.Role
	expression.Layout
	// Elements is empty for a list longer than [MaxSummarised].
	Elements []Element
	// IsFixed says that it is a formula of data alone, and IsByRow that it has an element for each row of the data.
	IsFixed, IsByRow bool
	// IsEvent says that it is 1 or 0, so that its mean is a probability.
	IsEvent bool
}

// Element is one number of a [Quantity].
type Element struct {
	estimator.Summary
	MAP, MLE, LaplaceSD estimator.Maybe[float64]
	Shortest            estimator.Maybe[estimator.Interval] // set by [Solution.AddShortest]
	// Masses has the values of a discrete number in order, if they were summed over. IsFinite says that none is left out.
	Masses   []Mass
	IsFinite bool
}

func some[T any](value T) estimator.Maybe[T] { return estimator.Maybe[T]{Value: value} }

func none[T any](reason estimator.Reason) estimator.Maybe[T] {
	return estimator.Maybe[T]{Reason: reason}
}

func noEstimate(reason estimator.Reason) estimator.Maybe[estimator.Estimate] {
	return none[estimator.Estimate](reason)
}

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Report summarises every quantity, with intervals of the given level.
func (s *Solution) Report(ctx context.Context, level float64) (*Report, error) {
	report := &Report{HasData: s.Observes(), LogEvidence: s.logEvidence()}
	if s.sampled != nil {
		report.Sampling, report.Warnings = s.sampling()
	}
	report.Warnings = append(report.Warnings, s.warnings...)
	subjects := s.subjects(report)
	if err := s.summarise(ctx, subjects, level); err != nil {
		return nil, s.Explain(err)
	}
	if err := s.findModes(ctx, subjects); err != nil {
		return nil, err
	}
	return report, nil
}

func (s *Solution) isEvent(statement *model.Statement) bool {
	f := s.Values[statement].Function
	return f != nil && f.IsCondition()
}

func (s *Solution) isUnknown(statement *model.Statement) bool {
	return slices.Contains(s.Unknowns, statement) || slices.Contains(s.Summed, statement)
}

// roleOf a sequence is that of its first random element.
func (s *Solution) roleOf(statement *model.Statement) model.Role {
	if s.isUnknown(statement) {
		return model.Unknown
	}
	isRandom := func(part *model.Statement) bool { return part.Law != nil }
	if at := slices.IndexFunc(statement.Needs, isRandom); at >= 0 && statement.IsSequence {
		return s.roleOf(statement.Needs[at])
	}
	return statement.Role
}

// Outline is a report without its numbers. It is known before the model is solved.
func (s *Solution) Outline() *Report {
	report := &Report{HasData: s.Observes()}
	for _, subject := range s.subjects(report) {
		subject.elements[0].IsFinite = s.IsDrawn(s.Values[subject.Statement].Node) // at most these have masses
	}
	if s.IsSampled() {
		report.Sampling = &Sampling{}
	}
	return report
}

// subject is a quantity that is to be summarised.
type subject struct {
	*model.Statement
	elements []Element // those of the report
}

// subjects fills in the report's quantities, but for their numbers.
func (s *Solution) subjects(report *Report) (subjects []subject) {
	for _, statement := range s.Statements {
		if statement.Role == model.Observed || statement.IsPart {
			continue
		}
		v := s.Values[statement]
		q := Quantity{Name: statement.Name, Role: s.roleOf(statement), Layout: v.Layout, IsFixed: v.Constant != nil}
		q.Meaning = expression.Plain // the mean of a condition is none
		q.IsEvent = s.isEvent(statement)
		for _, datum := range s.Data {
			q.IsByRow = q.IsByRow || q.Role != model.Unknown && v.Groups == nil && v.IsList() && v.Size == datum.Len()
		}
		if s.IsSummarised(statement) {
			q.Elements = make([]Element, v.Size)
			subjects = append(subjects, subject{statement, q.Elements})
		}
		report.Quantities = append(report.Quantities, q)
	}
	return subjects
}

// MaxSummarised is the longest list that gets values, unless it is of unknowns, or of as many groups as those may be.
// A longer one can still be drawn by the view fit.
const MaxSummarised = 500

// IsSummarised reports whether a statement gets values.
func (s *Solution) IsSummarised(statement *model.Statement) bool {
	v := s.Values[statement]
	return v.Size <= MaxSummarised || v.Size <= len(s.Coordinates) && (v.Groups != nil || s.isUnknown(statement))
}
