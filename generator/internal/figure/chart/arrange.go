package chart

import (
	"math/rand/v2"
	"slices"
)

// arrange puts the nodes of a diagram on a grid of so many columns, with rows counted from the top. It searches by
// threshold accepting (Dueck and Scheuer 1990), in whole numbers, so that every processor finds the same places.
func arrange(nodes []Vertex, columns int) []cell {
	const restarts, stepsPerNode, firstThreshold = 4, 800, 300
	random := rand.New(rand.NewPCG(1, 1))
	var best []cell
	for range restarts {
		cells := make([]cell, len(nodes))
		for i, n := range nodes {
			cells[i].x = random.IntN(columns)
			for _, parent := range n.Parents {
				cells[i].y = max(cells[i].y, cells[parent].y+1)
			}
		}
		cost, steps := layoutCost(nodes, cells), stepsPerNode*len(nodes)
		for step := range steps {
			moved := neighbour(cells, columns, random)
			if next := layoutCost(nodes, moved); next <= cost+firstThreshold*(steps-step-1)/steps*(steps-step)/steps {
				cells, cost = moved, next
			}
		}
		if best == nil || cost < layoutCost(nodes, best) {
			best = cells
		}
	}
	corner := bounds(best)[0]
	for i := range best {
		best[i] = cell{best[i].x - corner.x, best[i].y - corner.y}
	}
	return best
}

// neighbour moves one node, which trades places with any that is there, or opens or closes a row.
func neighbour(cells []cell, columns int, random *rand.Rand) []cell {
	moved, i := slices.Clone(cells), random.IntN(len(cells))
	to := cell{random.IntN(columns), cells[i].y + random.IntN(3) - 1}
	if random.IntN(8) == 0 {
		for j, c := range cells {
			if c.y >= cells[i].y {
				moved[j].y += to.y - cells[i].y
			}
		}
		return moved
	}
	if other := slices.Index(cells, to); other >= 0 {
		moved[other] = cells[i]
	}
	moved[i] = to
	return moved
}

// layoutCost prices what would mislead far above crossed arrows, and those above long ones.
func layoutCost(nodes []Vertex, cells []cell) (cost int) {
	const misleading, crossed = 400, 25
	var arrows [][2]cell
	plates := map[string][]cell{}
	for i, n := range nodes {
		plates[n.Plate] = append(plates[n.Plate], cells[i])
		if slices.Index(cells, cells[i]) < i {
			cost += 4 * misleading
		}
		for _, parent := range n.Parents {
			arrows = append(arrows, [2]cell{cells[parent], cells[i]})
		}
	}
	for i, arrow := range arrows {
		dx, dy := arrow[1].x-arrow[0].x, arrow[1].y-arrow[0].y
		cost += 2*dx*dx + 6*dy
		if dy < 1 {
			cost += misleading * (1 - dy)
		}
		for _, c := range cells {
			if passes(arrow, c) {
				cost += misleading
			}
		}
		for _, other := range arrows[:i] {
			if side(arrow, other[0])*side(arrow, other[1]) < 0 && side(other, arrow[0])*side(other, arrow[1]) < 0 {
				cost += crossed
			}
		}
	}
	for name, members := range plates {
		if name == "" {
			continue
		}
		frame := bounds(members)
		for other, others := range plates {
			for _, c := range others {
				if other != name && overlap(frame, [2]cell{c, c}) {
					cost += misleading
				}
			}
			if other != name && other != "" && overlap(frame, bounds(others)) {
				cost += misleading
			}
		}
	}
	all := bounds(cells)
	return cost + 8*(all[1].y-all[0].y) + 2*(all[1].x-all[0].x)
}

// side is positive on one side of an arrow and negative on the other. It is the distance times the arrow's length.
func side(arrow [2]cell, c cell) int {
	return (arrow[1].x-arrow[0].x)*(c.y-arrow[0].y) - (arrow[1].y-arrow[0].y)*(c.x-arrow[0].x)
}

// passes reports whether an arrow comes, between its ends, within about 0.45 of a cell of a node.
func passes(arrow [2]cell, c cell) bool {
	dx, dy := arrow[1].x-arrow[0].x, arrow[1].y-arrow[0].y
	along, length := (c.x-arrow[0].x)*dx+(c.y-arrow[0].y)*dy, dx*dx+dy*dy
	return 0 < along && along < length && 5*side(arrow, c)*side(arrow, c) <= length
}

func bounds(cells []cell) [2]cell {
	low, high := cells[0], cells[0]
	for _, c := range cells {
		low, high = cell{min(low.x, c.x), min(low.y, c.y)}, cell{max(high.x, c.x), max(high.y, c.y)}
	}
	return [2]cell{low, high}
}

func overlap(a, b [2]cell) bool {
	return a[0].x <= b[1].x && b[0].x <= a[1].x && a[0].y <= b[1].y && b[0].y <= a[1].y
}
