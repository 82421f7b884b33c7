package construct

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/tree"
)

func diagrams() markdown.Extension {
	return markdown.Extension{
		Collect: []markdown.Handler{markdown.On(collectDiagram)},
	}
}

// diagram is a block that Mermaid draws in the browser.
type diagram struct {
	tree.BlockNode
	code string
}

// collectDiagram leaves out the comments, since the code is published. A line of %%{…}%% is a setting.
func collectDiagram(r *markdown.Reading, n *ast.FencedCodeBlock) bool {
	if !strings.EqualFold(markdown.LanguageOf(markdown.FenceInfo(r, n).Text), "mermaid") {
		return false
	}
	var code strings.Builder
	for _, segment := range tree.SegmentsOf(n.Lines()) {
		line := r.Span(segment)
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line.Text), "%%"); ok && !strings.HasPrefix(rest, "{") {
			markdown.Hide(r, line)
		} else {
			code.Write(segment.Value(r.Source))
		}
	}
	markdown.ListDiagram(r, r.OffsetOf(n))
	tree.Replace(n, &diagram{code: code.String()})
	return true
}

func (n *diagram) Render(w *markdown.Renderer) {
	w.Write(`<pre class="mermaid">`, html.EscapeString(n.code), "</pre>\n")
}
