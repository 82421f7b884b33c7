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

// visits counts how often one chain enters each basin.
type visits struct {
	basins  []basin
	current int
	entries []int
}

func newVisits(basins []basin, start []float64) *visits {
	v := &visits{basins: basins, entries: make([]int, len(basins))}
	v.current = v.basinOf(start)
	return v
}

// basinOf is the basin whose normal approximation is the highest at a point.
func (v *visits) basinOf(u []float64) (nearest int) {
	best := math.Inf(-1)
	for i := 0; i < len(v.basins) && len(v.basins) > 1; i++ {
		b := v.basins[i]
		distance := floats.Norm(b.metric.whiten(u, b.top.u), 2)
		if log := b.top.log - distance*distance/2; log > best {
			nearest, best = i, log
		}
	}
	return nearest
}

func (v *visits) record(u []float64) {
	if next := v.basinOf(u); next != v.current {
		v.current = next
		v.entries[next]++
	}
}

// missesMode reports a lesser mode of some weight that the chains together have entered too seldom.
func missesMode(traces []trace) bool {
	basins := traces[0].visits.basins
	for i := 1; i < len(basins) && basins[i].logMass > basins[0].logMass+logWeighedShare; i++ {
		entries := 0
		for _, t := range traces {
			entries += t.visits.entries[i]
		}
		if entries < fewestEntries {
			return true
		}
	}
	return false
}
