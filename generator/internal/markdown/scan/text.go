package scan

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// IsBlank includes the zero-width space, which Typora leaves at the start of lines.
func IsBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b'
}

// IsBlankText reports text of nothing but blanks.
func IsBlankText(content string) bool {
	return strings.TrimLeftFunc(content, IsBlank) == ""
}

func isBlankInLine(r rune) bool {
	return r != '\n' && IsBlank(r)
}

// StartsLine reports whether only blanks stand before an offset on its line.
func StartsLine(content string, at int) bool {
	before := strings.TrimRightFunc(content[:at], isBlankInLine)
	return before == "" || before[len(before)-1] == '\n'
}

// EndsLine reports whether only blanks stand from an offset to the end of its line.
func EndsLine(content string, at int) bool {
	after := strings.TrimLeftFunc(content[at:], isBlankInLine)
	return after == "" || after[0] == '\n'
}

// Head is the first n bytes of content at most, and bounds a search.
func Head(content string, n int) string {
	return content[:min(len(content), n)]
}

// OpensLine is StartsLine inside quotes too.
func OpensLine(content string, at int) bool {
	return StartsLine(content, len(strings.TrimRight(content[:at], " \t>")))
}

// HasWords reports a Cyrillic or Han letter, or two Latin words of two or more letters.
func HasWords(content string) bool {
	words, letters := 0, 0
	for _, r := range content {
		if !IsLatin(r) {
			letters = 0
			if r >= utf8.RuneSelf && unicode.In(r, unicode.Cyrillic, unicode.Han) {
				return true
			}
		} else if letters++; letters == 2 {
			words++
		}
	}
	return words >= 2
}

// IsPlainWords reports words with no sign of math among them.
func IsPlainWords(content string) bool {
	return !strings.ContainsAny(content, MathSigns) && HasWords(content)
}

// IsDigit reports 0 to 9.
func IsDigit(r rune) bool { return '0' <= r && r <= '9' }

// IsLatin reports a letter of ASCII.
func IsLatin(r rune) bool { return 'a' <= r|0x20 && r|0x20 <= 'z' }

// FirstRune is utf8.RuneError for no text.
func FirstRune(content string) rune {
	r, _ := utf8.DecodeRuneInString(content)
	return r
}

// LastRune is utf8.RuneError for no text.
func LastRune(content string) rune {
	r, _ := utf8.DecodeLastRuneInString(content)
	return r
}

// IsCJK reports a Han, kana, Hangul or full-width character. Emoji are wide too, but are symbols.
func IsCJK(r rune) bool {
	if r < 0x1100 {
		return false
	}
	switch width.LookupRune(r).Kind() {
	case width.EastAsianFullwidth, width.EastAsianHalfwidth:
		return true
	case width.EastAsianWide:
		return r >= 0x2E80 && (r < 0x1F000 || r >= 0x20000)
	}
	return false
}

// SetOf is the set of the words in a text.
func SetOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
