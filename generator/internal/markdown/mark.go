package markdown

import (
	"strings"
	"unicode"
)

// markFlanking says whether a run of n equals signs, between two characters, can open and close ==marked== text.
// The comparison in a==b and the arrow ==> do neither. Chinese has no spaces, so a mark may touch its words.
func markFlanking(n int, before, after rune) (canOpen, canClose bool) {
	if n != 2 || before == '<' || before == '!' && after == ' ' || after == '>' {
		return false, false
	}
	isOperand := func(r rune, brackets string) bool {
		return unicode.IsLetter(r) && !isCJK(r) || unicode.IsDigit(r) || strings.ContainsRune(brackets, r)
	}
	canOpen = flanks(after, before) && (isCJK(after) || !isOperand(before, ")]"))
	canClose = flanks(before, after) && (isCJK(before) || !isOperand(after, "(["))
	return canOpen, canClose
}
