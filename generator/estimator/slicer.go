package estimator

import (
	"context"
	"math"
	"slices"
	"sort"
)

// slicer integrates a target of two numbers over the inner one, at given values of the outer one.
type slicer struct {
	limitedTarget
	outer, inner int
	guesses      []float64
	// done holds the slices so far, by outer value. Each new one is centred by its neighbours.
	done []slice
	best float64 // the highest log integral among them
}

// slice is the density along the inner coordinate, at one value of the outer.
type slice struct {
	outer         float64 // unconstrained, as are centre and scale
	centre, scale float64
	logIntegral   float64
	improper      float64 // as in profile
}

func newSlicer(ctx context.Context, target Target, outer int) *slicer {
	return &slicer{
		limitedTarget: limitedTarget{ctx: ctx, target: target, left: target.maxEvaluations() / 2},
		outer:         outer, inner: 1 - outer, guesses: target.guessesAlong(1 - outer), best: math.Inf(-1),
	}
}

// tolerance is that of a panel's last coefficients, which overstate its error about a hundred times.
func (s *slicer) tolerance() float64 {
	if s.target.IsCostly() {
		return 1e-4
	}
	return 1e-6
}

func (s *slicer) marginal() (*Marginal, error) {
	// The scan below begins at the far edge, where a slice is mere rounding and would mislead its neighbours.
	for _, u := range append(s.target.guessesAlong(s.outer), 0) {
		s.cut(s.target.Domains[s.outer].Constrain(u))
	}
	// The outer axis is the shorter, so that a slice whose width grows with the outer value still fits.
	a := newAxis(s.target.Domains[s.outer], 1e30)
	p := newProfile(a, func(x float64) float64 { return s.cut(x).logIntegral() }, profileOptions{
		tolerance: 3 * s.tolerance(), limit: 1500 + 50*len(s.guesses), floor: math.Inf(-1), forMoments: true,
		guesses: s.target.guessesAlong(s.outer), breaks: s.target.breaksAlong(s.outer),
	})
	if s.err != nil {
		return nil, s.err
	}
	for _, done := range s.done {
		slope, _ := p.domain.derivatives(p.domain.Constrain(done.outer))
		if done.improper != 0 && done.logIntegral+math.Log(slope)+p.logSlope(p.t(done.outer)) > p.logMass-negligible {
			return nil, s.target.Domains[s.inner].improperAlong(s.inner, done.improper)
		}
	}
	if err := p.failure(s.outer, 1e-4); err != nil {
		return nil, err
	}
	marginal := p.marginal(20)
	return marginal, s.err
}

// cut profiles the density along the inner coordinate.
func (s *slicer) cut(outer float64) *profile {
	u := s.target.Domains[s.outer].Unconstrain(outer)
	place := sort.Search(len(s.done), func(i int) bool { return s.done[i].outer >= u })
	plain := newAxis(s.target.Domains[s.inner], 1e100)
	a := plain
	if centre, scale := s.interpolate(place, u); centre > a.lowEdge && centre < a.highEdge && scale > 0 {
		a.centre, a.scale = centre, scale
	}
	x := make([]float64, 2)
	x[s.outer] = outer
	// Power-law tails of the marginal must be followed to the outer edge, some hundreds below the peak.
	const depth = 300
	logDensity := func(inner float64) float64 {
		x[s.inner] = inner
		return s.at(x)
	}
	options := profileOptions{
		tolerance: s.tolerance(), limit: 1500 + 50*len(s.guesses), floor: s.best - depth,
		guesses: s.guesses, breaks: s.target.breaksAlong(s.inner),
	}
	p := newProfile(a, logDensity, options)
	// On the axis of a vastly wider neighbour, the whole slice may be lost in the rounding of the centre.
	if !(p.logMass > options.floor && p.doubt < 0.1) && a.scale > 1e9 {
		p = newProfile(plain, logDensity, options)
	}
	if p.logMass > s.best-depth && isFinite(u) {
		s.best = max(s.best, p.logMass)
		scale := 2 * p.peakWidth() * math.Exp(p.logSlope(p.peak.t))
		s.done = slices.Insert(s.done, place, slice{u, p.u(p.peak.t), scale, p.logMass, p.improper})
		s.done = slices.DeleteFunc(s.done, func(old slice) bool { return old.logIntegral < s.best-depth })
	}
	return p
}

// interpolate guesses the centre and scale of a slice from those on its two sides, or gives zeros.
func (s *slicer) interpolate(place int, u float64) (centre, scale float64) {
	if len(s.done) == 0 {
		return 0, 0
	}
	before, after := s.done[max(place-1, 0)], s.done[min(place, len(s.done)-1)]
	narrow, wide := before, after
	if narrow.scale > wide.scale {
		narrow, wide = wide, narrow
	}
	// A slice's centre is known only to within its scale, so a far wider one adds nothing but rounding.
	if before.outer == after.outer ||
		wide.scale > 1000*narrow.scale && math.Abs(wide.centre-narrow.centre) < 10*wide.scale {
		return narrow.centre, narrow.scale
	}
	part := (u - before.outer) / (after.outer - before.outer)
	return before.centre + part*(after.centre-before.centre), narrow.scale
}
