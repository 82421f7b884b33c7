package markdown

import "testing"

func TestNextTabStop(t *testing.T) {
	for column, want := range map[int]int{0: 4, 1: 4, 3: 4, 4: 8, 7: 8, 8: 12} {
		if got := nextTabStop(column); got != want {
			t.Errorf("a tab at column %d leads to %d, want %d", column, got, want)
		}
	}
}
