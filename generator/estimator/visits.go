package estimator

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Chains weigh a mode by the time that they spend in it. If they enter it only a few times, or never after warm-up,
// they agree with each other and are all wrong, which R̂ and the effective size cannot show.
const (
	fewestEntries = 12
	// logWeighedShare is the mass of a mode, relative to the heaviest, from which it can move a printed digit.
	logWeighedShare = -6
)

// basinOf is the basin whose normal approximation is the highest at a point.
func (s *sampler) basinOf(u []float64) (nearest int) {
	if len(s.basins) < 2 {
		return 0
	}
	best := math.Inf(-1)
	for i, b := range s.basins {
		distance := floats.Norm(b.metric.whiten(u, b.top.u), 2)
		if log := b.top.log - distance*distance/2; log > best {
			nearest, best = i, log
		}
	}
	return nearest
}

// missesMode reports a lesser mode of some weight that the chains together have entered too seldom.
func (s *sampler) missesMode(traces []trace) bool {
	for i := 1; i < len(s.basins) && s.basins[i].logMass > s.basins[0].logMass+logWeighedShare; i++ {
		entries := 0
		for _, t := range traces {
			entries += t.entries[i]
		}
		if entries < fewestEntries {
			return true
		}
	}
	return false
}
