package quarto

import (
	"regexp"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/dialect/jupyter"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

var (
	chunkHeader = regexp.MustCompile(`^\{ *([A-Za-z]\w*)[\s,}]`)
	// knitrDefaults captures the arguments of a call that sets the options of later chunks.
	knitrDefaults = regexp.MustCompile(`(?m)^[^#\n]*opts_chunk\$set\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)`)
	commentInR    = regexp.MustCompile(`(?m)(?:^|\s)#.*`)
	// These show their drawing, whatever echo says.
	drawingLanguages = scan.SetOf("dot mermaid")
)

// chunks is what the chunks so far mean for the next.
type chunks struct {
	defaults *jupyter.Cell
	noted    bool
}

// applyChunkOptions hides or withholds a chunk of code as its options ask, and takes them out of it.
func applyChunkOptions(r *markdown.Reading, n *ast.FencedCodeBlock) bool {
	info := markdown.FenceInfo(r, n).Text
	header := chunkHeader.FindStringSubmatch(info)
	if header == nil || !tree.FirstVisit(n, "urok-chunk") {
		return false
	}
	state := markdown.StateOf[chunks](r)
	if state.defaults == nil {
		state.defaults = new(jupyter.DefaultCell(r.Settings(), r.Options.Slides == markdown.QuartoDeck))
	}
	cell := *state.defaults
	cell.ReadArguments(info)
	markdown.CutFirstLines(r, n, func(line markdown.Span) bool { return cell.ReadLine(line.Text) })
	switch {
	case drawingLanguages[header[1]]:
		cell.RemoveInput, cell.FoldInput = false, false
	case cell.Child && !cell.RemoveCell:
		r.Warn(r.OffsetOf(n), `write child="FILE" with no eval= and no code, or remove the chunk`,
			"urok cannot work out whether to include this chunk's child, so it is left out")
		tree.Remove(n) // it is not marked as hidden, as nothing is included from hidden text
		return true
	default:
		noteUnrunCode(r, n)
	}
	for _, m := range knitrDefaults.FindAllStringSubmatch(r.TextOf(n).Text, -1) {
		state.defaults.ReadArguments(commentInR.ReplaceAllString(m[1], ""))
	}
	return cell.Apply(r, n)
}

// inlineCode is `r mean(x)` or `{python} x`, in whose place knitr and Quarto put a result.
var inlineCode = regexp.MustCompile("^`(?:r|\\{(?:r|python|julia)\\}) +[A-Za-z]")

func noteInlineCode(r *markdown.Reading, n *ast.CodeSpan) bool {
	if inlineCode.MatchString(scan.Head(r.Origin.Text[max(n.Pos(), 0):], 32)) {
		noteUnrunCode(r, n)
	}
	return false
}

func noteUnrunCode(r *markdown.Reading, n ast.Node) {
	if state := markdown.StateOf[chunks](r); !state.noted && !r.InHidden() {
		state.noted = true
		r.Note(r.OffsetOf(n), "to show them, render the lesson to a notebook or to Markdown",
			"urok runs no code, so the results of this lesson's code do not show")
	}
}
