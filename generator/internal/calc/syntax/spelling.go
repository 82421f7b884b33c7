package syntax

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"urok/generator/internal/base/typed"
)

var numberShape = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// IsLatin reports whether r is a letter of ASCII.
func IsLatin(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isSpace(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
}

func isDigits(text string) bool {
	return text != "" && strings.Trim(text, "0123456789") == ""
}

// readNumber reports whether word is written as a number; err is set if it is beyond float64.
func readNumber(word string) (x float64, ok bool, err error) {
	word = typed.Plain(word)
	if !numberShape.MatchString(word) {
		return 0, false, nil
	}
	x, err = strconv.ParseFloat(word, 64)
	if x == 0 {
		return 0, true, err // -0 is 0
	}
	return x, true, err
}

// Cyrillic explains a word that would be Latin but for Cyrillic letters that look the same.
// It returns the word in Latin letters, or "" if that is not what is wrong with it.
func Cyrillic(word string) (latin, cause string) {
	word = typed.Keyword(word)
	latin, at := typed.Latin(word)
	if at < 0 || strings.ContainsFunc(latin, func(r rune) bool { return r > unicode.MaxASCII }) {
		return "", ""
	}
	letter := []rune(word[at:])[0]
	return latin, fmt.Sprintf("has the Cyrillic letter %q (%U) in place of a Latin one", string(letter), letter)
}

// Quote puts an author's text in quotes for a message, shortened if it is long.
func Quote(text string) string {
	return `"` + Shorten(text) + `"`
}

// Shorten cuts an author's text to a length that fits a message.
func Shorten(text string) string {
	const longest = 40
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest]) + "…"
	}
	return text
}
