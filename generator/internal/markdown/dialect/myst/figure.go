package myst

import (
	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/tree"
)

// figure is {figure}, {image} or {table}. A figure's caption is its first paragraph, and a table's is its argument.
type figure struct {
	tree.BlockNode
	name     string
	argument markdown.Span
	options  *options
}

func newFigureBox(r *markdown.Reading, name string, argument markdown.Span, o *options) *markdown.Box {
	b := &markdown.Box{Becomes: &figure{name: name, argument: argument, options: o}}
	if name == "table" && argument.Text != "" {
		caption := ast.NewParagraph()
		caption.Lines().Append(r.Segment(argument))
		tree.Append(b, caption)
	}
	return b
}

func (n *figure) Collect(r *markdown.Reading) {
	whole := &construct.Captioned{AnchorKind: markdown.KindFigure, ID: n.options.id()}
	if first := n.FirstChild(); tree.Is[*ast.Paragraph](first) && n.name != "image" {
		whole.SetCaption(first)
	} else {
		whole.SetCaption(nil)
	}
	if n.name == "table" {
		whole.AnchorKind = markdown.KindTable
	} else if n.argument.Text != "" {
		size := construct.NewSize(n.options.text("width"), n.options.text("height"))
		image := construct.NewImage(r.NewLink(markdown.ImageLink, n.argument.Text, n.argument.Offset(0)), size)
		tree.Append(image, ast.NewString([]byte(n.options.text("alt"))))
		n.InsertBefore(n, n.FirstChild(), tree.Append(ast.NewParagraph(), image))
	}
	var shown ast.Node = whole
	if n.name == "image" {
		shown = &markdown.Division{ID: whole.ID}
	}
	shown.SetPos(n.Pos())
	tree.Replace(n, tree.Adopt(shown, n))
	r.Collect(shown)
}
