package chart

import (
	"iter"
	"math"

	"gonum.org/v1/plot/vg"
)

// Thin keeps, of very many points, the first in each cell of a grid that is finer than the eye can see on these axes,
// and an even sample of the rest, which shows where they are dense. A large file thinned once costs little memory,
// and little time in each frame of a sweep.
func Thin(points []Point, x, y Axis) []Point {
	const many, sample, columns, rows = 20_000, 10_000, 450, 250
	if len(points) < many {
		return points
	}
	xs, ys := x.scale(), y.scale()
	index := func(share, cells float64) int64 { return int64(math.Floor(min(max(share*cells+nudge, -1e9), 1e9))) }
	taken := make(map[int64]bool, many)
	var kept []Point
	for i, p := range points {
		spot := index(xs.share(p.X), columns)<<32 + index(ys.share(p.Y), rows)
		if !taken[spot] || i%(len(points)/sample) == 0 {
			taken[spot], kept = true, append(kept, p)
		}
	}
	return kept
}

// cell is a square of a grid over the canvas.
type cell struct{ x, y int }

func cellOf(at vg.Point, size vg.Length) cell {
	side := max(int(size*10), 1)
	return cell{tenths(at.X) / side, tenths(at.Y) / side}
}

// along yields points of a segment, both ends among them, at most so far apart.
func along(from, to vg.Point, most vg.Length) iter.Seq[vg.Point] {
	return func(yield func(vg.Point) bool) {
		way := to.Sub(from)
		n := int(max(way.X, -way.X, way.Y, -way.Y)/most+nudge) + 1
		step := way.Scale(1 / vg.Length(n))
		for i := range n + 1 {
			if !yield(from.Add(step.Scale(vg.Length(i)))) {
				return
			}
		}
	}
}

// withoutOverdraw drops, from a tangle of very many segments, those that run where others already have.
// What is left is bounded by the area of the box, however many points there were.
func withoutOverdraw(lines [][]vg.Point, box vg.Rectangle) (kept [][]vg.Point) {
	const many, size = 8000, 2
	count := 0
	for _, line := range lines {
		count += len(line)
	}
	if count < many {
		return lines
	}
	columns := int(box.Size().X/size) + 1
	inked := make([]bool, columns*(int(box.Size().Y/size)+1))
	inksMore := func(from, to vg.Point) (more bool) {
		for at := range along(from.Sub(box.Min), to.Sub(box.Min), size) {
			i := int(at.Y/size+nudge)*columns + int(at.X/size+nudge)
			if i < len(inked) && !inked[i] {
				inked[i], more = true, true
			}
		}
		return more
	}
	for _, line := range lines {
		from, joined := line[0], false
		for i, to := range line[1:] {
			if way := to.Sub(from); way.Dot(way) < size*size*2 && i < len(line)-2 {
				continue
			}
			more := inksMore(from, to)
			switch {
			case more && joined:
				kept[len(kept)-1] = append(kept[len(kept)-1], to)
			case more:
				kept = append(kept, []vg.Point{from, to})
			}
			from, joined = to, more
		}
	}
	return kept
}
