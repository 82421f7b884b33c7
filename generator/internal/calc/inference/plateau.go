package inference

import (
	"context"
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
)

// findPlateau looks for a flat prior under which the density levels off, too far below its peak for the method to
// have noticed. The posterior is improper then. Ordering the parts of a mixture by flat(a) leaves such a plateau too,
// so under a bound that is an unknown, one that is too low for any sensible range to make it count is only a warning.
func (s *Solution) findPlateau(ctx context.Context) *diag.Fault {
	target, from := s.Posterior(nil), s.offCentre()
	for i, c := range s.Coordinates {
		if !s.Laws[c.Owner].IsImproper() {
			continue
		}
		tails, looksHeavy := s.tailsOf(i, from)
		for side, tail := range tails {
			points := tail.Walk(ctx, target)
			if tail.AlongRidge = true; (levelsOff(points) || looksHeavy[side]) && len(from) <= mostOnRidge {
				if ridge := tail.Walk(ctx, target); levelsOff(ridge) {
					points = ridge
				}
			}
			if !levelsOff(points) {
				continue
			}
			fault := s.improper(c, c.Domain.Constrain(math.Inf(2*side-1)))
			if !c.IsValue && points[len(points)-1].LogMass < 2*logIgnored {
				fault.Message += ", though it levels off far below the peak that these numbers describe"
				return fault.As(diag.Warning)
			}
			return fault
		}
	}
	return nil
}

// levelsOff reports whether the mass has stopped falling, and for long enough to tell that from a second peak.
func levelsOff(points []estimator.TailPoint) bool {
	last := len(points) - 1
	if last < 5 {
		return false
	}
	rise := func(i int) float64 { return points[i].LogMass - points[i-1].LogMass }
	return rise(last) > -1e-4 && rise(last-1) > -1e-4 && math.Abs(rise(last)-rise(last-1)) < 0.1
}
