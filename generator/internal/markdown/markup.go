package markdown

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// InlineHTML holds an author's tag, or text that is not Markdown, as [Markup], [EscapedText], formulas and the like.
type InlineHTML struct{ tree.InlineNode }

// BlockHTML is the same for a block. Its position is that of its text.
type BlockHTML struct{ tree.BlockNode }

// HTMLText is a block of HTML whose text is Markdown.
type HTMLText struct{ tree.BlockNode }

// Markup is HTML that is ready to be written.
type Markup struct {
	tree.InlineNode
	HTML string
}

// Render leaves it out of a link's text.
func (n *Markup) Render(w *Renderer) {
	if !w.Bare() {
		w.Write(n.HTML)
	}
}

// NewMarkupBlock returns a block of ready HTML.
func NewMarkupBlock(markup string) *BlockHTML {
	return tree.Append(&BlockHTML{}, &Markup{HTML: markup})
}

// EscapedText is text as HTML spells it.
type EscapedText struct {
	tree.InlineNode
	HTML  string
	Prose bool // it is no code, so markup may be put into it
}

// Render keeps the dashes of prose from starting a line.
func (n *EscapedText) Render(w *Renderer) {
	if n.Prose {
		scan.GlueDashes(w.out, []byte(n.HTML), func(piece []byte) { w.Write(string(piece)) })
	} else {
		w.Write(n.HTML)
	}
}

// Plain writes the text without its entities.
func (n *EscapedText) Plain(w *PlainWriter) { w.WriteString(html.UnescapeString(n.HTML)) }

// ReadText reads and collects the formulas, directives and references in text that is not Markdown, and appends them
// to a node, with what escape makes of the text between. A tag is text too; meetTag, if not nil, is told of each.
func ReadText(r *Reading, into ast.Node, in Span, escape func(string) string, meetTag func(Span)) {
	done := 0
	addProse := func(end int) {
		refusesHidingMark(r, in.Slice(0, end), done)
		words := string(scan.Dashes([]byte(in.Text[done:end]), 0, end-done))
		// Unsafe HTML may have text where no element can stand, as in an SVG.
		tree.Append(into, &EscapedText{HTML: escape(words), Prose: !r.Options.UnsafeHTML})
	}
	for at := 0; at < len(in.Text); {
		node, end := readInText(r, in, at)
		switch rest := in.Text[at:]; {
		case node != nil:
			addProse(at)
			tree.Append(into, node)
			r.Collect(node)
			done = end
		case strings.HasPrefix(rest, `\$`):
			addProse(at)
			done = at + 1
		case rest[0] == '<' && meetTag != nil:
			if tag := scan.Tag.FindString(scan.Head(rest, scan.MaxAtom)); tag != "" {
				end = at + len(tag)
				meetTag(in.Slice(at, end))
			}
		}
		at = end
	}
	addProse(len(in.Text))
}

func readInText(r *Reading, in Span, at int) (node ast.Node, end int) {
	switch in.Text[at] {
	case '$', '\\':
		if l, length := ReadReference(in, at); l != nil {
			return &LinkNode{Link: l}, at + length
		}
		formula, end := ReadMath(r, in, at)
		if formula == nil {
			return nil, end
		}
		formula.Text = scan.MathEntities.Replace(formula.Text)
		return &InlineMath{Formula: formula}, end
	case '<':
		if directive := readDirective(r, in, at, true); directive != nil {
			return &inlineDirective{directive: directive}, at + len(directive.Text)
		}
		if strings.HasPrefix(in.Text[at:], syntax.Open) {
			return nil, at + len(syntax.Open)
		}
	}
	return nil, at + 1
}
