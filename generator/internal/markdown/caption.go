package markdown

import (
	"html"
	"regexp"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"urok/generator/internal/markdown/scan"
)

// tableCaptionMarker is Pandoc's, with the word also in the languages of a course.
var tableCaptionMarker = regexp.MustCompile(`^[ \t]*(?:(?:[Tt]able|Таблица|表)[:：][ \t]*|:[ \t]+)\S`)

// captioned is a numbered table, or a numbered figure made of blocks. One of its children is its caption.
type captioned struct {
	blockNode
	kind, id string
	caption  *caption
	anchor   *Anchor
}

type caption struct {
	blockNode
	of *captioned
}

func (s *state) startsCaption(line text.Segment) bool {
	return tableCaptionMarker.Match(line.Value(s.source))
}

// captionTable makes paragraph the caption of table, if they are a caption and a table.
func (s *state) captionTable(table, paragraph ast.Node) {
	if !is[*east.Table](table) || !is[*ast.Paragraph](paragraph) || paragraph.Lines().Len() == 0 || !s.startsCaption(paragraph.Lines().At(0)) {
		return
	}
	figure := &captioned{kind: KindTable}
	figure.caption = &caption{of: figure}
	for i, line := range segmentsOf(paragraph.Lines()) {
		if i == 0 {
			figure.SetPos(line.Start)
			marker := string(tableCaptionMarker.Find(line.Value(s.source)))
			line.Start += len(marker) - len(string(scan.LastRune(marker)))
		}
		if line = line.TrimLeftSpace(s.source); i == paragraph.Lines().Len()-1 {
			line = line.TrimRightSpace(s.source)
		}
		figure.caption.Lines().Append(line)
	}
	remove(paragraph)
	replace(table, figure)
	figure.AppendChild(figure, figure.caption)
	figure.AppendChild(figure, table)
}

func (n *captioned) collect(s *state, _ *openTags) {
	if n.caption == nil {
		n.takeCaption()
	}
	if a, _ := attributesOf(n.caption); a.id != "" {
		n.id = a.id
	}
	n.anchor = s.newAnchor(n.kind, n.id, s.offsetOf(n))
	s.collectScope(n)
}

// takeCaption makes a caption of the paragraph that ends one of Quarto's figures.
func (n *captioned) takeCaption() {
	n.caption = &caption{of: n}
	if last := n.LastChild(); is[*ast.Paragraph](last) && n.ChildCount() > 1 && !is[*ast.Image](last.FirstChild()) {
		adopt(n.caption, last)
		remove(last)
	}
	if n.kind == KindTable && n.HasChildren() {
		n.InsertBefore(n, n.FirstChild(), n.caption)
	} else {
		n.AppendChild(n, n.caption)
	}
}

func (n *captioned) render(r *renderer, entering bool) ast.WalkStatus {
	class := "picture"
	if n.kind == KindTable {
		class = "captioned-table"
	}
	if entering {
		r.write(`<figure class="`, class, `"`, r.id(n.anchor), ">")
	} else {
		r.write("</figure>\n")
	}
	return ast.WalkContinue
}

func (n *caption) collect(s *state, _ *openTags) { s.collectScope(n) }

func (n *caption) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.openCaption(n.of.anchor)
	} else {
		r.write("</figcaption>\n")
	}
	return ast.WalkContinue
}

func (r *renderer) openCaption(anchor *Anchor) {
	r.write(`<figcaption><span class="label">`, html.EscapeString(r.Resolver.Label(anchor)), "</span> ")
}
