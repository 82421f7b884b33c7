// Package typed reads characters as the person who typed them meant them. A Chinese keyboard gives （ and 。,
// a word processor gives − and ×, and a Russian keyboard gives letters that only look Latin.
package typed

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

var signs = map[rune]rune{
	'−': '-', '–': '-', '—': '-', '‐': '-', '‑': '-',
	'×': '*', '·': '*', '⋅': '*', '∙': '*', '∗': '*', '÷': '/', '∕': '/',
	'【': '[', '】': ']', '、': ',', '。': '.',
}

// Rune returns the ASCII character that r stands for, or r itself.
func Rune(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	folded := cmp.Or(width.LookupRune(r).Folded(), r)
	return cmp.Or(signs[folded], folded)
}

// Invisible reports whether r takes no room, as the zero-width spaces and direction marks that copying picks up.
func Invisible(r rune) bool {
	return r >= utf8.RuneSelf && unicode.Is(unicode.Cf, r)
}

// Plain applies [Rune] to every character of text, and drops the [Invisible] ones.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if Invisible(r) {
			return -1
		}
		return Rune(r)
	}, text)
}

// PlainWithOffsets is [Plain], with the offset in text of each byte of the result, and of its end.
func PlainWithOffsets(text string) (plain string, offsets []int) {
	var folded []byte
	for offset, r := range text {
		if Invisible(r) {
			continue
		}
		folded = utf8.AppendRune(folded, Rune(r))
		for len(offsets) < len(folded) {
			offsets = append(offsets, offset)
		}
	}
	return string(folded), append(offsets, len(text))
}

// Keyword returns a word in the spelling by which keywords are compared: plain and in lower case.
func Keyword(word string) string {
	return strings.ToLower(Plain(word))
}

// The Cyrillic letters that pass for Latin ones, in either case, and those Latin ones.
var (
	cyrillic = []rune("авсеніјкмортхуАВСЕНІЈКМОРТХУ")
	latin    = []rune("abcehijkmoptxyABCEHIJKMOPTXY")
)

// Latin replaces the Cyrillic letters of word that look like Latin ones. first is the offset of the first such
// letter, or -1 if there is none.
func Latin(word string) (replaced string, first int) {
	replaced = word
	for i, letter := range cyrillic {
		replaced = strings.ReplaceAll(replaced, string(letter), string(latin[i]))
	}
	return replaced, strings.IndexAny(word, string(cyrillic))
}
