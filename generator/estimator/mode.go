package estimator

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"
)

// More reasons, for a [Mode].
const (
	NoMaximum Reason = "no_maximum" // the density keeps rising, or levels off, however far one goes
	NotSmooth Reason = "not_smooth" // the mode is at an end, a kink or a cliff, or flat on top, so it has no curvature
)

// Mode is the point at which a [Target] is greatest.
type Mode struct {
	At         []float64
	LogDensity float64
	// Covariance is that of Laplace's approximation: the inverse of minus the Hessian of the log density.
	Covariance Maybe[[][]float64]
}

// FindMode climbs from the target's guesses and other starts, and checks the highest point that it reaches.
// The mode may lie at an end of a domain. For one number it may be a pole there, as for [Beta.Mode].
// The reason for none is [Unbounded], [UShaped], [NotUnique], [NoMaximum] or [Impossible].
func FindMode(ctx context.Context, target Target) (Maybe[Mode], error) {
	if err := target.check(); err != nil {
		return Maybe[Mode]{}, err
	}
	f := target.unconstrained(false)
	n := len(target.Domains)
	var tops []point
	starts := f.starts(max(2, min(max(len(target.Guesses)+1, 4), 200/n)), rand.New(rand.NewPCG(1, 1)))
	for _, start := range starts {
		if len(tops) > 0 && f.evaluations > target.maxEvaluations()/2 {
			break
		}
		tops = append(tops, f.climb(ctx, start, 300+20*n))
	}
	if len(tops) == 0 {
		return undefined[Mode](Impossible), ctx.Err()
	}
	slices.SortStableFunc(tops, higher)
	mode := f.examine(ctx, tops)
	if mode.Reason == "" && f.isPlateau(tops[0], mode.Value.At, starts) {
		mode = undefined[Mode](NotUnique)
	}
	return mode, ctx.Err()
}

// isPlateau reports whether the density is exactly level along a coordinate whose mode is at an end, and as high as the
// top, at a value that a start has. Only so can a plateau that reaches that end be told from a maximum there.
func (f *unconstrained) isPlateau(top point, at []float64, starts []point) bool {
	for i, d := range f.Domains {
		for _, start := range starts {
			if start.gradient[i] != 0 || at[i] != d.Low && at[i] != d.High {
				continue
			}
			u := withCoordinate(top.u, i, start.u[i])
			moved := f.point(u)
			u[i] += 1e-3
			if moved.gradient[i] == 0 && moved.log >= top.log-slack(top) && f.at(u, nil) == moved.log &&
				f.x[i] != d.Constrain(start.u[i]) {
				return true
			}
		}
	}
	return false
}

// examine decides what the first and highest of the tops is.
func (f *unconstrained) examine(ctx context.Context, tops []point) Maybe[Mode] {
	top := tops[0]
	ends, reason := f.endsReached(top)
	if len(top.u) == 1 && reason == Unbounded {
		return defined(Mode{[]float64{ends[0]}, math.Inf(1), undefined[[][]float64](NotSmooth)})
	}
	if reason != "" {
		return undefined[Mode](reason)
	}
	inside := slices.DeleteFunc(allCoordinates(len(top.u)), func(i int) bool { _, atEnd := ends[i]; return atEnd })
	top, covariance := f.polish(top, inside)
	if covariance == nil && len(inside) > 0 {
		top = f.nelderMead(ctx, top)
	}
	if reason := f.rivals(top, tops[1:], inside, covariance); reason != "" {
		return undefined[Mode](reason)
	}
	mode := Mode{At: f.constrain(top.u), LogDensity: top.log, Covariance: undefined[[][]float64](NotSmooth)}
	for i, end := range ends {
		mode.At[i] = end
	}
	if covariance != nil && len(ends) == 0 {
		mode.Covariance = defined(f.constrainCovariance(mode.At, covariance))
	}
	return defined(mode)
}

// endsReached maps each coordinate that has run into a finite end of its domain to that end.
func (f *unconstrained) endsReached(top point) (ends map[int]float64, reason Reason) {
	ends = map[int]float64{}
	var pole map[int]float64
	for i, d := range f.Domains {
		for _, side := range newAxis(d, 1e30).sides() {
			if !isFinite(side.end) {
				continue
			}
			u := withCoordinate(top.u, i, side.edge)
			near := f.at(u, nil)
			u[i] -= math.Copysign(5, side.edge)
			lessNear := f.at(u, nil)
			isBeyond := top.u[i]/side.edge > 0.5
			if near > lessNear+1e-3 && isFinite(lessNear) && (isBeyond || near >= top.log || len(u) == 1) {
				if pole != nil && len(u) == 1 {
					return nil, UShaped
				}
				pole = map[int]float64{i: side.end}
			} else if near >= top.log-slack(top) && pole == nil {
				if _, both := ends[i]; both {
					return nil, NotUnique
				}
				ends[i] = side.end
			}
		}
	}
	if pole != nil {
		return pole, Unbounded
	}
	return ends, ""
}

// slack is the change of the log density that rounding and the end of a climb may account for.
func slack(at point) float64 { return 1e-9 + 1e-13*math.Abs(at.log) }

// polish takes Newton's steps. The covariance is nil unless the top is smooth, which two sizes of difference must agree on.
func (f *unconstrained) polish(top point, coordinates []int) (point, *mat.SymDense) {
	if len(coordinates) == 0 {
		return top, nil
	}
	for range 8 {
		curvature := f.curvature(top, coordinates, 1e-4)
		covariance, ok := inverseOf(curvature)
		if !ok {
			return top, nil
		}
		gradient := mat.NewVecDense(len(coordinates), elementsAt(top.gradient, coordinates))
		step := mat.NewVecDense(len(coordinates), nil)
		step.MulVec(covariance, gradient)
		u := slices.Clone(top.u)
		for k, i := range coordinates {
			u[i] += step.AtVec(k)
		}
		next := f.point(u)
		if !(next.log >= top.log-slack(top)) {
			return top, nil
		}
		if top = next; mat.Dot(step, gradient) > 1e-10 {
			continue
		}
		coarse := f.curvature(top, coordinates, 1e-3)
		for k := range coordinates {
			if !(math.Abs(coarse.At(k, k)/curvature.At(k, k)-1) < 1e-2) {
				return top, nil
			}
		}
		return top, covariance
	}
	return top, nil
}

// nelderMead goes on without gradients, along cliffs at which a climb stops. It serves only a few dimensions.
func (f *unconstrained) nelderMead(ctx context.Context, top point) point {
	if len(top.u) > 4 {
		return top
	}
	problem := optimize.Problem{Func: func(u []float64) float64 { return -f.at(u, nil) }}
	for _, size := range []float64{0.1, 0.1, 1e-3, 1e-3, 1e-6} {
		settings := &optimize.Settings{
			FuncEvaluations: 400 * len(top.u),
			Converger:       &optimize.FunctionConverge{Absolute: 1e-14, Iterations: 40},
		}
		result, err := optimize.Minimize(problem, top.u, settings, &optimize.NelderMead{SimplexSize: size})
		if err == nil && ctx.Err() == nil && -result.F > top.log {
			top = f.point(result.X)
		}
	}
	return top
}

// rivals looks for other points that are as high as the top: far off, along each axis, and where the other climbs ended.
func (f *unconstrained) rivals(top point, others []point, inside []int, covariance *mat.SymDense) Reason {
	isAsHigh := func(u []float64) bool { return f.at(u, nil) >= top.log-slack(top) }
	// Where the data separate two classes, the best slope is the present one times any factor.
	if farther := floats.ScaleTo(make([]float64, len(top.u)), 3, top.u); floats.Norm(top.u, math.Inf(1)) > 1 &&
		len(inside) == len(top.u) && isAsHigh(farther) {
		return NoMaximum
	}
	spread := func(k int) float64 { return 1e-3 * (1e-2 + math.Abs(top.u[inside[k]])) }
	if covariance != nil {
		spread = func(k int) float64 { return math.Sqrt(covariance.At(k, k)) }
	}
	for k, i := range inside {
		for _, direction := range []float64{-1, 1} {
			u := withCoordinate(top.u, i, top.u[i]+direction*spread(k))
			if covariance != nil { // the other coordinates follow, so that a ridge is walked along
				for l, j := range inside {
					u[j] = top.u[j] + direction*covariance.At(l, k)/spread(k)
				}
			}
			switch {
			case covariance != nil && isAsHigh(u):
				return NoMaximum
			case covariance == nil && f.at(u, nil) >= top.log-1e-14*(1+math.Abs(top.log)):
				return NotUnique
			}
		}
		for _, other := range others {
			if other.log >= top.log-slack(top) && math.Abs(other.u[i]-top.u[i]) > spread(k) {
				return NotUnique
			}
		}
	}
	return ""
}

// constrainCovariance changes coordinates. At a mode the gradient is 0, so the slopes of the change are all that enters.
func (f *unconstrained) constrainCovariance(x []float64, covariance *mat.SymDense) [][]float64 {
	slopes := make([]float64, len(x))
	for i, d := range f.Domains {
		slopes[i], _ = d.derivatives(x[i])
	}
	scaled := rescaled(covariance, slopes)
	rows := make([][]float64, len(x))
	for i := range rows {
		rows[i] = mat.Row(nil, i, scaled)
	}
	return rows
}
