package mathml

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// walk turns MathML into the pieces of one line. It decides on spaces and parentheses, and its medium on the rest.
type walk struct{ medium }

// medium says how a line shows what TeX sets above and below it.
type medium interface {
	// scripts adds to a piece a subscript and a superscript, either of which may be empty.
	scripts(base *piece, below, above []piece)
	// accent gets the accent's combining character too, or 0 if it has none.
	accent(base []piece, accent piece, mark rune) []piece
	root(base, degree []piece) piece
	binomial(above, below []piece) piece
	// approximately gets a line that only roughly stands for its element, as rows in a line do for a matrix.
	approximately(line []piece) []piece
}

// A piece is a part of a line, with what its neighbours need to know about it.
type piece struct {
	text Line
	kind kind
}

type kind int

const (
	operand   kind = iota
	openEnded      // x_i or √x: an operand right after it would seem to be a part of it
	fraction       // a/b
	function       // log or ∑, which a space parts from its argument
	operator       // + or =
	separator      // a comma
	opener
	closer
	space
)

const closers = ")]}⟩⌋⌉"

// startsOperand is false for a closing bracket with a script, which is open-ended.
func (p piece) startsOperand() bool {
	return (p.kind <= function || p.kind == opener) && strings.IndexAny(p.text.String(), closers) != 0
}

func (p piece) endsOperand() bool { return p.kind <= fraction || p.kind == closer }

// spacing says whether operators get spaces around them. In scripts they do not.
type spacing bool

const spaced, tight spacing = true, false

func join(line []piece, spacing spacing) (text Line) {
	previous := piece{kind: opener}
	for i, p := range line {
		next := piece{kind: closer}
		if at := slices.IndexFunc(line[i+1:], func(p piece) bool { return p.kind != space }); at >= 0 {
			next = line[i+1+at]
		}
		switch {
		case p.kind == fraction && isCrowded(previous, next):
			text = append(text, p.text.between("(", ")")...)
		case p.kind == operator && spacing == spaced && previous.endsOperand() && next.kind != closer:
			text = append(text, p.text.between(" ", " ")...)
		case p.kind == function && previous.endsOperand():
			text = append(text, p.text.between(" ", "")...)
		default:
			text = append(text, p.text...)
		}
		if needsSpace(p, next, spacing) {
			text = append(text, Char{Rune: ' '})
		}
		if p.kind != space {
			previous = p
		}
	}
	return text
}

// isCrowded reports whether a/b between these two would seem to have a longer numerator or denominator.
func isCrowded(previous, next piece) bool {
	return previous.endsOperand() || previous.kind == function || previous.text.String() == "÷" ||
		next.startsOperand() || next.text.String() == "!"
}

func needsSpace(p, next piece, spacing spacing) bool {
	switch p.kind {
	case separator:
		return spacing == spaced
	case openEnded, function:
		return next.startsOperand() && next.kind != opener
	}
	return false
}

// applyFunction is the invisible operator that follows a function's name.
const applyFunction = "\u2061"

func (w walk) pieces(n *Element) []piece {
	switch n.Name {
	case "mi", "mn", "mtext", "mo":
		if len(n.Children) == 0 {
			return []piece{token(n)}
		}
		if inner := w.row(n.Children); n.Name == "mo" {
			return []piece{{join(inner, tight).trimmed(), kindOfWrapped(inner)}}
		}
	case "mspace":
		if strings.HasPrefix(n.Attributes["width"], "-") {
			return nil
		}
		return []piece{{lineOf(" "), space}}
	case "mphantom":
		return nil
	case "mtable":
		return w.approximately(w.listed(n.Children, ";"))
	case "mtr":
		return w.listed(n.Children, ",")
	case "menclose":
		if n.Attributes["notation"] != "box" {
			return w.approximately(w.row(n.Children))
		}
	case "msqrt":
		return []piece{{enclosed(w.row(n.Children), spaced).between("√", ""), openEnded}}
	case "mroot", "mfrac", "msub", "msup", "msubsup", "munder", "mover", "munderover":
		return w.layout(n)
	}
	return w.row(n.Children)
}

func (w walk) listed(nodes []*Element, between string) (line []piece) {
	for i, n := range nodes {
		if i > 0 {
			line = append(line, piece{lineOf(between), separator})
		}
		line = append(line, w.pieces(n)...)
	}
	return line
}

func (w walk) row(nodes []*Element) []piece {
	var line []piece
	for _, n := range nodes {
		if n.Text != applyFunction {
			line = append(line, w.pieces(n)...)
		} else if len(line) > 0 {
			line[len(line)-1].kind = function
		}
	}
	return line
}

// kindOfWrapped tells \mathop{\arg\max} from \overset{d}{=}, which are both an mo around other elements.
func kindOfWrapped(inner []piece) kind {
	if len(inner) == 1 {
		return inner[0].kind
	}
	if strings.ContainsFunc(join(inner, tight).String(), unicode.IsLetter) {
		return function
	}
	return operator
}

func token(n *Element) piece {
	p := piece{lineOf(n.Text), kindOfToken(n)}
	if strings.TrimSpace(n.Text) == "" {
		return piece{lineOf(cmp.Or(n.Text, " ")), space}
	}
	if strings.Trim(n.Text, "\u2063\u2009\u200a\u2005\u205f") == "" { // a negative space
		return piece{nil, space}
	}
	variant := n.Attributes["mathvariant"]
	switch {
	case variant != "":
	case n.Name == "mi" && len(p.text) == 1 && unicode.In(p.text[0].Rune, unicode.Latin, unicode.Greek):
		variant = "italic"
	case p.kind != operator:
		variant = "normal"
	}
	for i := range p.text {
		p.text[i].Variant, p.text[i].Symbol = variant, n.Name == "mi"
	}
	return p
}

func kindOfToken(n *Element) kind {
	switch separates := n.Attributes["separator"] != ""; {
	case isOneOf(n.Text, "([{⟨⌊⌈"):
		return opener
	case isOneOf(n.Text, closers+"!?"):
		return closer
	case n.Name != "mo" || n.Attributes["lspace"] == "0em" && separates || isOneOf(n.Text, "…⋯⋮⋱′"):
		return operand
	case separates:
		return separator
	case n.Attributes["fence"] != "" || n.Attributes["stretchy"] == "false":
		return operand
	case isOneOf(n.Text, "∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂⨀⨄⨆") ||
		strings.ContainsFunc(n.Text, unicode.IsLetter):
		return function
	}
	return operator
}

// layout spells an element whose children stand above, below or beside each other.
func (w walk) layout(n *Element) []piece {
	var parts [][]piece
	for _, child := range n.Children {
		if child.Text != applyFunction {
			parts = append(parts, w.pieces(child))
		} else if last := len(parts) - 1; last >= 0 && len(parts[last]) > 0 {
			parts[last][len(parts[last])-1].kind = function
		}
	}
	switch {
	case len(parts) < 2 || len(parts) > 3:
		return w.approximately(slices.Concat(parts...))
	case n.Attributes["linethickness"] == "0px":
		return []piece{w.binomial(parts[0], parts[1])}
	case n.Name == "mfrac":
		return []piece{{append(enclosed(parts[0], spaced), enclosed(parts[1], spaced).between("/", "")...), fraction}}
	case n.Name == "mroot":
		return []piece{w.root(parts[0], parts[1])}
	case n.Attributes["accent"] != "" || n.Attributes["accentunder"] != "":
		accent := n.Children[len(n.Children)-1]
		first, _ := utf8.DecodeRuneInString(accent.Text)
		if n.Name == "munder" && first == '‾' {
			return w.accent(parts[0], token(accent), underline)
		}
		return w.accent(parts[0], token(accent), combining[first])
	case n.Children[1].Attributes["stretchy"] == "true": // a brace
		return []piece{{text: enclosed(parts[0], spaced)}}
	case len(parts) == 3:
		return w.scripted(parts[0], parts[1], parts[2])
	case n.Name == "msub" || n.Name == "munder":
		return w.scripted(parts[0], parts[1], nil)
	}
	return w.scripted(parts[0], nil, parts[1])
}

// scripted gives the scripts to the last piece of a base.
func (w walk) scripted(base, below, above []piece) []piece {
	if len(base) == 0 {
		base = []piece{{}}
	}
	last := &base[len(base)-1]
	if last.kind == fraction || last.kind == openEnded {
		*last = piece{text: last.text.between("(", ")")}
	}
	w.scripts(last, below, above)
	return base
}

// enclosed spells a line, in parentheses unless it is one operand or has its own.
func enclosed(line []piece, spacing spacing) Line {
	text := join(line, spacing).trimmed()
	if len(line) == 1 && line[0].kind != fraction || isBracketed(line) {
		return text
	}
	return text.between("(", ")")
}

func isBracketed(line []piece) bool {
	depth := 0
	for i, p := range line {
		if p.kind == opener {
			depth++
		} else if p.kind == closer && p.text.String() != "!" {
			depth--
		}
		if depth == 0 {
			return i > 0 && i == len(line)-1
		}
	}
	return false
}

const overline, underline = '\u0305', '\u0332'

// combining holds the combining form of each of KaTeX's accents.
var combining = pairs("^~ˉ‾˙¨⃗→ˇ˘ˊˋ˚",
	"\u0302\u0303\u0304\u0305\u0307\u0308\u20d7\u20d7\u030c\u0306\u0301\u0300\u030a")

func isOneOf(sign, signs string) bool { return strings.Contains(signs, sign) }
