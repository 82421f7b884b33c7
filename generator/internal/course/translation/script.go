package translation

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"urok/generator/internal/base/locale"
)

// scripts are the letters of each language.
var scripts = map[locale.Lang]*unicode.RangeTable{locale.Russian: unicode.Cyrillic, locale.Chinese: unicode.Han}

// lettersPerHan is about how many letters of Russian one Chinese character translates.
const lettersPerHan = 3

// amountIn measures how much of a text is in the script of a language, in letters of Russian.
func amountIn(lang locale.Lang, text string) int {
	script, letters := scripts[lang], 0
	for _, r := range text {
		if r >= utf8.RuneSelf && unicode.Is(script, r) {
			letters++
		}
	}
	if lang == locale.Chinese {
		return letters * lettersPerHan
	}
	return letters
}

// isTranslatable reports whether a text has any Russian or Chinese in it.
func isTranslatable(text string) bool { return strings.ContainsFunc(text, isTranslatableRune) }

func isTranslatableRune(r rune) bool { return unicode.In(r, unicode.Cyrillic, unicode.Han) }
