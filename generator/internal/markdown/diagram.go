package markdown

import (
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// diagram is a block that Mermaid draws in the browser.
type diagram struct {
	blockNode
	code string
}

// collectDiagram leaves out the comments, since the code is published. A line of %%{…}%% is a setting.
func (s *state) collectDiagram(n *ast.FencedCodeBlock) {
	var code strings.Builder
	for _, segment := range segmentsOf(n.Lines()) {
		line := s.span(segment)
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line.Text), "%%"); ok && !strings.HasPrefix(rest, "{") {
			s.published.markHidden(rangeOf(line))
		} else {
			code.Write(segment.Value(s.source))
		}
	}
	s.doc.diagrams = append(s.doc.diagrams, s.offsetOf(n))
	replace(n, &diagram{code: code.String()})
}

func (n *diagram) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write(`<pre class="mermaid">`, html.EscapeString(n.code), "</pre>\n")
	}
	return ast.WalkContinue
}
