package chart

import (
	"strings"

	"urok/generator/internal/tex/mathml"
)

// formulaFace is that of a formula's upright letters. Serif letters look smaller than the sans-serif words around them.
var formulaFace = face{font: font{family: "Main"}, size: 112}

// Formula sets a formula in one line, from the markup that KaTeX made of it. So a label knows every command and macro
// that the prose does, and is still plain SVG text, which looks the same in a page, in print and in a file.
func Formula(markup string) (t RichText) {
	for _, c := range mathml.Typeset(markup) {
		f := formulaFace
		for _, sign := range c.Scripts {
			f = f.script(sign == '^')
		}
		f.font, f.kern = fontOf(c), -c.Over*f.size/2 // a digit is half an em wide, and most letters about that

		// KaTeX's prime is large and low, for a superscript, and other fonts' is already raised
		if c.Rune == '′' {
			f.font.family, f.rise, f.size, f.kern = "", f.rise-f.size/2, f.size*10/7, 12
		}
		t = append(t, char{c.Rune, f})
	}
	return t
}

func fontOf(c mathml.Char) font {
	f := font{family: "Main", italic: strings.Contains(c.Variant, "italic"), bold: strings.Contains(c.Variant, "bold")}
	switch {
	case c.Variant == "double-struck":
		f.family = "AMS"
	case strings.HasSuffix(c.Variant, "script"):
		f.family = "Caligraphic"
	case strings.HasSuffix(c.Variant, "fraktur"):
		f.family = "Fraktur"
	case f.italic && c.Symbol:
		f.family = "Math"
	}
	return f
}

func (f face) write(characters string) (t RichText) {
	for _, r := range characters {
		t = append(t, char{r, f})
	}
	return t
}

// script is the face of a superscript, or of a subscript.
func (f face) script(raised bool) face {
	const least = 60
	if raised {
		f.rise += f.size * 38 / 100
	} else {
		f.rise -= f.size * 22 / 100
	}
	f.size = max(f.size*72/100, least)
	return f
}
