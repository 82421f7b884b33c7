package construct

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func lineBreaks() markdown.Extension {
	return markdown.Extension{Settle: func(r *markdown.Reading, parent ast.Node) {
		first := parent.FirstChild()
		if parent.Type() == ast.TypeBlock && first != nil && first.Type() == ast.TypeInline {
			settleLineBreaks(r, parent)
		}
		gluePunctuation(r, parent)
	}}
}

// settleLineBreaks decides what each newline in a block's text becomes: a space, a break, or nothing.
func settleLineBreaks(r *markdown.Reading, block ast.Node) {
	var (
		pending      *ast.Text // ends with a newline, and waits for the next character
		last         rune
		afterDisplay bool
	)
	meet := func(first, end rune, display bool) {
		switch {
		case pending == nil:
		case r.Options.Breaks && !tree.Is[*markdown.HTMLText](block):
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
			if content := string(n.Value(r.Source)); content != "" {
				meet(scan.FirstRune(content), scan.LastRune(content), false)
			}
			if previous, ok := n.PreviousSibling().(*ast.Text); ok && n.HardLineBreak() && n.Segment.IsEmpty() {
				// the autolink parser cut the trailing spaces in two
				previous.Segment = previous.Segment.TrimRightSpace(r.Source)
			}
			if n.SoftLineBreak() {
				pending = n
			}
			return ast.WalkContinue, nil
		case *ast.Emphasis, *term, *StyledText:
			return ast.WalkContinue, nil
		case *markdown.InlineMath:
			meet(scan.FirstRune(n.Before), scan.LastRune(n.After), n.Formula.Display)
		case *ast.CodeSpan, *Image, *markdown.InlineHTML:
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
	return wide(before) && (wide(after) || strings.ContainsRune(quotes, after)) ||
		strings.ContainsRune(quotes, before) && wide(after)
}

var (
	opensBeforeFormula = regexp.MustCompile(`[(（«“「《【]+$`)
	closesAfterFormula = regexp.MustCompile(`^(?:-\p{Cyrillic}{1,3}(?:\s|$)|-)?[.,;:!?%)，。；：、！？）»”」》】…]*(?: ?[—–]+)?`)
)

// gluePunctuation gives each inline formula the punctuation that touches it.
func gluePunctuation(r *markdown.Reading, parent ast.Node) {
	const reach = 16
	for c := parent.FirstChild(); c != nil; c = c.NextSibling() {
		n, ok := c.(*markdown.InlineMath)
		if !ok || n.Formula.Display {
			continue
		}
		if t, ok := n.PreviousSibling().(*ast.Text); ok && !t.SoftLineBreak() && !t.HardLineBreak() {
			tail := r.Origin.Text[max(t.Segment.Start, t.Segment.Stop-reach):t.Segment.Stop]
			if !strings.Contains(tail, `\`) {
				n.Before = opensBeforeFormula.FindString(tail)
				t.Segment.Stop -= len(n.Before)
			}
		}
		if t, ok := n.NextSibling().(*ast.Text); ok && !strings.HasPrefix(r.Origin.Text[t.Segment.Start:], "--") {
			head := scan.Head(r.Origin.Text[t.Segment.Start:t.Segment.Stop], reach)
			n.After = strings.TrimRight(closesAfterFormula.FindString(head), " \t")
			t.Segment.Start += len(n.After)
		}
	}
}
