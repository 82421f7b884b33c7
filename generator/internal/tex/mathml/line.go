package mathml

import (
	"slices"
	"strings"
	"unicode"
)

// Char is a character of a formula that is set in one line. An accent is a combining character after its letter.
type Char struct {
	Rune    rune
	Variant string // MathML's mathvariant, which is "italic" for a variable
	Symbol  bool   // it is of an identifier, and not of a number, a sign or words
	Scripts string // a ^ or a _ for each script that it stands in, the outermost first
	Over    int    // it starts a script that stands over or under so many characters before it
}

// Line is a formula in one line, with parentheses wherever it could otherwise be read as another formula.
type Line []Char

// Typeset is the formula in KaTeX's markup, for a place that has fonts and can raise and lower scripts.
func Typeset(markup string) Line {
	line := join(walk{raised{}}.pieces(Parse(markup)), spaced).trimmed()
	return slices.CompactFunc(line, func(a, b Char) bool { return unicode.IsSpace(a.Rune) && unicode.IsSpace(b.Rune) })
}

func lineOf(text string) (l Line) {
	for _, r := range text {
		l = append(l, Char{Rune: r})
	}
	return l
}

// String is the characters alone.
func (l Line) String() string {
	var b strings.Builder
	for _, c := range l {
		b.WriteRune(c.Rune)
	}
	return b.String()
}

func (l Line) trimmed() Line {
	for len(l) > 0 && unicode.IsSpace(l[0].Rune) {
		l = l[1:]
	}
	for len(l) > 0 && unicode.IsSpace(l[len(l)-1].Rune) {
		l = l[:len(l)-1]
	}
	return l
}

func (l Line) between(before, after string) Line {
	return slices.Concat(lineOf(before), l, lineOf(after))
}

// raised is the medium of [Typeset].
type raised struct{}

func inScript(sign string, content []piece) Line {
	line := join(content, tight).trimmed()
	for i := range line {
		line[i].Scripts = sign + line[i].Scripts
	}
	return line
}

// stacked sets the shorter script, then steps back for the longer.
func stacked(below, above []piece) Line {
	short, long := inScript("_", below), inScript("^", above)
	if len(short) > len(long) {
		short, long = long, short
	}
	if len(short) > 0 {
		long[0].Over = len(short)
	}
	return append(short, long...)
}

func (raised) scripts(base *piece, below, above []piece) {
	base.text = append(base.text.trimmed(), stacked(below, above)...)
}

// accent puts a mark on the first character, or a line over them all.
func (r raised) accent(base []piece, accent piece, mark rune) []piece {
	var line Line
	for i, c := range join(base, spaced) {
		if line = append(line, c); mark != 0 && (i == 0 || mark == overline || mark == underline) {
			c.Rune, c.Over = mark, 0
			line = append(line, c)
		}
	}
	marked := piece{text: line}
	if len(base) == 1 {
		marked.kind = base[0].kind
	}
	if mark == 0 {
		r.scripts(&marked, nil, []piece{accent})
	}
	return []piece{marked}
}

func (raised) root(base, degree []piece) piece {
	return piece{text: slices.Concat(inScript("^", degree), enclosed(base, spaced).between("√", ""))}
}

func (raised) binomial(above, below []piece) piece { return piece{text: stacked(below, above)} }

func (raised) approximately(line []piece) []piece { return line }
