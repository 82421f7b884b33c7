package chart

import "fmt"

// font is one of those in which TeX sets formulas, or zero for the page's own.
type font struct {
	family       string // KaTeX's name for it
	italic, bold bool
}

// A page has KaTeX's fonts. A standalone file has only the reader's, which lack the special alphabets.
const serifFonts = "'Times New Roman', 'Liberation Serif', serif"

// alphabets are the capitals of KaTeX's special fonts, as Unicode has them.
var alphabets = map[string][]rune{
	"AMS":         []rune("𝔸𝔹ℂ𝔻𝔼𝔽𝔾ℍ𝕀𝕁𝕂𝕃𝕄ℕ𝕆ℙℚℝ𝕊𝕋𝕌𝕍𝕎𝕏𝕐ℤ"),
	"Caligraphic": []rune("𝒜ℬ𝒞𝒟ℰℱ𝒢ℋℐ𝒥𝒦ℒℳ𝒩𝒪𝒫𝒬ℛ𝒮𝒯𝒰𝒱𝒲𝒳𝒴𝒵"),
	"Fraktur":     []rune("𝔄𝔅ℭ𝔇𝔈𝔉𝔊ℌℑ𝔍𝔎𝔏𝔐𝔑𝔒𝔓𝔔ℜ𝔖𝔗𝔘𝔙𝔚𝔛𝔜ℨ"),
}

// letter is the character that looks in any font as r does in this one.
func (f font) letter(r rune) rune {
	if alphabet := alphabets[f.family]; alphabet != nil && 'A' <= r && r <= 'Z' {
		return alphabet[r-'A']
	}
	return r
}

func (f font) attributes(standalone bool) string { return f.properties(` %s="%s"`, standalone) }

func (f font) css() string { return f.properties("%s:%s;", false) }

func (f font) properties(form string, standalone bool) (all string) {
	add := func(name, value string) { all += fmt.Sprintf(form, name, value) }
	switch {
	case f.family != "" && standalone:
		add("font-family", serifFonts)
	case f.family != "":
		add("font-family", "KaTeX_"+f.family+", KaTeX_Main, serif")
	}
	if f.italic {
		add("font-style", "italic")
	}
	if f.bold {
		add("font-weight", "bold")
	}
	return all
}
