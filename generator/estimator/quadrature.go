package estimator

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"
)

// Integrated is a [Target] of one or two numbers, normalised.
type Integrated struct {
	// LogIntegral is the log of the target's integral: the log evidence, if the target is prior times likelihood.
	LogIntegral float64
	// Marginals has the distribution of each coordinate.
	Marginals []*Marginal

	slices *slicer // across the first of two coordinates
	// roughness is that of the rows of the latest transport, as the bits of a float64.
	roughness atomic.Uint64
}

// Quadrature integrates a target of one or two numbers, adaptively and in log space. It finds the mass wherever
// a slope or a guess leads to it, and copes with poles at the ends, several modes, narrow ridges and cliffs.
// Summaries are good to about 10⁻⁶ of the spread for one number, and 10⁻⁴ for two.
//
// Besides the errors of a bad target it returns [ErrImpossible], an [*ImproperError], [ErrWork],
// [ErrPrecision] for a density too rough to integrate, and that of ctx.
func Quadrature(ctx context.Context, target Target) (*Integrated, error) {
	if err := target.check(); err != nil {
		return nil, err
	}
	switch len(target.Domains) {
	case 1:
		return integrateLine(ctx, target)
	case 2:
		return integratePlane(ctx, target)
	}
	return nil, errorf(ErrSize, "quadrature takes one or two numbers, not %d", len(target.Domains))
}

func integrateLine(ctx context.Context, target Target) (*Integrated, error) {
	f := limitedTarget{ctx: ctx, target: target, left: target.maxEvaluations()}
	x := make([]float64, 1)
	p := newProfile(newAxis(target.Domains[0], 1e100), func(value float64) float64 {
		x[0] = value
		return f.at(x)
	}, profileOptions{
		tolerance: 1e-8, limit: 100_000 + 200*len(target.Guesses), guesses: target.guessesAlong(0),
		breaks: target.breaksAlong(0), floor: math.Inf(-1), forMoments: true,
	})
	if err := cmp.Or(f.err, p.failure(0, 1e-6)); err != nil {
		return nil, err
	}
	marginal := p.marginal(40)
	return &Integrated{LogIntegral: marginal.logTotal, Marginals: []*Marginal{marginal}}, f.err
}

// integratePlane integrates in both orders. Each gives one marginal, and the two totals check each other.
func integratePlane(ctx context.Context, target Target) (*Integrated, error) {
	var slicers [2]*slicer
	var errs [2]error
	marginals := make([]*Marginal, 2)
	inParallel(2, func(outer int) {
		slicers[outer] = newSlicer(ctx, target, outer)
		marginals[outer], errs[outer] = slicers[outer].marginal()
	})
	// "Improper" names a cause, and "too rough" is often only its symptom in the other order.
	if errors.Is(errs[1], ErrImproper) && !errors.Is(errs[0], ErrImproper) {
		errs[0] = nil
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, err
	}
	if gap := math.Abs(marginals[0].logTotal - marginals[1].logTotal); !(gap < 2e-4) {
		return nil, errorf(ErrPrecision, "the two orders of integration differ by %.2g", gap)
	}
	logIntegral := marginals[0].logTotal/2 + marginals[1].logTotal/2
	return &Integrated{LogIntegral: logIntegral, Marginals: marginals, slices: slicers[0]}, nil
}

// failure is the error, if any, of a profile along a coordinate.
func (p *profile) failure(coordinate int, tolerated float64) error {
	switch {
	case !isFinite(p.logMass):
		return ErrImpossible
	case p.improper != 0:
		return p.domain.improperAlong(coordinate, p.improper)
	case p.doubt <= tolerated:
		return nil
	case math.Abs(p.x(p.peak.t)) > 1e12: // along an endless ridge, rounding takes over before the edge is reached
		return p.domain.improperAlong(coordinate, p.x(p.peak.t))
	}
	return errorf(ErrPrecision, "the density is too rough to integrate near %.4g", p.x(p.peak.t))
}

func (d Domain) improperAlong(coordinate int, direction float64) error {
	if direction < 0 {
		return &ImproperError{coordinate, d.Low}
	}
	return &ImproperError{coordinate, d.High}
}

// guessesAlong lists one coordinate of the guesses, unconstrained and in order.
func (t Target) guessesAlong(coordinate int) []float64 {
	var guesses []float64
	for _, x := range t.Guesses {
		if u := t.Domains[coordinate].Unconstrain(x[coordinate]); isFinite(u) {
			guesses = append(guesses, u)
		}
	}
	slices.Sort(guesses)
	return slices.Compact(guesses)
}

// limitedTarget counts a target's evaluations. Once they run out or ctx is done, it keeps the error and makes no more.
type limitedTarget struct {
	ctx    context.Context
	target Target
	left   int
	err    error
}

func (m *limitedTarget) at(x []float64) float64 {
	if m.left--; m.left%64 == 0 && m.err == nil {
		m.err = m.ctx.Err()
	}
	if m.left < 0 {
		m.err = cmp.Or(m.err, ErrWork)
	}
	if m.err != nil {
		return math.Inf(-1)
	}
	return m.target.LogDensity(x, nil)
}
