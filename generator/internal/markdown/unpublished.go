package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown/scan"
)

// Unpublished covers all of the source that is hidden or withheld, and may cover some of the text around that.
// The ranges are in no order, and may overlap.
func (d *Document) Unpublished() []diag.Range { return d.unpublished }

func (d *Document) markHidden(r diag.Range) {
	d.Hides, d.unpublished = true, append(d.unpublished, r)
}

func rangeOf(in Span) diag.Range {
	return diag.Range{Start: in.Offset(0), End: in.Offset(max(len(in.Text)-1, 0)) + 1}
}

// blockRange covers a block, before it is collected. goldmark does not record where a block ends,
// so that is taken to be where the next one starts.
func blockRange(r *Reading, n ast.Node) diag.Range {
	start, end := max(firstLineOf(r, n), 0), -1
	for ; n != nil && end <= start; n = n.Parent() {
		for next := n.NextSibling(); next != nil && end <= start; next = next.NextSibling() {
			end = firstLineOf(r, next)
		}
	}
	if end <= start {
		end = len(r.Source)
	}
	return rangeOf(r.Origin.Slice(start, end))
}

// firstLineOf is where the first line of a block starts, or -1 if that is not known.
func firstLineOf(r *Reading, block ast.Node) int {
	first := -1
	meet := func(at int) {
		if at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	_ = ast.Walk(block, func(n ast.Node, _ bool) (ast.WalkStatus, error) {
		if n.Type() != ast.TypeBlock {
			return ast.WalkSkipChildren, nil
		}
		meet(n.Pos())
		if n.Lines().Len() > 0 {
			meet(n.Lines().At(0).Start)
		}
		return ast.WalkContinue, nil
	})
	if first <= 0 {
		return first
	}
	return strings.LastIndexByte(r.Origin.Text[:min(first, len(r.Source))], '\n') + 1
}

// ListDiagram tells the document that a page which shows an offset needs Mermaid.
func ListDiagram(r *Reading, offset int) { r.Doc.diagrams = append(r.Doc.diagrams, offset) }

// Hide tells the document that a construct keeps a part of its source from readers.
func Hide(r *Reading, part Span) { r.published.markHidden(rangeOf(part)) }

// hiddenLines are those that hideToBlankLine marked last.
type hiddenLines struct{ start, end int }

// hideToBlankLine covers words that start at an index of the text. Where they end is not recorded, but is before that.
func hideToBlankLine(r *Reading, at int) {
	last := StateOf[hiddenLines](r)
	if last.start <= at && at < last.end {
		return
	}
	last.start, last.end = strings.LastIndexByte(r.Origin.Text[:at], '\n')+1, len(r.Source)
	if m := scan.BlankLine.FindStringIndex(r.Origin.Text[at:]); m != nil {
		last.end = at + m[0] + 1
	}
	Hide(r, r.Origin.Slice(last.start, last.end))
}
