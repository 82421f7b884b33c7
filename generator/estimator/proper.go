package estimator

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// checkProper looks for a way out to infinity on which the density does not fall: from where the chains are,
// along each axis, and along the line on which they have lately moved most.
func (s *sampler) checkProper(draws [][][]float64) error {
	f := s.target.unconstrained(true)
	for _, chain := range draws {
		here := chain[len(chain)-1]
		if f.isBeyondPrecision(here) {
			return errorf(ErrPrecision, "the density is too narrow to sample")
		}
		level := f.at(here, nil) - 10
		holds := func(direction []float64, distance float64) bool {
			return f.at(floats.AddScaledTo(make([]float64, len(here)), here, distance, direction), nil) > level
		}
		for i, d := range f.Domains {
			for _, side := range newAxis(d, 1e40).sides() {
				if f.levelsOff(here, i, side.edge, level) {
					return &ImproperError{i, side.end}
				}
			}
		}
		travel := floats.SubTo(make([]float64, len(here)), here, chain[0])
		farthest := floats.MaxIdx(mapValues(travel, math.Abs))
		// A chain that has hardly moved must not make a short way pass for a long one.
		reach := 1e6 / min(math.Abs(travel[farthest]), 1)
		if travel[farthest] != 0 && (holds(travel, reach) || holds(here, 1e6)) || floats.Norm(here, math.Inf(1)) > 1e30 {
			return f.Domains[farthest].improperAlong(farthest, here[farthest])
		}
	}
	return nil
}

// isBeyondPrecision reports whether the density bends within the last three digits of a coordinate.
// A chain ends up at such a point when a spread can shrink to 0 without cost.
func (f *unconstrained) isBeyondPrecision(here []float64) bool {
	log, moved := f.at(here, nil), slices.Clone(here)
	for i, u := range here {
		bend := -2 * log
		for _, factor := range []float64{1 - 1e-13, 1 + 1e-13} {
			moved[i] = u * factor
			bend += f.at(moved, nil)
		}
		if moved[i] = u; isFinite(bend) && math.Abs(bend) > 1+1e-12*math.Abs(log) {
			return true
		}
	}
	return false
}

// levelsOff reports whether the density is above a level at the edge of one coordinate, and does not fall there at all.
// A pole such as that of gamma(0.001, 1) is proper, though it falls slowly.
func (f *unconstrained) levelsOff(from []float64, coordinate int, edge, level float64) bool {
	at := func(u float64) float64 { return f.at(withCoordinate(from, coordinate, u), nil) }
	// The coordinate may be a logarithm, whose exponential is 0 or infinite at the edge.
	if near := math.Copysign(200, edge); math.Abs(edge) > 200 && !isFinite(at(edge)) && !isFinite(at(5*near)) {
		edge = near
	}
	if from[coordinate]/edge > 1 { // the chain has passed the edge, and only overflow stops it
		edge = math.Copysign(max(math.Abs(from[coordinate]), 700), edge)
	}
	return at(edge) > level && at(edge) >= at(0.9*edge)-1e-6
}

// checkRidge looks along the direction in which a top does not curve, as when two predictors are the same.
func (f *unconstrained) checkRidge(ctx context.Context, top point, curvature *mat.SymDense) error {
	scales, eigen, ok := decompose(curvature)
	if !ok {
		return nil
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	direction := mat.Col(nil, floats.MinIdx(mapValues(eigen.Values(nil), math.Abs)), &vectors)
	// Rounding must decide neither which of two equal coordinates is blamed, nor the eigenvector's sign.
	longest := floats.Norm(direction, math.Inf(1))
	farthest := slices.IndexFunc(direction, func(x float64) bool { return math.Abs(x) > 0.99*longest })
	floats.Mul(direction, scales)
	for _, sign := range []float64{1, -1} {
		way := floats.ScaleTo(make([]float64, len(direction)), sign*math.Copysign(1, direction[farthest]), direction)
		if f.staysHigh(ctx, top, way, farthest) {
			return f.Domains[farthest].improperAlong(farthest, sign)
		}
	}
	return nil
}

// staysHigh walks far from a top. Each stride is corrected by a short climb, since the direction is known to only a few digits.
// The way must be long in the coordinate's own units too: in the neck of a funnel, millions of widths lead nowhere.
func (f *unconstrained) staysHigh(ctx context.Context, top point, direction []float64, farthest int) bool {
	for distance := 1e3; ; distance *= 100 {
		start := f.point(floats.AddScaledTo(make([]float64, len(direction)), top.u, distance, direction))
		if !isFinite(start.log) {
			return false
		}
		far := f.climb(ctx, start, 2*len(direction))
		moved := floats.SubTo(make([]float64, len(direction)), far.u, top.u)
		if far.log < top.log-1 || !(moved[farthest]/direction[farthest] > distance/2) {
			return false
		}
		if distance >= 1e7 && math.Abs(moved[farthest]) > 1e3*(1+math.Abs(top.u[farthest])) {
			return true
		}
		floats.ScaleTo(direction, 1/distance, moved)
	}
}
