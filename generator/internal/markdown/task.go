package markdown

import (
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown/tree"
)

func tasks() Extension {
	return Extension{
		Inlines: []parser.InlineParser{extension.NewTaskCheckBoxParser()}, Collect: []Handler{On(collectTask)},
	}
}

// Task is the box of a list's item, "- [ ]" or "- [x]".
type Task struct {
	Offset int
	Done   bool
}

// Tasks lists the boxes of the text, in order.
func (d *Document) Tasks() []Task { return d.tasks }

type checkBox struct {
	tree.InlineNode
	checked bool
}

func collectTask(r *Reading, n *east.TaskCheckBox) bool {
	box := &checkBox{checked: n.IsChecked}
	r.Doc.tasks = append(r.Doc.tasks, Task{r.OffsetOf(n), n.IsChecked})
	// In an exercise the list offers choices, and its ticks are the answer.
	if Withholds(r) && inCallout(n, "exercise", "problem") {
		tick := r.OffsetOf(n) + len("[")
		r.published.unpublished = append(r.published.unpublished, diag.Range{Start: tick, End: tick + 1})
		r.Doc.withholdsTicks = r.Doc.withholdsTicks || n.IsChecked
		box.checked = n.IsChecked && r.Options.Solutions != SolutionsOmitted
	}
	tree.Replace(n, box)
	return true
}

func (n *checkBox) Render(w *Renderer) {
	state, key := "", "task.open"
	if n.checked {
		state, key = " checked", "task.done"
	}
	w.Write(`<input type="checkbox" disabled`, state, OptionalAttribute("aria-label", w.Locale.T(key)), "> ")
}
