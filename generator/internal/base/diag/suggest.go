package diag

import (
	"fmt"
	"strings"
)

// longestWord bounds the edit distance, which is quadratic.
const longestWord = 200

// Closest returns the candidate that word is most likely a typo of, or "".
func Closest(word string, candidates []string) string {
	typed := []rune(strings.ToLower(word))
	if len(typed) > longestWord {
		return ""
	}
	best, bestDistance := "", min(max(len(typed)/3, 1), 4)+1
	for _, candidate := range candidates {
		known := []rune(strings.ToLower(candidate))
		if max(len(known)-len(typed), len(typed)-len(known)) > bestDistance {
			continue
		}
		d := distance(typed, known)
		// Ties go to the first in the alphabet, so that the order of candidates never shows.
		if d < max(len(typed), len(known)) && (d < bestDistance || d == bestDistance && best != "" && candidate < best) {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// DidYouMean is a suggestion for a mistyped word, or "".
func DidYouMean(word string, candidates []string) string {
	if closest := Closest(word, candidates); closest != "" {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	return ""
}

// distance counts insertions, deletions, substitutions and swaps of neighbours.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			substitution := previous[j-1]
			if a[i-1] != b[j-1] {
				substitution++
			}
			row[j] = min(substitution, previous[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
