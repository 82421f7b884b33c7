package chart

import (
	"strings"
	"unicode"
)

const overline = '\u0305'

// spacing has the combining accents as KaTeX's fonts have them, each half an em wide but the dot. A browser that takes a
// combining one from another font puts it beside its letter.
var spacing = map[rune]rune{
	'\u0302': 'ˆ', '\u0303': '˜', '\u0304': 'ˉ', overline: 'ˉ',
	'\u0306': '˘', '\u0307': '˙', '\u0308': '¨', '\u030c': 'ˇ',
}

// inKaTeXFonts sets each accent before its letter, and steps back. So the letter's width need be known only roughly.
func (t RichText) inKaTeXFonts() (set RichText) {
	for i, c := range t {
		if i == 0 || spacing[c.rune] == 0 || c.font.family == "" {
			set = append(set, c)
			continue
		}
		letter := set[len(set)-1]
		shift, rise := accentPlace(letter)
		width := 50
		if spacing[c.rune] == '˙' {
			shift, width = shift+11, 28
		}
		mark := char{
			spacing[c.rune],
			face{font{family: "Main"}, letter.size, letter.rise + rise*letter.size/100, letter.kern + shift*letter.size/100},
		}
		letter.kern = -(width + shift) * letter.size / 100
		set = append(set[:len(set)-1], mark, letter)
	}
	return set
}

// accentPlace is how far right and up an accent moves from where it suits an upright x, in hundredths of an em.
func accentPlace(letter char) (shift, rise int) {
	switch r := letter.rune; {
	case unicode.IsUpper(r):
		shift = 13
	case strings.ContainsRune("mwωψ", r):
		shift = 12
	case strings.ContainsRune("ijlt", r):
		shift = -8
	}
	if unicode.IsUpper(letter.rune) || unicode.IsDigit(letter.rune) ||
		strings.ContainsRune("bdfhijkltβδζθλξϕψ", letter.rune) {
		rise = 26
	}
	if letter.font.italic {
		shift += 6 + rise/4
	}
	return shift, rise
}
