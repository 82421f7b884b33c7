package chart

import (
	"cmp"
	"slices"

	"gonum.org/v1/plot/vg"
)

// simplify drops the points of a line that the eye would not miss (Ramer, Douglas and Peucker).
// It works on rounded coordinates, in integers, so that every processor drops the same ones.
func simplify(line []vg.Point) []vg.Point {
	if len(line) < 3 {
		return line
	}
	type spot struct{ x, y int64 }
	spots := make([]spot, len(line))
	for i, at := range line {
		spots[i] = spot{int64(tenths(at.X)), int64(tenths(at.Y))}
	}
	kept := []vg.Point{line[0]}
	var split func(first, last int)
	split = func(first, last int) {
		a, b := spots[first], spots[last]
		dx, dy := b.x-a.x, b.y-a.y
		length := max(dx*dx+dy*dy, 1)
		// Distances are squared, in tenths, and multiplied by length.
		farthest, distance := 0, length*3/2
		for i := first + 1; i < last; i++ {
			px, py := spots[i].x-a.x, spots[i].y-a.y
			across, along := px*dy-py*dx, px*dx+py*dy
			beyond := max(-along, along-length, 0)
			d := across*across + beyond*beyond
			if a == b {
				d = px*px + py*py
			}
			if d > distance {
				farthest, distance = i, d
			}
		}
		if farthest == 0 {
			kept = append(kept, line[last])
			return
		}
		split(first, farthest)
		split(farthest, last)
	}
	split(0, len(line)-1)
	return kept
}

// envelope keeps, of a dense line that runs from left to right, only the lowest and the highest point of each
// half-unit column. That bounds the work of simplify, which at worst is quadratic.
func envelope(line []vg.Point) []vg.Point {
	const dense = 1500
	if len(line) < dense || !slices.IsSortedFunc(line, func(a, b vg.Point) int { return cmp.Compare(a.X, b.X) }) {
		return line
	}
	kept := []vg.Point{line[0]}
	for first := 0; first < len(line); {
		low, high, next := first, first, first
		for ; next < len(line) && tenths(line[next].X)/5 == tenths(line[first].X)/5; next++ {
			if tenths(line[next].Y) < tenths(line[low].Y) {
				low = next
			}
			if tenths(line[next].Y) > tenths(line[high].Y) {
				high = next
			}
		}
		kept, first = append(kept, line[min(low, high)], line[max(low, high)]), next
	}
	return append(kept, line[len(line)-1])
}
