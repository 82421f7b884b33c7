package markdown

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// gap stands in prose for what is not words: code, a formula, a value, an address.
const gap = "\uFFFC"

// Paragraph is the prose of a paragraph, heading, cell or other block.
type Paragraph struct {
	Span
	Title bool // of a section or a callout
	Cited bool // it is in a list, a table, a footnote or a plain quote
}

// Paragraphs lists a document's prose in the order of its file.
func (d *Document) Paragraphs() []Paragraph {
	w := &proseWriter{doc: d}
	w.block(d.root, false)
	for _, note := range d.footnotes {
		w.block(note, true)
	}
	slices.SortStableFunc(w.paragraphs, func(a, b Paragraph) int { return cmp.Compare(a.Offset(0), b.Offset(0)) })
	return w.paragraphs
}

type proseWriter struct {
	doc        *Document
	paragraphs []Paragraph
	parts      []Span // of the paragraph being written
}

func (w *proseWriter) block(block ast.Node, cited bool) {
	title := false
	switch n := block.(type) {
	case *Heading, *CalloutTitle:
		title = true
	case *ast.ListItem, *ast.Blockquote, *east.TableCell:
		cited = true
	case *BlockHTML:
		w.html(n)
		w.finish(false, cited)
		return
	}
	for child := block.FirstChild(); child != nil; child = child.NextSibling() {
		if child.Type() == ast.TypeBlock {
			w.finish(title, cited)
			w.block(child, cited)
		} else {
			w.inline(child)
		}
	}
	w.finish(title, cited)
}

func (w *proseWriter) inline(node ast.Node) {
	switch n := node.(type) {
	case *ast.Text:
		w.write(string(n.Value(w.doc.text)), n.Segment.Start)
		if n.SoftLineBreak() || n.HardLineBreak() {
			w.write(" ", n.Segment.Stop)
		}
	case *ast.CodeSpan, *InlineHTML:
		w.writeGap()
	default:
		if !n.HasChildren() {
			w.writeGap()
		}
		for child := n.FirstChild(); child != nil; child = child.NextSibling() {
			w.inline(child)
		}
	}
}

// html takes a block's text as one piece, so offsets in it are only near the truth.
func (w *proseWriter) html(block *BlockHTML) {
	var text strings.Builder
	for _, child := range tree.Children(block) {
		if part, ok := child.(*EscapedText); ok && part.HTML != "" {
			text.WriteString(html.UnescapeString(part.HTML))
		} else {
			text.WriteString(gap)
		}
	}
	if strings.Trim(text.String(), gap) != "" {
		w.write(text.String(), block.Pos())
	}
}

// write appends text that stands at an index of the document's text.
func (w *proseWriter) write(text string, at int) {
	w.parts = append(w.parts, scan.At(text, w.doc.origin.Offset(at)))
}

func (w *proseWriter) writeGap() {
	if len(w.parts) > 0 {
		last := w.parts[len(w.parts)-1]
		w.parts = append(w.parts, scan.At(gap, last.Offset(len(last.Text))))
	}
}

func (w *proseWriter) finish(title, cited bool) {
	if len(w.parts) > 0 {
		w.paragraphs = append(w.paragraphs, Paragraph{scan.Join(w.parts...), title, cited})
	}
	w.parts = nil
}
