package estimator

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Tail is the way from the bulk of a [Target] towards an end of one coordinate's domain.
type Tail struct {
	From       []float64
	Coordinate int
	// Spread is about that of the coordinate, unconstrained. Its sign is the direction.
	Spread float64
	// AlongRidge lets the other coordinates follow to where the density is highest, and counts their width there by
	// Laplace's method, so that the tail is that of the marginal distribution. It needs the target's gradient.
	AlongRidge bool
}

// TailPoint is one stride along a [Tail].
type TailPoint struct {
	At []float64
	// LogMass is the log of the mass near the point, relative to that near the first. Under a power law it falls
	// evenly from stride to stride, and if it does not fall the density has no finite integral.
	LogMass float64
}

// Walk follows the tail in strides that each go several times as far as the last, to about 10⁹ spreads.
// It ends early where the density is 0, or beyond the precision of float64.
func (t Tail) Walk(ctx context.Context, target Target) (points []TailPoint) {
	const strides, longest = 14, 1.5
	domain, u := target.Domains[t.Coordinate], target.unconstrain(t.From)
	origin, stride := u[t.Coordinate], longest
	if domain != Reals() { // the coordinate is a logarithm already
		a := newAxis(domain, 1e100)
		room := a.highEdge - origin
		if t.Spread < 0 {
			room = origin - a.lowEdge
		}
		stride = min(longest*max(1, math.Abs(t.Spread)), room/strides)
	}
	f, first := target.unconstrained(true), 0.0
	for i := 0; i <= strides && stride > 0.2 && ctx.Err() == nil; i++ {
		distance, logSlope := float64(i)*stride, 0.0
		if u[t.Coordinate] = origin + math.Copysign(distance, t.Spread); domain == Reals() {
			u[t.Coordinate], logSlope = origin+t.Spread*math.Sinh(distance), math.Log(math.Cosh(distance))
		}
		log := f.at(u, nil)
		if t.AlongRidge && len(u) > 1 {
			log = target.integrateOthers(ctx, u, t.Coordinate)
		}
		if !(math.Abs(log) < 1e12) {
			break
		}
		if i == 0 {
			first = log
		}
		points = append(points, TailPoint{target.constrain(u), log + logSlope - first})
		if t.AlongRidge && log-first < -750 {
			break
		}
	}
	return points
}

// integrateOthers moves all coordinates of u but one to their top, and gives the log of Laplace's integral over them.
// It is NaN if they have no smooth top.
func (t Target) integrateOthers(ctx context.Context, u []float64, fixed int) float64 {
	value := t.Domains[fixed].Constrain(u[fixed])
	without := func(all []float64) []float64 { return slices.Delete(slices.Clone(all), fixed, fixed+1) }
	all, slopes := make([]float64, len(u)), make([]float64, len(u))
	f := Target{
		Domains: slices.Delete(slices.Clone(t.Domains), fixed, fixed+1),
		LogDensity: func(x, gradient []float64) float64 {
			copy(all, x[:fixed])
			copy(all[fixed+1:], x[fixed:])
			all[fixed] = value
			log := t.LogDensity(all, slopes)
			copy(gradient, without(slopes))
			return log
		},
	}.unconstrained(true)
	top := f.climb(ctx, f.point(without(u)), 100+4*len(u))
	copy(u, slices.Insert(slices.Clone(top.u), fixed, u[fixed]))
	covariance, ok := inverseOf(f.curvature(top, allCoordinates(len(top.u)), 0.05))
	if !ok {
		return math.NaN()
	}
	logVolume, _ := mat.LogDet(covariance)
	slope, _ := t.Domains[fixed].derivatives(value)
	return top.log + logVolume/2 + math.Log(slope)
}
