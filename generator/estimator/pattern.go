package estimator

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// Up to denseUpTo coordinates, a full covariance costs less than the density does.
	denseUpTo = 24
	// largestBlock is the most coordinates that may depend on each other without any becoming a hub.
	largestBlock = 8
)

// pattern says which elements of a metric may be other than 0. It puts first the hubs, on which anything may depend,
// and then small blocks that are independent given the hubs, as a hierarchical model's groups are given its shared
// unknowns. A step then costs in proportion to the groups and not to their square, and has as few correlations to learn.
type pattern struct {
	order   []int // the coordinate at each place
	lengths []int // of each column, from the diagonal down: a hub's runs to the end, and another's to that of its block
}

func newPattern(hubs []int, blocks [][]int) pattern {
	p := pattern{order: slices.Concat(hubs, slices.Concat(blocks...))}
	for k := range hubs {
		p.lengths = append(p.lengths, len(p.order)-k)
	}
	for _, block := range blocks {
		for k := range block {
			p.lengths = append(p.lengths, len(block)-k)
		}
	}
	return p
}

func (p pattern) elements() (count int) {
	for _, length := range p.lengths {
		count += length
	}
	return count
}

func (p pattern) zeros() [][]float64 {
	columns := make([][]float64, len(p.lengths))
	for k, length := range p.lengths {
		columns[k] = make([]float64, length)
	}
	return columns
}

// patternNear makes hubs of the coordinates with the most neighbours, until the rest fall into small blocks.
func (f *unconstrained) patternNear(u []float64) pattern {
	if len(u) <= denseUpTo {
		return newPattern(allCoordinates(len(u)), nil)
	}
	neighbours := f.neighboursNear(u)
	degrees, isHub := make([]int, len(u)), make([]bool, len(u))
	for i := range degrees {
		degrees[i] = len(neighbours[i])
	}
	var hubs []int
	var blocks [][]int
	for pending := components(allCoordinates(len(u)), neighbours, isHub); len(pending) > 0; {
		block := pending[0]
		if pending = pending[1:]; len(block) <= largestBlock {
			blocks = append(blocks, block)
			continue
		}
		// Many at a time, since finding the components anew after each would take the cube of their number.
		slices.SortStableFunc(block, func(i, j int) int { return degrees[j] - degrees[i] })
		most := degrees[block[0]]
		for _, i := range block[:1+len(block)/10] {
			if 2*degrees[i] > most {
				hubs, isHub[i] = append(hubs, i), true
				for _, j := range neighbours[i] {
					degrees[j]--
				}
			}
		}
		pending = append(pending, components(block, neighbours, isHub)...)
	}
	return newPattern(hubs, blocks)
}

// neighboursNear lists, for each coordinate, those whose slope changes when it moves.
func (f *unconstrained) neighboursNear(u []float64) [][]int {
	// At a special point, such as the origin, a term may vanish by accident.
	rng, shaken := rand.New(rand.NewPCG(1, 1)), slices.Clone(u)
	for i := range shaken {
		shaken[i] += 1e-3 * rng.NormFloat64() * (math.Abs(u[i]) + 1e-3)
	}
	base, neighbours := f.point(shaken), make([][]int, len(u))
	if !isFinite(base.log) {
		base = f.point(u)
	}
	for i := range u {
		moved := withCoordinate(base.u, i, base.u[i]+1e-3*(math.Abs(u[i])+1))
		for j, slope := range f.point(moved).gradient[:i] {
			if slope != base.gradient[j] {
				neighbours[i], neighbours[j] = append(neighbours[i], j), append(neighbours[j], i)
			}
		}
	}
	return neighbours
}

// components parts some coordinates, but for the hubs, into those that are connected without a hub.
func components(coordinates []int, neighbours [][]int, isHub []bool) (found [][]int) {
	isSeen := slices.Clone(isHub)
	for _, first := range coordinates {
		if isSeen[first] {
			continue
		}
		component := []int{first}
		isSeen[first] = true
		for next := 0; next < len(component); next++ {
			for _, j := range neighbours[component[next]] {
				if !isSeen[j] {
					component, isSeen[j] = append(component, j), true
				}
			}
		}
		found = append(found, component)
	}
	return found
}
