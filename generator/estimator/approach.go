package estimator

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// manyCoordinates is where a climb, whose steps take the square of their number, starts to cost more than sampling.
const manyCoordinates = 200

// approach goes near enough to a top for chains to start there. Among many coordinates it keeps only its latest
// steps in place of a matrix: that is L-BFGS (Liu and Nocedal, 1989).
func (f *unconstrained) approach(ctx context.Context, from point, steps int) point {
	if len(from.u) < manyCoordinates {
		return f.climb(ctx, from, steps)
	}
	type memory struct {
		moved, gradientChange []float64
		curvature             float64
	}
	const remembered = 30
	var latest []memory
	scale := 1 / max(1, floats.Norm(from.gradient, 2))
	for idle := 0; steps > 0 && idle < 10 && ctx.Err() == nil; steps-- {
		direction, shares := slices.Clone(from.gradient), make([]float64, len(latest))
		for i, m := range slices.Backward(latest) {
			shares[i] = floats.Dot(m.moved, direction) / m.curvature
			floats.AddScaled(direction, -shares[i], m.gradientChange)
		}
		floats.Scale(scale, direction)
		for i, m := range latest {
			floats.AddScaled(direction, shares[i]-floats.Dot(m.gradientChange, direction)/m.curvature, m.moved)
		}
		next, ok := f.searchLine(from, direction)
		if !ok {
			break
		}
		idle++
		if next.log-from.log > 1e-5 {
			idle = 0
		}
		m := memory{moved: slices.Clone(next.u), gradientChange: slices.Clone(from.gradient)}
		floats.Sub(m.moved, from.u)
		floats.Sub(m.gradientChange, next.gradient)
		if m.curvature = floats.Dot(m.moved, m.gradientChange); m.curvature > 0 {
			latest = append(latest[max(len(latest)+1-remembered, 0):], m)
			scale = m.curvature / floats.Dot(m.gradientChange, m.gradientChange)
		}
		from = next
	}
	return from
}
