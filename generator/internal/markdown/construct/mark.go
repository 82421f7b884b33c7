package construct

import (
	"strings"
	"unicode"

	"urok/generator/internal/markdown/scan"
)

// markFlanking says whether a run of n equals signs, between two characters, can open and close ==marked== text.
// The comparison in a==b and the arrow ==> do neither. Chinese has no spaces, so a mark may touch its words.
func markFlanking(n int, before, after rune) (canOpen, canClose bool) {
	if n != 2 || before == '<' || before == '!' && after == ' ' || after == '>' {
		return false, false
	}
	isOperand := func(r rune, brackets string) bool {
		return unicode.IsLetter(r) && !scan.IsCJK(r) || unicode.IsDigit(r) || strings.ContainsRune(brackets, r)
	}
	canOpen = flanks(after, before) && (scan.IsCJK(after) || !isOperand(before, ")]"))
	canClose = flanks(before, after) && (scan.IsCJK(before) || !isOperand(after, "(["))
	return canOpen, canClose
}
