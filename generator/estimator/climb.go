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
	top := f.approach(ctx, slices.MaxFunc(starts, func(a, b point) int { return cmp.Compare(a.log, b.log) }),
		200+len(target.Domains))
	return target.constrain(top.u), ctx.Err()
}

// climb goes uphill by BFGS until it gains no more, or for at most so many steps. Its line search asks only for the weak
// Wolfe conditions, with which BFGS also reaches a maximum that lies on a kink, as under a Laplace prior
// (Lewis and Overton, 2013). gonum's asks for the strong ones, and gives up there.
func (f *unconstrained) climb(ctx context.Context, from point, steps int) point {
	n := len(from.u)
	inverse := mat.NewSymDense(n, nil) // approximates that of minus the Hessian
	direction, moved, turned, product := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil), mat.NewVecDense(n,
		nil), mat.NewVecDense(n, nil)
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
		floats.SubTo(turned.RawVector().Data, from.gradient, next.gradient)
		from = next
		if curvature := mat.Dot(moved, turned); curvature > 0 && isFinite(1/curvature) {
			product.MulVec(inverse, turned)
			inverse.RankTwo(inverse, -1/curvature, moved, product)
			inverse.SymRankOne(inverse, (1+mat.Dot(turned, product)/curvature)/curvature, moved)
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
	root.Apply(
		func(i, j int, x float64) float64 { return x * scales[i] / math.Sqrt(max(math.Abs(values[j]), 1e-10)) },
		&root,
	)
	inverse.SymOuterK(1, &root)
	return true
}

// decompose gives the eigenvectors of a curvature in coordinates that are free of units, and the scale of each of those.
func decompose(curvature *mat.SymDense) (scales []float64, eigen *mat.EigenSym, ok bool) {
	scales, eigen = make([]float64, curvature.SymmetricDim()), new(mat.EigenSym)
	for i := range scales {
		if scales[i] = 1 / math.Sqrt(math.Abs(curvature.At(i, i))); !isFinite(scales[i]) || scales[i] == 0 {
			return nil, nil, false
		}
	}
	scaled := rescaled(curvature, scales)
	return scales, eigen, isFinite(mat.Sum(scaled)) && eigen.Factorize(scaled, true)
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

// curvature is minus the Hessian among some coordinates, by central differences of the exact gradient.
// Each step is the given part of its coordinate's own scale, which a few trials find.
func (f *unconstrained) curvature(at point, coordinates []int, part float64) *mat.SymDense {
	n := len(coordinates)
	rows := mat.NewDense(n, n, nil)
	for row, i := range coordinates {
		step := part * 1e-2 * (1 + math.Abs(at.u[i]))
		for range 12 {
			above, below := slices.Clone(at.u), slices.Clone(at.u)
			above[i] += step
			below[i] -= step
			high, low := f.point(above), f.point(below)
			if !isFinite(high.log + low.log) {
				rows.Set(row, row, math.NaN())
				step /= 100
				continue
			}
			for column, j := range coordinates {
				rows.Set(row, column, (low.gradient[j]-high.gradient[j])/(above[i]-below[i]))
			}
			wanted := max(part/math.Sqrt(math.Abs(rows.At(row, row))), 1e-11*math.Abs(at.u[i]))
			if !(step > 10*wanted || step < 1e-6*wanted) { // a step that is far too short is lost in rounding
				break
			}
			step = min(wanted, 1e6*step)
		}
	}
	symmetric := mat.NewSymDense(n, nil)
	for i := range n {
		for j := range i + 1 {
			symmetric.SetSym(i, j, (rows.At(i, j)+rows.At(j, i))/2)
		}
	}
	return symmetric
}

// inverseOf inverts a curvature, if it is positive definite beyond doubt. The units of the coordinates do not matter.
func inverseOf(curvature *mat.SymDense) (covariance *mat.SymDense, ok bool) {
	n := curvature.SymmetricDim()
	scales := make([]float64, n)
	for i := range scales {
		if scales[i] = 1 / math.Sqrt(curvature.At(i, i)); !isFinite(scales[i]) || scales[i] == 0 {
			return nil, false
		}
	}
	var factor mat.Cholesky
	covariance = mat.NewSymDense(n, nil)
	if !factor.Factorize(rescaled(curvature, scales)) || !(factor.Cond() < 1e12) || factor.InverseTo(covariance) != nil {
		return nil, false
	}
	return rescaled(covariance, scales), true
}

func rescaled(m *mat.SymDense, scales []float64) *mat.SymDense {
	result := mat.NewSymDense(len(scales), nil)
	for i := range scales {
		for j := range i + 1 {
			result.SetSym(i, j, m.At(i, j)*scales[i]*scales[j])
		}
	}
	return result
}

func allCoordinates(n int) []int {
	coordinates := make([]int, n)
	for i := range coordinates {
		coordinates[i] = i
	}
	return coordinates
}
