package construct

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/metadata"
	"urok/generator/internal/markdown/tree"
)

func pauses() markdown.Extension {
	return markdown.Extension{Gather: findPauses, Settle: pauseBeforeItems}
}

// findPauses reads ". . ." in a lesson that is written as a deck.
func findPauses(r *markdown.Reading, parent ast.Node) {
	if !r.Options.Slides.IsDeck() {
		return
	}
	for _, n := range tree.Children(parent) {
		isText := ast.IsParagraph(n) || tree.Is[*ast.TextBlock](n)
		if isText && strings.TrimSpace(string(n.Lines().Value(r.Source))) == ". . ." {
			tree.Replace(n, &markdown.Pause{})
		}
	}
}

func pauseBeforeItems(r *markdown.Reading, list ast.Node) {
	if !tree.Is[*ast.List](list) || r.InHidden() || !isIncremental(r) {
		return
	}
	for _, item := range tree.Children(list) {
		if tree.Is[*ast.TextBlock](item.FirstChild()) { // goldmark writes an item otherwise if that is not its first
			item = item.FirstChild()
		}
		item.InsertBefore(item, item.FirstChild(), &markdown.Pause{})
	}
}

// isIncremental reports whether the box around a list, or else the deck's settings, make a step of each item.
func isIncremental(r *markdown.Reading) bool {
	if steps, said := markdown.ListsInSteps(r); said || r.Options.Slides != markdown.QuartoDeck {
		return steps
	}
	value, isSet := r.Settings().Value("format.revealjs.incremental", "format.beamer.incremental",
		"output.beamer_presentation.incremental", "incremental")
	return isSet && !metadata.IsOff(value)
}
