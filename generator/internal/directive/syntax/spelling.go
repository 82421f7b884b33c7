package syntax

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

var (
	numberShape = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)
	// lookalikes maps the Cyrillic letters that pass for Latin ones.
	lookalikes = strings.NewReplacer("а", "a", "в", "b", "с", "c", "е", "e", "н", "h", "к", "k", "м", "m",
		"о", "o", "р", "p", "т", "t", "х", "x", "у", "y")
)

// plain returns the ASCII sign that r stands for on a Chinese keyboard or in typeset text, or r.
func plain(r rune) rune {
	switch {
	case r < 0x80:
		return r
	case r == '【':
		return '['
	case r == '】':
		return ']'
	case r == '、':
		return ','
	case r == '。':
		return '.'
	case r == '−', r == '–':
		return '-'
	}
	if kind := width.LookupRune(r); kind.Kind() == width.EastAsianFullwidth && kind.Narrow() != 0 {
		return kind.Narrow()
	}
	return r
}

// Plain returns text with full-width signs and typeset minus signs as ASCII.
func Plain(text string) string {
	return strings.Map(plain, text)
}

// Fold returns a name or a keyword in the spelling by which it is compared.
func Fold(word string) string {
	return strings.ToLower(Plain(word))
}

func isSpace(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff'
}

func isDigits(text string) bool {
	return text != "" && strings.Trim(text, "0123456789") == ""
}

// readNumber reports whether word is written as a number; err is set if it is beyond float64.
func readNumber(word string) (x float64, ok bool, err error) {
	word = Plain(word)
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
func Cyrillic(word string) (latin, message string) {
	word = Fold(word)
	at := strings.IndexFunc(word, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) })
	latin = lookalikes.Replace(word)
	if at < 0 || strings.ContainsFunc(latin, func(r rune) bool { return r > unicode.MaxASCII }) {
		return "", ""
	}
	letter := []rune(word[at:])[0]
	return latin, fmt.Sprintf("%s has the Cyrillic letter %q (%U) in place of a Latin one", Quote(word), string(letter), letter)
}

// Quote puts an author's text in quotes for a message, shortened if it is long.
func Quote(text string) string {
	return `"` + Shorten(text) + `"`
}

// Shorten cuts an author's text to a length that fits a message.
func Shorten(text string) string {
	const longest = 40
	count := 0
	for i := range text {
		if count++; count > longest {
			return text[:i] + "…"
		}
	}
	return text
}
