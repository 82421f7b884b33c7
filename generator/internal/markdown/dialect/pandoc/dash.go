package pandoc

import (
	"bytes"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

// findDashes marks the text in which "--" and "---" are dashes: all that is not code.
func findDashes(r *markdown.Reading, parent ast.Node) {
	depth := 0
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		switch n := child.(type) {
		case *ast.RawHTML:
			name, closing := scan.TagName(r.Span(n.Segments.At(0)).Text)
			if scan.LiteralTags[name] && closing {
				depth = max(depth-1, 0)
			} else if scan.LiteralTags[name] {
				depth++
			}
		case *ast.Text:
			joinHyphens(n, r.Source)
			if depth == 0 && !n.IsRaw() && bytes.Contains(n.Value(r.Source), []byte("--")) {
				markdown.ShowDashes(n)
			}
		}
	}
}

// joinHyphens mends a run of them that goldmark has cut between a text and the next.
func joinHyphens(n *ast.Text, source []byte) {
	next, ok := n.NextSibling().(*ast.Text)
	if !ok || n.Segment.Stop != next.Segment.Start || !bytes.HasSuffix(n.Value(source), []byte("-")) {
		return
	}
	for !next.Segment.IsEmpty() && source[next.Segment.Start] == '-' {
		n.Segment.Stop++
		next.Segment.Start++
	}
}
