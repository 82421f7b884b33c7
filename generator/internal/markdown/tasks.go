package markdown

import (
	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
)

// Task is the box of a list's item, "- [ ]" or "- [x]".
type Task struct {
	Offset int
	Done   bool
}

// Tasks lists the boxes of the text, in order.
func (d *Document) Tasks() (tasks []Task) {
	_ = ast.Walk(d.root, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		if box, ok := n.(*east.TaskCheckBox); ok && entering && n.Parent().Lines().Len() > 0 {
			tasks = append(tasks, Task{d.origin.Offset(n.Parent().Lines().At(0).Start), box.IsChecked})
		}
		return ast.WalkContinue, nil
	})
	return tasks
}
