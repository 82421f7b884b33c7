package markdown

import (
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
)

// settleLineBreaks decides what each newline in a block's text becomes: a space, a break, or nothing.
func (s *state) settleLineBreaks(block ast.Node) {
	var (
		pending      *ast.Text // ends with a newline, and waits for the next character
		last         rune
		afterDisplay bool
	)
	meet := func(first, end rune, display bool) {
		switch {
		case pending == nil:
		case s.doc.options.Breaks && !is[*htmlText](block):
			pending.SetHardLineBreak(!display && !afterDisplay) // a display formula already has its own line
		case joinsWithoutSpace(last, first):
			pending.SetSoftLineBreak(false)
		}
		pending, last, afterDisplay = nil, end, display
	}
	_ = ast.Walk(block, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node == block {
			return ast.WalkContinue, nil
		}
		switch n := node.(type) {
		case *ast.Text:
			if content := string(n.Value(s.source)); content != "" {
				meet(scan.FirstRune(content), scan.LastRune(content), false)
			}
			if previous, ok := n.PreviousSibling().(*ast.Text); ok && n.HardLineBreak() && n.Segment.IsEmpty() {
				previous.Segment = previous.Segment.TrimRightSpace(s.source) // the autolink parser cut the trailing spaces in two
			}
			if n.SoftLineBreak() {
				pending = n
			}
			return ast.WalkContinue, nil
		case *ast.Emphasis, *term, *styledText:
			return ast.WalkContinue, nil
		case *inlineMath:
			meet(scan.FirstRune(n.before), scan.LastRune(n.after), n.formula.Display)
		case *ast.CodeSpan, *image:
			meet(0, 0, false)
		default:
			if n.HasChildren() {
				return ast.WalkContinue, nil
			}
			meet(0, 0, false)
		}
		return ast.WalkSkipChildren, nil
	})
}

func joinsWithoutSpace(before, after rune) bool {
	wide := func(r rune) bool { return scan.IsCJK(r) && !unicode.Is(unicode.Hangul, r) }
	// These have no width of their own in Unicode, but are full-width beside Han.
	const quotes = "“”‘’…"
	return wide(before) && (wide(after) || strings.ContainsRune(quotes, after)) || strings.ContainsRune(quotes, before) && wide(after)
}

var (
	opensBeforeFormula = regexp.MustCompile(`[(（«“「《【]+$`)
	closesAfterFormula = regexp.MustCompile(`^(?:-\p{Cyrillic}{1,3}(?:\s|$)|-)?[.,;:!?%)，。；：、！？）»”」》】…]*(?: ?[—–]+)?`)
)

// glue is the punctuation that touches an inline formula. Browsers break lines around a formula's boxes
// whatever stands there, so the two are written inside one unbreakable span.
type glue struct{ before, after string }

func (s *state) gluePunctuation(parent ast.Node) {
	const reach = 16
	for c := parent.FirstChild(); c != nil; c = c.NextSibling() {
		n, ok := c.(*inlineMath)
		if !ok || n.formula.Display {
			continue
		}
		if t, ok := n.PreviousSibling().(*ast.Text); ok && !t.SoftLineBreak() && !t.HardLineBreak() {
			tail := s.origin.Text[max(t.Segment.Start, t.Segment.Stop-reach):t.Segment.Stop]
			if !strings.Contains(tail, `\`) {
				n.before = opensBeforeFormula.FindString(tail)
				t.Segment.Stop -= len(n.before)
			}
		}
		if t, ok := n.NextSibling().(*ast.Text); ok {
			n.after = strings.TrimRight(closesAfterFormula.FindString(scan.Head(s.origin.Text[t.Segment.Start:t.Segment.Stop], reach)), " \t")
			t.Segment.Start += len(n.after)
		}
	}
}

func (r *renderer) glued(g glue, formula string) {
	if g == (glue{}) {
		r.write(formula)
		return
	}
	r.write(`<span class="glued">`, html.EscapeString(g.before), formula, html.EscapeString(g.after), `</span>`)
}
