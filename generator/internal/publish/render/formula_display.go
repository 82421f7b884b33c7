package render

import (
	"fmt"
	"strings"
)

const (
	visualHalf = `<span class="katex-html" aria-hidden="true">`
	closeSpan  = "</span>"
)

// breakKind is that of a place where a display formula may be broken. A lesser one is the better place.
type breakKind int

const (
	atQuad     breakKind = iota // between two statements
	atRelation                  // after =
	atOperator                  // after +
	inBrackets                  // after either, between brackets
)

// box is a part of a formula that does not break, and the kind of break after it.
type box struct {
	markup string
	after  breakKind
}

// displayFormula lets a formula wrap where the line is too short for it. It nests KaTeX's boxes into statements, their
// sides and their terms. A browser breaks inside such a group only if the group is wider than a whole line.
func displayFormula(typeset string) string {
	head, rest, ok := strings.Cut(typeset, visualHalf)
	if !ok {
		return typeset
	}
	parts, tail := childSpans(rest)
	var (
		out  strings.Builder
		line []box
		tag  string
	)
	out.Grow(len(typeset) + len(typeset)/8)
	out.WriteString(head + visualHalf)
	if last := len(parts) - 1; last >= 0 && hasClass(parts[last], "katex-tag") {
		tag, parts = parts[last], parts[:last]
	}
	rows, rowTags := derivationRows(parts, tag)
	if rowTags {
		return out.String() + rows + tail
	}
	if tag != "" {
		out.WriteString(`<span class="formula-margin"></span>`) // balances the number
	}
	out.WriteString(`<span class="formula-body">`)
	if rows != "" {
		if inner := children(tag); len(inner) > 0 { // its strut is as tall as all the rows
			tag = strings.Replace(tag, inner[0], "", 1)
		}
		return out.String() + rows + closeSpan + tag + tail
	}
	brackets := 0
	for _, part := range parts {
		if strings.HasPrefix(part, formulaBox) {
			line = appendBoxes(line, part, &brackets)
		} else { // the author's own line break
			writeGroups(&out, line, atQuad)
			out.WriteString(part)
			line = nil
		}
	}
	writeGroups(&out, line, atQuad)
	out.WriteString(closeSpan + tag + tail)
	return out.String()
}

// appendBoxes adds one of KaTeX's boxes to a line, cut after each \quad, where KaTeX itself does not cut.
// brackets counts those that are open.
func appendBoxes(line []box, markup string, brackets *int) []box {
	atoms, _ := childSpans(markup[len(formulaBox):])
	if len(atoms) == 0 {
		return append(line, box{markup, inBrackets})
	}
	strut, atoms := atoms[0], atoms[1:]
	start, after := 0, atOperator
	for i, atom := range atoms {
		switch {
		case hasClass(atom, "mopen"):
			*brackets++
		case hasClass(atom, "mclose"):
			*brackets = max(*brackets-1, 0)
		case hasClass(atom, "mrel"):
			after = atRelation
		case hasClass(atom, "mbin"):
			after = atOperator
		case *brackets == 0 && i > start && i < len(atoms)-1 && spaceWidth(atom) >= 1:
			// The gap becomes a real space, which vanishes at the end of a line. One is a quarter of an em wide.
			gap := fmt.Sprintf(`<span style="word-spacing:%.4gem"> </span>`, spaceWidth(atom)-0.25)
			line = append(line, box{formulaBox + strut + strings.Join(atoms[start:i], "") + closeSpan, atQuad}, box{gap, atQuad})
			start = i + 1
		}
	}
	if *brackets > 0 {
		after = inBrackets
	}
	if start > 0 {
		markup = formulaBox + strut + strings.Join(atoms[start:], "") + closeSpan
	}
	return append(line, box{markup, after})
}

// writeGroups writes boxes, grouped between the breaks of one kind, and each group in turn by the next kind.
func writeGroups(out *strings.Builder, boxes []box, kind breakKind) {
	start := 0
	for i, b := range boxes {
		if b.after > kind && i < len(boxes)-1 {
			continue
		}
		switch group := boxes[start : i+1]; len(group) {
		case 1:
			out.WriteString(b.markup)
		case len(boxes):
			writeGroups(out, group, kind+1)
		default:
			out.WriteString(`<span class="formula-group">`)
			writeGroups(out, group, kind+1)
			out.WriteString(closeSpan)
		}
		start = i + 1
	}
}

// childSpans cuts the content of an element of KaTeX's into its children. rest starts at the element's end tag.
func childSpans(content string) (children []string, rest string) {
	start, depth := 0, 0
	for at := 0; ; at++ {
		next := strings.IndexByte(content[at:], '<')
		if next < 0 {
			return children, content[start:]
		}
		switch at += next; {
		case strings.HasPrefix(content[at:], "<span"):
			depth++
		case !strings.HasPrefix(content[at:], closeSpan):
		case depth == 0:
			return children, content[start:]
		default:
			if depth--; depth == 0 {
				children = append(children, content[start:at+len(closeSpan)])
				start = at + len(closeSpan)
			}
		}
	}
}

// hasClass looks at the first class of a span, which is where KaTeX names its kind.
func hasClass(span, class string) bool {
	_, classes, _ := strings.Cut(span[:strings.IndexByte(span, '>')], `class="`)
	rest, ok := strings.CutPrefix(classes, class)
	return ok && (strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, `"`))
}

// spaceWidth is in ems, and 0 for a span that is no space.
func spaceWidth(span string) float64 {
	if !hasClass(span, "mspace") {
		return 0
	}
	return styleEms(span, "margin-right:") // a space that is a character has no margin
}
