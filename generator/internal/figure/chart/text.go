package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"gonum.org/v1/plot/vg"

	"urok/generator/internal/base/diag"
)

const (
	fontSize   vg.Length = 12.5
	lineHeight vg.Length = 17
	ascent     vg.Length = 13
)

// RichText is a label: words, and formulas set in one line.
type RichText []char

type char struct {
	rune
	face
}

// face is how a character is set. Its lengths are in hundredths of the label's em, and it is zero for words.
type face struct {
	font             font
	size, rise, kern int
}

// Plain is a text of words alone, with one space for each run of spaces.
func Plain(words string) (t RichText) {
	for _, r := range words {
		if unicode.IsSpace(r) && r != '\u00a0' && r != '\u202f' {
			r = ' '
		}
		if r != ' ' || len(t) == 0 || t[len(t)-1].rune != ' ' {
			t = append(t, char{rune: r})
		}
	}
	return t
}

// String is the text without its faces.
func (t RichText) String() string {
	var b strings.Builder
	for _, c := range t {
		b.WriteRune(c.font.letter(c.rune))
	}
	return b.String()
}

// spelled is the text for a place that has no scripts, with those written as TeX has them: θ_A, x^(a−1).
func (t RichText) spelled() string {
	var b strings.Builder
	for len(t) > 0 {
		side, n := cmp.Compare(t[0].rise, 0), 1
		for n < len(t) && cmp.Compare(t[n].rise, 0) == side {
			n++
		}
		part := t[:n].String()
		if side != 0 && n > 1 &&
			strings.ContainsFunc(part, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N) }) {
			part = "(" + part + ")"
		}
		if part != "′" {
			b.WriteString([]string{"_", "", "^"}[side+1])
		}
		b.WriteString(part)
		t = t[n:]
	}
	return b.String()
}

// runs cuts the text where its face changes.
func (t RichText) runs() (runs []RichText) {
	for len(t) > 0 {
		same := t[0].face
		same.kern = 0
		n := 1
		for n < len(t) && t[n].face == same {
			n++
		}
		runs, t = append(runs, t[:n]), t[n:]
	}
	return runs
}

// content is the characters of a run, escaped. A page has KaTeX's fonts, in which a plain R may look like ℝ.
func (t RichText) content(standalone bool) string {
	if standalone {
		return escape(t.String())
	}
	runes := make([]rune, len(t))
	for i, c := range t {
		runes[i] = c.rune
	}
	return escape(string(runes))
}

// svg is the content of a text element. It shifts scripts by dy, since Firefox has no baseline-shift.
func (t RichText) svg(standalone bool) string {
	var b strings.Builder
	if !standalone {
		t = t.inKaTeXFonts()
	}
	rise := 0
	for _, run := range t.runs() {
		f := run[0].face
		attributes := f.font.attributes(standalone)
		if f.size != 0 {
			attributes += fmt.Sprintf(` font-size="%d%%"`, f.size)
		}
		if f.kern != 0 {
			attributes += ` dx="` + f.ems(f.kern) + `"`
		}
		if f.rise != rise {
			attributes += ` dy="` + f.ems(rise-f.rise) + `"`
		}
		rise = f.rise
		if attributes == "" {
			b.WriteString(run.content(standalone))
		} else {
			b.WriteString("<tspan" + attributes + ">" + run.content(standalone) + "</tspan>")
		}
	}
	return b.String()
}

// HTML is the text for a page's legend.
func (t RichText) HTML() string {
	var b strings.Builder
	for _, run := range t.inKaTeXFonts().runs() {
		if f := run[0].face; f == (face{}) {
			b.WriteString(run.content(false))
		} else {
			fmt.Fprintf(&b, `<span style="%sfont-size:%d%%;line-height:1;vertical-align:%s;margin-left:%s">%s</span>`,
				f.font.css(), f.percent(), f.ems(f.rise), f.ems(f.kern), run.content(false))
		}
	}
	return b.String()
}

func (f face) percent() int { return cmp.Or(f.size, 100) }

// ems writes a length in the face's own em.
func (f face) ems(length int) string {
	return fmt.Sprintf("%gem", float64(length*100/f.percent())/100)
}

// width is an estimate, on the wide side of the usual fonts.
func (t RichText) width() vg.Length {
	ems := 0
	for _, c := range t {
		ems += c.width()
	}
	return vg.Length(ems) * fontSize / 100
}

func (c char) width() int { return c.kern + runeWidth(c.rune)*c.percent()/100 }

func textWidth(words string) vg.Length { return Plain(words).width() }

func widest(lines []RichText) (width vg.Length) {
	for _, line := range lines {
		width = max(width, line.width())
	}
	return width
}

// runeWidth is in hundredths of an em.
func runeWidth(r rune) int {
	switch {
	case strings.ContainsRune(" \u00a0.,:;!|'()[]ijlft", r):
		return 36
	case strings.ContainsRune("MWmw%@…—ЖМФШЩЫЮжфшщю", r):
		return 98
	case unicode.IsUpper(r), unicode.IsSymbol(r):
		return 78
	case diag.Width(string(r)) == 2:
		return 100
	}
	return 64 * diag.Width(string(r))
}

// wrap breaks the text into lines of a width: between words where it can, or else at a space in a formula.
func (t RichText) wrap(width vg.Length) (lines []RichText) {
	const most = 12 // only a mistake is longer
	for t = t.trimmed(); len(t) > 0; t = t.trimmed() {
		if len(lines) == most-1 {
			return append(lines, t.shorten(width))
		}
		n := max(t.fitting(width), 1)
		if n < len(t) {
			n = t.breakBefore(n)
		}
		lines, t = append(lines, t[:n].trimmed()), t[n:]
	}
	return lines
}

// breakBefore is the best place to end a line that has room for n characters.
func (t RichText) breakBefore(n int) int {
	for _, suits := range []func(int) bool{t.breaksAt, func(i int) bool { return t[i].rune == ' ' }} {
		for i := n; i > 0; i-- {
			if suits(i) {
				return i
			}
		}
	}
	return n
}

// breaksAt reports whether a line may end before t[i]: at a space between words, or beside a Han character,
// but not before a closing mark.
func (t RichText) breaksAt(i int) bool {
	isHan := diag.Width(string(t[i].rune)) == 2 || diag.Width(string(t[i-1].rune)) == 2
	return t[i] == char{rune: ' '} || isHan && !unicode.In(t[i].rune, unicode.Po, unicode.Pe, unicode.Pf)
}

func (t RichText) trimmed() RichText {
	for len(t) > 0 && t[0].rune == ' ' {
		t = t[1:]
	}
	for len(t) > 0 && t[len(t)-1].rune == ' ' {
		t = t[:len(t)-1]
	}
	return t
}

func (t RichText) shorten(width vg.Length) RichText {
	if t.fitting(width) == len(t) {
		return t
	}
	return slices.Concat(t[:t.fitting(width-textWidth("…"))], Plain("…"))
}

// fitting is the length of the longest start of the text that fits a width.
func (t RichText) fitting(width vg.Length) int {
	room := int(width*100/fontSize + nudge)
	for i, c := range t {
		if room -= c.width(); room < 0 {
			return i
		}
	}
	return len(t)
}

// longestWord is the width of the longest piece that has no good place for a break.
func (t RichText) longestWord() (width vg.Length) {
	start := 0
	for i := 1; i <= len(t); i++ {
		if i == len(t) || t.breaksAt(i) {
			width, start = max(width, t[start:i].trimmed().width()), i
		}
	}
	return width
}
