package hint

import (
	"fmt"
	"slices"
	"strings"
)

// ForSlip suggests the one name that a word is a slip of the fingers for, or nothing. The nearest name would not do:
// those of mathematics that differ by a letter or a prefix mean other things, as asinh and asin or dot and det do.
func ForSlip(word string, names []string) string {
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	names = slices.DeleteFunc(names, func(name string) bool { return !isSlip(strings.ReplaceAll(word, "_", ""), name) })
	if len(names) != 1 {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", names[0])
}

// isSlip allows two letters swapped, one left out or one doubled, and inside a long name one wrong or added.
func isSlip(word, name string) bool {
	const longName = 6
	same := 0
	for same < min(len(word), len(name)) && word[same] == name[same] {
		same++
	}
	w, n := word[same:], name[same:]
	isInsideLong := len(name) >= longName && same > 0 && n != ""
	switch len(w) - len(n) {
	case -1:
		return len(word) > 2 && w == n[1:]
	case 0:
		isSwap := len(w) > 1 && w[0] == n[1] && w[1] == n[0] && w[2:] == n[2:]
		return w == "" || isSwap || isInsideLong && w[1:] == n[1:]
	case 1:
		return w[1:] == n && (same > 0 && w[0] == word[same-1] || isInsideLong)
	}
	return false
}
