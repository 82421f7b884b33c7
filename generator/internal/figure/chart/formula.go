package chart

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"urok/generator/internal/tex/mathml"
)

// Formula sets a formula in one line, from the markup that KaTeX made of it. So a label knows every command and macro
// that the prose does, and is still plain SVG text, which looks the same in a page, in print and in a file.
func Formula(markup string) Text {
	const size = 112 // serif letters look smaller than the sans-serif words around them
	return face{font: font{family: "Main"}, size: size}.set(mathml.Parse(markup)).trimmed()
}

func (f face) set(m *mathml.Node) (t Text) {
	parts := slices.DeleteFunc(slices.Clone(m.Children), func(n *mathml.Node) bool { return n.Text == functionApplication })
	part := func(i int, f face) Text {
		if i >= len(parts) {
			return nil
		}
		return f.set(parts[i])
	}
	base := func() Text {
		if len(parts) > 0 && isFraction(parts[0]) {
			return f.bracketed(part(0, f))
		}
		return part(0, f).trimmed()
	}
	switch m.Name {
	case "annotation", "mphantom":
		return nil
	case "mi", "mn", "mo", "mtext":
		if m.Children == nil {
			return f.token(m)
		}
	case "mspace":
		if width := m.Attributes["width"]; width == "" || width[0] == '-' {
			return nil
		}
		return f.write(" ")
	case "mover":
		if mark := combining[part(1, f).String()]; mark != 0 {
			return accented(part(0, f), mark)
		}
		fallthrough
	case "msup":
		return append(base(), part(1, f.script(1))...)
	case "msub", "munder":
		return append(base(), part(1, f.script(-1))...)
	case "msubsup", "munderover":
		return append(base(), stacked(part(1, f.script(-1)), part(2, f.script(1)))...)
	case "mfrac":
		if !isFraction(m) { // a binomial coefficient
			return stacked(part(0, f.script(1)), part(1, f.script(-1)))
		}
		if len(parts) == 2 {
			return slices.Concat(f.operand(parts[:1], true), f.write("/"), f.operand(parts[1:], false))
		}
	case "msqrt":
		return append(f.write("√"), f.operand(parts, false)...)
	case "mroot":
		return slices.Concat(part(1, f.script(1)), f.write("√"), f.operand(parts[:min(len(parts), 1)], false))
	case "mtable", "mtr":
		separator := map[string]string{"mtable": "; ", "mtr": ", "}[m.Name]
		for i := range parts {
			if i > 0 {
				t = append(t, f.write(separator)...)
			}
			t = append(t, part(i, f)...)
		}
		return t
	}
	return f.row(m.Children)
}

// token is a letter, a name, a number, a sign or some words.
func (f face) token(m *mathml.Node) Text {
	variant := m.Attributes["mathvariant"]
	first, size := utf8.DecodeRuneInString(m.Text)
	variable := m.Name == "mi" && variant == "" && size == len(m.Text) && unicode.In(first, unicode.Latin, unicode.Greek)
	f.font = font{family: "Main", italic: variable || strings.Contains(variant, "italic"), bold: strings.Contains(variant, "bold")}
	switch {
	case variant == "double-struck":
		f.font.family = "AMS"
	case strings.HasSuffix(variant, "script"):
		f.font.family = "Caligraphic"
	case strings.HasSuffix(variant, "fraktur"):
		f.font.family = "Fraktur"
	case f.font.italic && m.Name == "mi":
		f.font.family = "Math"
	}
	if m.Text == "′" { // KaTeX's prime is large and low, for a superscript, and other fonts' is already raised
		f.font.family, f.rise, f.size, f.kern = "", f.rise-f.size/2, f.size*10/7, 12
	}
	return f.write(strings.ReplaceAll(m.Text, functionApplication, ""))
}

const (
	functionApplication = "\u2061"
	relations           = "=<>≤≥≠≈∼≃≅≡∝∈∉⊂⊆⊃⊇→←↔⇒⇐⇔↦≪≫∣⊥⩽⩾"
	binaryOperators     = "+−×⋅±∓÷∪∩∘∧∨⊕⊗"
)

// row sets elements side by side, with the spaces that TeX puts around signs outside scripts.
func (f face) row(nodes []*mathml.Node) (t Text) {
	space := f.write(" ")
	if f.rise != 0 {
		space = nil
	}
	for i, n := range nodes {
		text := f.set(n)
		afterOperand := i > 0 && (nodes[i-1].Name != "mo" || strings.ContainsAny(nodes[i-1].Text, ")]}!∣∥⟩"))
		last := i == len(nodes)-1
		beforeBracket := !last && strings.IndexAny(firstToken(nodes[i+1]), "([{") == 0
		switch {
		case isFraction(n) && !last && (nodes[i+1].Name != "mo" || beforeBracket): // 1/2x would be misread
			text = f.bracketed(text)
		case isSign(n) && afterOperand && !last:
			text = slices.Concat(space, text, space)
		case n.Name == "mo" && (n.Text == "," || n.Text == ";"), endsWithFunction(n) && !beforeBracket:
			text = append(text, space...)
		}
		t = append(t, text...)
	}
	return t
}

func isFraction(n *mathml.Node) bool {
	return n.Name == "mfrac" && n.Attributes["linethickness"] != "0px"
}

func isSign(n *mathml.Node) bool {
	return n.Name == "mo" && strings.ContainsAny(n.Text, relations+binaryOperators)
}

// endsWithFunction reports whether n ends the name of a function, such as log or log₂.
func endsWithFunction(n *mathml.Node) bool {
	scripted := n.Name == "msub" || n.Name == "msup"
	return n.Text == functionApplication || scripted && slices.ContainsFunc(n.Children, func(child *mathml.Node) bool {
		return child.Text == functionApplication || len(child.Children) > 0 && endsWithFunction(child.Children[len(child.Children)-1])
	})
}

func firstToken(n *mathml.Node) string {
	if len(n.Children) > 0 {
		return firstToken(n.Children[0])
	}
	return n.Text
}

// operand is a part of a fraction or a root, in parentheses unless it is one thing or, if that will do, a product.
func (f face) operand(nodes []*mathml.Node, productWillDo bool) Text {
	for len(nodes) == 1 && nodes[0].Name == "mrow" {
		nodes = nodes[0].Children
	}
	simple := len(nodes) < 2 || productWillDo && !slices.ContainsFunc(nodes, isSign)
	if simple && !slices.ContainsFunc(nodes, isFraction) {
		return f.row(nodes)
	}
	return f.bracketed(f.row(nodes))
}

func (f face) bracketed(t Text) Text { return slices.Concat(f.write("("), t, f.write(")")) }

func (f face) write(characters string) (t Text) {
	for _, r := range characters {
		t = append(t, char{r, f})
	}
	return t
}

// script is the face of a superscript for 1, and of a subscript for -1.
func (f face) script(direction int) face {
	const least = 60
	if direction > 0 {
		f.rise += f.size * 38 / 100
	} else {
		f.rise -= f.size * 22 / 100
	}
	f.size = max(f.size*72/100, least)
	return f
}

// stacked sets two scripts one over the other: the shorter, then a step back, then the longer.
func stacked(a, b Text) Text {
	if len(a) > len(b) {
		a, b = b, a
	}
	if len(a) > 0 {
		b[0].kern -= len(a) * a[0].size / 2 // a digit is half an em wide, and most letters about that
	}
	return append(a, b...)
}
