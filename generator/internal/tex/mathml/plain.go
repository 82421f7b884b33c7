package mathml

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Ellipsis stands for what a line of text cannot show, such as a matrix.
const Ellipsis = "…"

// PlainText spells a typeset formula in one line of Unicode: λ‖w‖₁, P(A ∩ B), θ^(α−1), (a + b)/2.
// It adds parentheses wherever the line could otherwise be read as another formula.
func PlainText(markup string) string {
	return strings.Join(strings.Fields(join(pieces(Parse(markup)), spaced)), " ")
}

// A piece is a part of a line, with what its neighbours need to know about it.
type piece struct {
	text string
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
	return (p.kind <= function || p.kind == opener) && strings.IndexAny(p.text, closers) != 0
}

func (p piece) endsOperand() bool { return p.kind <= fraction || p.kind == closer }

// spacing says whether operators get spaces around them. In scripts they do not.
type spacing bool

const spaced, tight spacing = true, false

func join(line []piece, spacing spacing) string {
	var text strings.Builder
	previous := piece{kind: opener}
	for i, p := range line {
		next := piece{kind: closer}
		if at := slices.IndexFunc(line[i+1:], func(p piece) bool { return p.kind != space }); at >= 0 {
			next = line[i+1+at]
		}
		switch {
		case p.kind == fraction && isCrowded(previous, next):
			text.WriteString("(" + p.text + ")")
		case p.kind == operator && spacing == spaced && previous.endsOperand() && next.kind != closer:
			text.WriteString(" " + p.text + " ")
		case p.kind == function && previous.endsOperand():
			text.WriteString(" " + p.text)
		default:
			text.WriteString(p.text)
		}
		if needsSpace(p, next, spacing) {
			text.WriteByte(' ')
		}
		if p.kind != space {
			previous = p
		}
	}
	return text.String()
}

// isCrowded reports whether a/b between these two would seem to have a longer numerator or denominator.
func isCrowded(previous, next piece) bool {
	return previous.endsOperand() || previous.kind == function || previous.text == "÷" || next.startsOperand() || next.text == "!"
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

func pieces(n *Node) []piece {
	switch n.Name {
	case "mi", "mn", "mtext", "mo":
		if len(n.Children) == 0 {
			return []piece{token(n)}
		}
		if inner := row(n.Children); n.Name == "mo" {
			return []piece{{strings.TrimSpace(join(inner, tight)), kindOfWrapped(inner)}}
		}
	case "mspace":
		if strings.HasPrefix(n.Attributes["width"], "-") {
			return nil
		}
		return []piece{{" ", space}}
	case "mphantom":
		return nil
	case "mtable":
		return []piece{{text: Ellipsis}}
	case "menclose":
		if n.Attributes["notation"] != "box" {
			return []piece{{text: Ellipsis}}
		}
	case "msqrt":
		return []piece{{"√" + enclosed(row(n.Children), spaced), openEnded}}
	case "mroot", "mfrac", "msub", "msup", "msubsup", "munder", "mover", "munderover":
		return layout(n)
	}
	return row(n.Children)
}

func row(nodes []*Node) []piece {
	var line []piece
	for _, n := range nodes {
		if n.Text != applyFunction {
			line = append(line, pieces(n)...)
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
	if slices.ContainsFunc(inner, func(p piece) bool { return strings.ContainsFunc(p.text, unicode.IsLetter) }) {
		return function
	}
	return operator
}

var (
	bars = strings.NewReplacer("∥", "‖", "∣", "|")
	// letterlike holds the letters of a font that have a character of their own which common fonts show.
	letterlike = map[string]*strings.Replacer{
		"double-struck": strings.NewReplacer("C", "ℂ", "H", "ℍ", "N", "ℕ", "P", "ℙ", "Q", "ℚ", "R", "ℝ", "Z", "ℤ"),
		"script":        strings.NewReplacer("B", "ℬ", "E", "ℰ", "F", "ℱ", "H", "ℋ", "I", "ℐ", "L", "ℒ", "M", "ℳ", "R", "ℛ"),
	}
)

func token(n *Node) piece {
	text := n.Text
	if font := letterlike[n.Attributes["mathvariant"]]; font != nil {
		text = font.Replace(text)
	}
	switch {
	case strings.TrimSpace(text) == "":
		return piece{" ", space}
	case strings.Trim(text, "\u2063\u2009\u200a\u2005\u205f") == "": // a negative space
		return piece{"", space}
	case isOneOf(text, "([{⟨⌊⌈"):
		return piece{text, opener}
	case isOneOf(text, closers+"!?"):
		return piece{text, closer}
	case n.Name != "mo" || n.Attributes["lspace"] == "0em" && n.Attributes["separator"] != "" || isOneOf(text, "…⋯⋮⋱′"):
		return piece{text: bars.Replace(text)}
	case n.Attributes["separator"] != "":
		return piece{text, separator}
	case n.Attributes["fence"] != "" || n.Attributes["stretchy"] == "false":
		return piece{text: bars.Replace(text)}
	case isOneOf(text, "∑∏∐∫∬∭∮⋃⋂⋁⋀⨁⨂⨀⨄⨆") || strings.ContainsFunc(text, unicode.IsLetter):
		return piece{text, function}
	}
	return piece{strings.ReplaceAll(text, "∣", "|"), operator}
}

// layout spells an element whose children stand above, below or beside each other.
func layout(n *Node) []piece {
	var parts [][]piece
	for _, child := range n.Children {
		if child.Text != applyFunction {
			parts = append(parts, pieces(child))
		} else if last := len(parts) - 1; last >= 0 && len(parts[last]) > 0 {
			parts[last][len(parts[last])-1].kind = function
		}
	}
	switch {
	case len(parts) < 2 || len(parts) > 3 || n.Attributes["linethickness"] == "0px":
		return []piece{{text: Ellipsis}}
	case n.Name == "mfrac":
		return []piece{{enclosed(parts[0], spaced) + "/" + enclosed(parts[1], spaced), fraction}}
	case n.Name == "mroot":
		return []piece{{text: "(" + join(parts[0], spaced) + ")^(1/" + enclosed(parts[1], tight) + ")"}}
	case n.Attributes["accent"] != "" || n.Attributes["accentunder"] != "":
		return accented(parts[0], n.Children[len(n.Children)-1].Text, n.Name == "munder")
	case n.Children[1].Attributes["stretchy"] == "true": // a brace
		return []piece{{text: enclosed(parts[0], spaced)}}
	case len(parts) == 3:
		return subscript.on(parts[0], parts[1]).then(superscript, parts[2])
	case n.Name == "msub" || n.Name == "munder":
		return subscript.on(parts[0], parts[1])
	}
	return superscript.on(parts[0], parts[1])
}

// enclosed spells a line, in parentheses unless it is one operand or has its own.
func enclosed(line []piece, spacing spacing) string {
	text := strings.TrimSpace(join(line, spacing))
	if len(line) == 1 && line[0].kind != fraction || isBracketed(line) {
		return text
	}
	return "(" + text + ")"
}

func isBracketed(line []piece) bool {
	depth := 0
	for i, p := range line {
		if p.kind == opener {
			depth++
		} else if p.kind == closer && p.text != "!" {
			depth--
		}
		if depth == 0 {
			return i > 0 && i == len(line)-1
		}
	}
	return false
}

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

// scripted is a line whose last piece has a script.
type scripted []piece

func (s script) on(base, content []piece) scripted {
	if len(base) == 0 {
		base = []piece{{}}
	}
	last := &base[len(base)-1]
	if last.kind == fraction || last.kind == openEnded {
		*last = piece{text: "(" + last.text + ")"}
	}
	return scripted(base).then(s, content)
}

func (line scripted) then(s script, content []piece) scripted {
	last, text := &line[len(line)-1], strings.TrimSpace(join(content, tight))
	if !strings.ContainsFunc(text, func(r rune) bool { return s.small[r] == 0 }) {
		last.text += strings.Map(func(r rune) rune { return s.small[r] }, text)
		return line
	}
	isWord := !strings.ContainsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.Nd, unicode.Mn) })
	if utf8.RuneCountInString(text) > 1 && (len(content) > 1 || !isWord) {
		text = "(" + text + ")"
	}
	last.text += s.sign + text
	if last.kind == operand || last.kind == closer {
		last.kind = openEnded
	}
	return line
}

// combining holds the combining form of each of KaTeX's accents.
var combining = pairs("^~ˉ‾˙¨⃗→ˇ˘ˊˋ˚", "\u0302\u0303\u0304\u0305\u0307\u0308\u20d7\u20d7\u030c\u0306\u0301\u0300\u030a")

// accented puts an accent on one letter, which may have scripts. An accent that spans more cannot be shown.
func accented(base []piece, accent string, under bool) []piece {
	first, _ := utf8.DecodeRuneInString(accent)
	mark := combining[first]
	if under && first == '‾' {
		mark = '\u0332'
	}
	if len(base) != 1 || mark == 0 {
		return []piece{{text: Ellipsis}}
	}
	_, size := utf8.DecodeRuneInString(base[0].text)
	letter, rest := base[0].text[:size], base[0].text[size:]
	if rest != "" && !strings.HasPrefix(rest, "_") && strings.Trim(rest, "₀₁₂₃₄₅₆₇₈₉") != "" {
		return []piece{{text: Ellipsis}}
	}
	return []piece{{letter + string(mark) + rest, base[0].kind}}
}

func isOneOf(sign, signs string) bool { return strings.Contains(signs, sign) }
