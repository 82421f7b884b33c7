package markdown

import (
	"iter"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// LinesAfter yields the lines that follow line, without indentation and the markers of the quotes around parent.
// A blank line is an empty segment; one that ends a quote ends the lines.
func (r *Reading) LinesAfter(parent ast.Node, line text.Segment) iter.Seq[text.Segment] {
	quotes := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindBlockquote {
			quotes++
		}
	}
	content := r.Origin.Text
	return func(yield func(text.Segment) bool) {
		stop := line.Stop
		for whole := range strings.Lines(content[stop:]) {
			stop += len(whole)
			rest, markers := strings.TrimLeft(whole, " \t\n"), 0
			for ; markers < quotes && strings.HasPrefix(rest, ">"); markers++ {
				rest = strings.TrimLeft(rest[1:], " \t\n")
			}
			if rest == "" && markers < quotes || !yield(text.NewSegment(stop-len(rest), stop)) {
				return
			}
		}
	}
}

// Column is how far an offset of the text stands from the start of its line, with tab stops of 4.
func (r *Reading) Column(at int) int {
	start := at
	for start > 0 && r.Source[start-1] != '\n' {
		start--
	}
	column := 0
	for _, c := range r.Source[start:at] {
		if c == '\t' {
			column = nextTabStop(column)
		} else {
			column++
		}
	}
	return column
}

// nextTabStop is the column that a tab at a column leads to.
func nextTabStop(column int) int {
	const tabWidth = 4
	return column + tabWidth - column%tabWidth
}

// IndentBelow is how much deeper than line the next line with text stands: 2 to 4 columns, or else 0.
func IndentBelow(r *Reading, parent ast.Node, line text.Segment) int {
	for next := range r.LinesAfter(parent, line) {
		if next.IsEmpty() {
			continue
		}
		if indent := r.Column(next.Start) - r.Column(line.Start); indent >= 2 {
			return min(indent, 4)
		}
		break
	}
	return 0
}

// StartParagraph keeps the reader's line from continuing the paragraph above, in a box that it has just ended.
// goldmark would add it to that, as it does in a quote.
func StartParagraph(r *Reading, reader text.Reader) {
	_, line := reader.PeekLine()
	StateOf[freshLine](r).stop = line.Stop
}

type freshLine struct{ stop int }

// StartsParagraph reports whether StartParagraph was called on the reader's line.
func StartsParagraph(r *Reading, reader text.Reader) bool {
	_, line := reader.PeekLine()
	return StateOf[freshLine](r).stop == line.Stop
}
