package chart

import (
	"slices"
	"testing"
)

func TestSymbol(t *testing.T) {
	for name, want := range map[string]string{
		"θA": "θ_A", "θ[A]": "θ_A", "θ_A": "θ_A", "sB": "s_B", "w1": "w_1", "b0[3]": "b_(0,3)", "σobs": "σ_obs",
		"theta[Омск]": "theta_Омск", "mu": "mu", "ld50": "ld50", "Вес": "Вес", "p": "p",
	} {
		if got := Symbol(name).spelled(); got != want {
			t.Errorf("%s is set as %s, want %s", name, got, want)
		}
	}
}

// Crossed effects: two plates of groups and one of rows, with their priors.
func TestArrangementDoesNotMislead(t *testing.T) {
	nodes := []Vertex{
		{}, {}, {}, {}, {Parents: []int{0, 1}, Plate: "a"}, {Parents: []int{2}, Plate: "b"}, {Plate: "rows"}, {},
		{Parents: []int{4, 5, 6, 7}, Plate: "rows"}, {Parents: []int{8, 3}, Plate: "rows"}, {Parents: []int{0, 1}},
	}
	for columns := 4; columns <= 7; columns++ {
		cells := arrange(nodes, columns)
		rows := bounds([]cell{cells[6], cells[8], cells[9]})
		for i, n := range nodes {
			if slices.Index(cells, cells[i]) != i || cells[i].x >= columns {
				t.Errorf("in %d columns, node %d has no place of its own: %v", columns, i, cells)
			}
			if overlap(rows, [2]cell{cells[i], cells[i]}) != (n.Plate == "rows") {
				t.Errorf("in %d columns, node %d is in the wrong plate: %v", columns, i, cells)
			}
			for _, parent := range n.Parents {
				hits := func(c cell) bool { return passes([2]cell{cells[parent], cells[i]}, c) }
				if cells[parent].y >= cells[i].y || slices.ContainsFunc(cells, hits) {
					t.Errorf(
						"in %d columns, the arrow from %d to %d rises or hits a node: %v",
						columns,
						parent,
						i,
						cells,
					)
				}
			}
		}
	}
}
