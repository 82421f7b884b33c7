package markdown

import (
	"bytes"
	"html/template"

	"github.com/yuin/goldmark/ast"
	gmhtml "github.com/yuin/goldmark/renderer/html"

	"urok/generator/internal/markdown/scan"
)

const dashesKey = "urok-dashes"

// ShowDashes has "--" and "---" in a text shown as dashes. The id of a heading keeps its hyphens.
func ShowDashes(n *ast.Text) { n.SetAttributeString(dashesKey, true) }

func shownText(n *ast.Text, source []byte) []byte {
	if _, ok := n.AttributeString(dashesKey); ok {
		return scan.Dashes(source, n.Segment.Start, n.Segment.Stop)
	}
	return n.Value(source)
}

// text writes a run of text so that no dash in it starts a line, as Russian typography demands.
// It uses no non-breaking space, which would be copied with the text and would defeat a search of the page.
func (w *Renderer) text(n *ast.Text) {
	content := shownText(n, w.source)
	if breaksBeforeDash(n.PreviousSibling(), w.source) {
		content = append([]byte{' '}, content...)
	}
	scan.GlueDashes(w.out, content, func(piece []byte) { gmhtml.DefaultWriter.Write(w.out, piece) })
	switch {
	case n.HardLineBreak():
		w.Write("<br>\n")
	case n.SoftLineBreak() && !breaksBeforeDash(n, w.source):
		w.Write("\n")
	}
}

// breaksBeforeDash reports whether a node ends a line of the source, and the next line starts with a dash.
func breaksBeforeDash(node ast.Node, source []byte) bool {
	n, ok := node.(*ast.Text)
	if !ok || !n.SoftLineBreak() || n.HardLineBreak() {
		return false
	}
	next, ok := n.NextSibling().(*ast.Text)
	return ok && scan.StartsWithDash(shownText(next, source))
}

// GlueDashes is plain text, such as a title, as HTML in which no dash starts a line.
func GlueDashes(text string) template.HTML {
	var out bytes.Buffer
	shown := scan.Dashes([]byte(text), 0, len(text))
	scan.GlueDashes(&out, shown, func(piece []byte) { template.HTMLEscape(&out, piece) })
	return template.HTML(out.String())
}
