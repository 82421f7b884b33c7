package mathml

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Ellipsis stands for what a line of text cannot show, such as a matrix.
const Ellipsis = "…"

// PlainText spells a typeset formula in one line of Unicode: λ‖w‖₁, P(A ∩ B), θ^(α−1), (a + b)/2.
// It adds parentheses wherever the line could otherwise be read as another formula.
func PlainText(markup string) string {
	var b strings.Builder
	for _, c := range join(walk{flat{}}.pieces(Parse(markup)), spaced) {
		b.WriteRune(cmp.Or(plainForms[c.Variant][c.Rune], c.Rune))
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(b.String(), "∣", "|")), " ")
}

// plainForms hold the signs of a font that have a character of their own which common fonts show.
var plainForms = map[string]map[rune]rune{
	"double-struck": pairs("CHNPQRZ", "ℂℍℕℙℚℝℤ"),
	"script":        pairs("BEFHILMR", "ℬℰℱℋℐℒℳℛ"),
	"normal":        pairs("∥", "‖"),
}

// flat is the medium of [PlainText].
type flat struct{}

// A script is a subscript or a superscript.
type script struct {
	sign  string
	small map[rune]rune // the characters that have a small form
}

var (
	subscript   = script{"_", pairs("0123456789+−", "₀₁₂₃₄₅₆₇₈₉₊₋")}
	superscript = script{"^", pairs("0123456789+−⊤∘′∗†", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵀ°′*†")}
)

func pairs(from, to string) map[rune]rune {
	small, smallRunes := map[rune]rune{}, []rune(to)
	for i, r := range []rune(from) {
		small[r] = smallRunes[i]
	}
	return small
}

func (flat) scripts(base *piece, below, above []piece) {
	subscript.add(base, below)
	superscript.add(base, above)
}

func (s script) add(base *piece, content []piece) {
	line := join(content, tight).trimmed()
	text := line.String()
	if !strings.ContainsFunc(text, func(r rune) bool { return s.small[r] == 0 }) {
		base.text = base.text.between("", strings.Map(func(r rune) rune { return s.small[r] }, text))
		return
	}
	isWord := !strings.ContainsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.Nd, unicode.Mn) })
	if len(line) > 1 && (len(content) > 1 || !isWord) {
		line = line.between("(", ")")
	}
	base.text = append(base.text.between("", s.sign), line...)
	if base.kind == operand || base.kind == closer {
		base.kind = openEnded
	}
}

// accent puts an accent on one letter, which may have scripts. An accent that spans more cannot be shown.
func (f flat) accent(base []piece, _ piece, mark rune) []piece {
	if len(base) != 1 || len(base[0].text) == 0 || mark == 0 {
		return f.approximately(base)
	}
	letter, rest := base[0].text[:1], base[0].text[1:]
	if text := rest.String(); !strings.HasPrefix(text, "_") && strings.Trim(text, "₀₁₂₃₄₅₆₇₈₉") != "" {
		return f.approximately(base)
	}
	return []piece{{slices.Concat(letter, Line{{Rune: mark}}, rest), base[0].kind}}
}

func (flat) root(base, degree []piece) piece {
	return piece{text: append(join(base, spaced).between("(", ")"), enclosed(degree, tight).between("^(1/", ")")...)}
}

func (flat) binomial(_, _ []piece) piece { return piece{text: lineOf(Ellipsis)} }

func (flat) approximately([]piece) []piece { return []piece{{text: lineOf(Ellipsis)}} }
