package estimator

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// point is a place in the unconstrained space, with the log density and its gradient there.
type point struct {
	u, gradient []float64
	log         float64
}

func (f *unconstrained) point(u []float64) point {
	p := point{u: u, gradient: make([]float64, len(u))}
	p.log = f.at(u, p.gradient)
	return p
}

// starts picks up to count points with a density: the origin, the guesses, and then random ones ever farther out.
func (f *unconstrained) starts(count int, rng *rand.Rand) []point {
	var found []point
	try := func(u []float64) {
		if len(found) < count && !slices.ContainsFunc(u, func(x float64) bool { return !isFinite(x) }) {
			if p := f.point(u); isFinite(p.log) {
				found = append(found, p)
			}
		}
	}
	try(make([]float64, len(f.Domains)))
	for _, x := range f.Guesses {
		try(f.unconstrain(x))
	}
	for attempt := 0; attempt < 200 && len(found) < count; attempt++ {
		u := make([]float64, len(f.Domains))
		for i := range u {
			u[i] = (4*rng.Float64() - 2) * math.Pow(10, float64(attempt/40))
		}
		try(u)
	}
	return found
}

// Ascend goes uphill from the best of a few starts, in the coordinates in which [Sample] works. The result is a point
// in or near the bulk of the target, for a first look at it. Unlike that of [FindMode], it is not checked.
func Ascend(ctx context.Context, target Target) ([]float64, error) {
	if err := target.check(); err != nil {
		return nil, err
	}
	f := target.unconstrained(true)
	starts := f.starts(8, rand.New(rand.NewPCG(1, 1)))
	if len(starts) == 0 {
		return nil, ErrImpossible
	}
	top := f.approach(ctx, slices.MaxFunc(starts, lower), 200+len(target.Domains))
	return target.constrain(top.u), ctx.Err()
}

// climb goes uphill by BFGS until it gains no more, or for at most so many steps. Its line search asks only for the weak
// Wolfe conditions, with which BFGS also reaches a maximum that lies on a kink, as under a Laplace prior
// (Lewis and Overton, 2013). gonum's asks for the strong ones, and gives up there.
func (f *unconstrained) climb(ctx context.Context, from point, steps int) point {
	n := len(from.u)
	inverse := mat.NewSymDense(n, nil) // approximates that of minus the Hessian
	vector := func() *mat.VecDense { return mat.NewVecDense(n, nil) }
	direction, moved, gradientChange, product := vector(), vector(), vector(), vector()
	reset := func(scale float64) {
		inverse.Zero()
		for i := range n {
			inverse.SetSym(i, i, scale)
		}
	}
	reset(1 / max(1, floats.Norm(from.gradient, 2)))
	fresh, idle, measuredAt := true, 0, math.Inf(-1)
	for ; steps > 0 && ctx.Err() == nil; steps-- {
		direction.MulVec(inverse, mat.NewVecDense(n, from.gradient))
		next, ok := f.searchLine(from, direction.RawVector().Data)
		if !ok || next.log-from.log <= 1e-15*(1+math.Abs(from.log)) {
			idle++
		} else {
			idle = 0
		}
		switch {
		case !ok && fresh || idle > 3 || steps%(50+2*n) == 1 && steps > 1:
			if from.log-measuredAt <= slack(from) || !f.remeasure(inverse, from) {
				return from
			}
			fresh, idle, measuredAt = true, 0, from.log
			continue
		case !ok:
			reset(1 / max(1, floats.Norm(from.gradient, 2)))
			fresh = true
			continue
		}
		floats.SubTo(moved.RawVector().Data, next.u, from.u)
		floats.SubTo(gradientChange.RawVector().Data, from.gradient, next.gradient)
		from = next
		if curvature := mat.Dot(moved, gradientChange); curvature > 0 && isFinite(1/curvature) {
			product.MulVec(inverse, gradientChange)
			inverse.RankTwo(inverse, -1/curvature, moved, product)
			inverse.SymRankOne(inverse, (1+mat.Dot(gradientChange, product)/curvature)/curvature, moved)
			fresh = false
		}
	}
	return from
}

// remeasure sets the inverse Hessian from the curvature, with every direction taken to bend down. BFGS learns scales only
// as it moves, so it stalls where they differ by many powers of ten, as those of a price in roubles and of its log do.
func (f *unconstrained) remeasure(inverse *mat.SymDense, at point) (ok bool) {
	curvature := f.curvature(at, allCoordinates(len(at.u)), 1e-3)
	if covariance, ok := inverseOf(curvature); ok && len(at.u) > denseUpTo { // the same, in a tenth of the time
		inverse.CopySym(covariance)
		return true
	}
	scales, eigen, ok := decompose(curvature)
	if !ok {
		return false
	}
	var root mat.Dense
	eigen.VectorsTo(&root)
	values := eigen.Values(nil)
	scale := func(i, j int, x float64) float64 { return x * scales[i] / math.Sqrt(max(math.Abs(values[j]), 1e-10)) }
	root.Apply(scale, &root)
	inverse.SymOuterK(1, &root)
	return true
}

// searchLine doubles and bisects the step until the density has risen enough and its slope has eased.
func (f *unconstrained) searchLine(from point, direction []float64) (best point, ok bool) {
	slope := floats.Dot(from.gradient, direction)
	if !(slope > 0) || !isFinite(slope) {
		return from, false
	}
	best = from
	low, high, step := 0.0, math.Inf(1), 1.0
	for range 70 {
		next := f.point(floats.AddScaledTo(make([]float64, len(direction)), from.u, step, direction))
		switch {
		case slices.Equal(next.u, best.u):
			return best, ok
		case !(next.log >= from.log+1e-4*step*slope):
			high = step
		case floats.Dot(next.gradient, direction) > 0.9*slope:
			low, best, ok = step, next, true
		default:
			return next, true
		}
		switch {
		case math.IsInf(high, 1):
			step *= 4
		case low == 0:
			step /= 4
		default:
			step = (low + high) / 2
		}
	}
	return best, ok
}

// withCoordinate is a copy of u in which one coordinate has another value.
func withCoordinate(u []float64, coordinate int, value float64) []float64 {
	u = slices.Clone(u)
	u[coordinate] = value
	return u
}

func allCoordinates(n int) []int {
	coordinates := make([]int, n)
	for i := range coordinates {
		coordinates[i] = i
	}
	return coordinates
}

func lower(a, b point) int { return cmp.Compare(a.log, b.log) }

func higher(a, b point) int { return lower(b, a) }
