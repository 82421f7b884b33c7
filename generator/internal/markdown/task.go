package markdown

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func tasks() Extension { return Extension{Inlines: []parser.InlineParser{Inline("[", readCheckBox)}} }

// Task is the box of a list's item, "- [ ]" or "- [x]".
type Task struct {
	Offset int
	Done   bool
}

// Tasks lists the boxes of the text, in order.
func (d *Document) Tasks() []Task { return d.tasks }

// taskMarker also takes the ticks that Russian and Chinese keyboards give, which as text would show the answer.
var taskMarker = regexp.MustCompile(`^\[([ \txXхХ√✓✔])\]\s*`)

type checkBox struct {
	tree.InlineNode
	tick    Span
	checked bool
}

func readCheckBox(c Cursor) ast.Node {
	if c.At > 0 || c.Parent.PreviousSibling() != nil || !tree.IsItem(c.Parent.Parent()) {
		return nil
	}
	line, _ := c.Reader.PeekLine()
	m := taskMarker.FindSubmatchIndex(line)
	if m == nil {
		return nil
	}
	c.Reader.Advance(m[1])
	return &checkBox{tick: c.Slice(m[2], m[3]), checked: !scan.IsBlankText(c.Text[m[2]:m[3]])}
}

func (n *checkBox) Collect(r *Reading) {
	r.Doc.tasks = append(r.Doc.tasks, Task{r.OffsetOf(n), n.checked})
	// In an exercise the list offers choices, and its ticks are the answer.
	if Withholds(r) && InCallout(n, "exercise", "problem") {
		r.published.unpublished = append(r.published.unpublished, rangeOf(n.tick))
		r.Doc.withholdsTicks = r.Doc.withholdsTicks || n.checked
		n.checked = n.checked && r.Options.Solutions != SolutionsOmitted
	}
}

func (n *checkBox) Render(w *Renderer) {
	state, key := "", "task.open"
	if n.checked {
		state, key = " checked", "task.done"
	}
	w.Write(`<input type="checkbox" disabled`, state, OptionalAttribute("aria-label", w.Locale.T(key)), "> ")
}
