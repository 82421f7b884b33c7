package chart

import "math"

// Thin keeps, of very many points, the first in each cell of a grid that is finer than the eye can see on these axes.
// A large file thinned once costs little in each frame of a sweep.
func Thin(points []Point, x, y Axis) []Point {
	const many, columns, rows = 20_000, 450, 250
	if len(points) < many {
		return points
	}
	xs, ys := x.scale(), y.scale()
	taken := map[Point]bool{}
	var kept []Point
	for _, p := range points {
		cell := Point{math.Floor(xs.share(p.X)*columns + nudge), math.Floor(ys.share(p.Y)*rows + nudge)}
		if !taken[cell] {
			taken[cell], kept = true, append(kept, p)
		}
	}
	return kept
}
