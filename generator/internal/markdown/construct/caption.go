package construct

import (
	"html"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// tableCaptionMarker is Pandoc's, with the word also in the languages of a course.
var tableCaptionMarker = regexp.MustCompile(`^[ \t]*(?:(?:[Tt]able|Таблица|表)[:：][ \t]*|:[ \t]+)\S`)

// Captioned is a numbered table, or a numbered figure made of blocks. One of its children is its caption.
type Captioned struct {
	tree.BlockNode
	AnchorKind, ID string
	Layout         *markdown.Division // of its blocks; may be nil
	caption        *caption
	anchor         *markdown.Anchor
}

type caption struct {
	tree.BlockNode
	of *Captioned
}

func startsCaption(r *markdown.Reading, line text.Segment) bool {
	return tableCaptionMarker.Match(line.Value(r.Source))
}

// captionTable makes paragraph the caption of grid, if they are a caption and a table.
func captionTable(r *markdown.Reading, grid, paragraph ast.Node) {
	if !tree.Is[*table](grid) || !tree.Is[*ast.Paragraph](paragraph) || paragraph.Lines().Len() == 0 ||
		!startsCaption(r, paragraph.Lines().At(0)) {
		return
	}
	figure := &Captioned{AnchorKind: markdown.KindTable}
	figure.caption = &caption{of: figure}
	for i, line := range tree.SegmentsOf(paragraph.Lines()) {
		if i == 0 {
			figure.SetPos(line.Start)
			marker := string(tableCaptionMarker.Find(line.Value(r.Source)))
			line.Start += len(marker) - len(string(scan.LastRune(marker)))
		}
		line = line.TrimLeftSpace(r.Source)
		if i == paragraph.Lines().Len()-1 {
			line = line.TrimRightSpace(r.Source)
		}
		figure.caption.Lines().Append(line)
	}
	tree.Remove(paragraph)
	tree.Replace(grid, figure)
	figure.AppendChild(figure, figure.caption)
	figure.AppendChild(figure, grid)
}

// Collect numbers the figure, and letters the figures in it. If it has no caption, it takes its last paragraph.
func (n *Captioned) Collect(r *markdown.Reading) {
	if n.caption == nil {
		n.takeCaption()
	}
	n.placeCaption()
	if a, _ := markdown.AttributesOf(n.caption); a.ID != "" {
		n.ID = a.ID
	}
	n.anchor = r.NewAnchor(n.AnchorKind, n.ID, r.OffsetOf(n))
	inner := len(r.Doc.Anchors)
	r.CollectScope(n)
	parts := 0
	for _, anchor := range r.Doc.Anchors[inner:] {
		if anchor.Kind == n.AnchorKind && anchor.PartOf == nil {
			anchor.PartOf, anchor.Part = n.anchor, parts
			parts++
		}
	}
}

// takeCaption makes a caption of the paragraph that ends one of Quarto's figures.
func (n *Captioned) takeCaption() {
	last := n.LastChild()
	if !tree.Is[*ast.Paragraph](last) || n.ChildCount() == 1 || tree.Is[*ast.Image](last.FirstChild()) {
		last = nil
	}
	n.SetCaption(last)
}

// SetCaption takes a paragraph out of the tree for the caption. With nil the caption is only the number.
func (n *Captioned) SetCaption(paragraph ast.Node) {
	n.caption = &caption{of: n}
	if paragraph != nil {
		tree.Adopt(n.caption, paragraph)
		tree.Remove(paragraph)
	}
}

// placeCaption puts it above a table, and below a figure.
func (n *Captioned) placeCaption() {
	if n.Layout != nil && n.HasChildren() {
		tree.Wrap(n.Layout, n.FirstChild(), n.LastChild())
	}
	switch {
	case n.caption.Parent() != nil:
	case n.AnchorKind == markdown.KindTable:
		n.InsertBefore(n, n.FirstChild(), n.caption)
	default:
		tree.Append(n, n.caption)
	}
}

// Render writes a figure.
func (n *Captioned) Render(w *markdown.Renderer) {
	class := "picture"
	if n.AnchorKind == markdown.KindTable {
		class = "captioned-table"
	}
	w.Write(`<figure class="`, class, `"`, w.ID(n.anchor), ">")
	w.Children(n)
	w.Write("</figure>\n")
}

func (n *caption) Collect(r *markdown.Reading) { r.CollectScope(n) }

func (n *caption) Render(w *markdown.Renderer) {
	writeCaption(w, n.of.anchor, n)
	w.Write("\n")
}

func writeCaption(w *markdown.Renderer, anchor *markdown.Anchor, words ast.Node) {
	w.Write(`<figcaption><span class="label">`, html.EscapeString(w.Resolver.Label(anchor)), "</span> ")
	w.Children(words)
	w.Write("</figcaption>")
}

func (n *caption) Plain(w *markdown.PlainWriter) {
	markdown.WriteLabel(w, markdown.Labeller.AnchorLabel, n.of.anchor)
}
