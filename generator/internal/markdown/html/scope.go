package html

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/construct"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// scopes are the blocks being collected, each with its open tags.
type scopes struct {
	stack       []*openTags // the outermost first
	lateClosers []openTag   // closing tags of elements that were opened in an outer scope
	tooDeep     bool
}

func innermost(r *markdown.Reading) *openTags {
	stack := markdown.StateOf[scopes](r).stack
	return stack[len(stack)-1]
}

// elements is markdown.Elements.
type elements struct{}

func (elements) EnterScope(r *markdown.Reading) {
	s := markdown.StateOf[scopes](r)
	s.stack = append(s.stack, &openTags{})
}

func (elements) LeaveScope(r *markdown.Reading, block ast.Node) {
	s, open := markdown.StateOf[scopes](r), *innermost(r)
	s.stack = s.stack[:len(s.stack)-1]
	if closers := unwind(r, open); closers != "" {
		tree.Append(block, markdown.NewMarkupBlock(closers))
	}
}

func (elements) Open(r *markdown.Reading) (open []markdown.Element) {
	for _, name := range innermost(r).names() {
		opener := "<" + name + ">"
		if name == "table" {
			opener = construct.Scroller.Open + opener
		}
		open = append(open, markdown.Element{Open: opener, Close: closerOf(name)})
	}
	return open
}

// openTags are the elements that an author has opened in one block. They are closed with it, and nothing else is,
// so a slip in a lesson cannot break the page around it.
type openTags []openTag

type openTag struct {
	name   string
	offset int
}

func (t *openTags) push(name string, offset int) {
	if last := len(*t) - 1; selfEndingTags[name] && last >= 0 && selfEndingTags[(*t)[last].name] {
		*t = (*t)[:last]
	}
	*t = append(*t, openTag{name, offset})
}

func (t *openTags) has(name string) bool {
	return slices.ContainsFunc(*t, func(open openTag) bool { return open.name == name })
}

func (t *openTags) isFull() bool { return len(*t) >= markdown.MaxDepth }

func (t *openTags) names() []string {
	var names []string
	for _, open := range *t {
		if !selfEndingTags[open.name] {
			names = append(names, open.name)
		}
	}
	return names
}

func (t *openTags) codeDepth() int {
	return len(slices.DeleteFunc(t.names(), func(name string) bool { return !scan.CodeTags[name] }))
}

func closerOf(name string) string {
	if name == "table" {
		return "</table>" + construct.Scroller.Close
	}
	return "</" + name + ">"
}

// closeTag returns the markup that closes the innermost element with this name.
func closeTag(r *markdown.Reading, name string, offset int) string {
	s, tags := markdown.StateOf[scopes](r), innermost(r)
	for i, open := range slices.Backward(*tags) {
		if open.name == name {
			inner := unwind(r, (*tags)[i+1:])
			*tags = (*tags)[:i]
			return inner + closerOf(name)
		}
	}
	hasIt := func(outer *openTags) bool { return outer.has(name) }
	switch {
	case name == "br":
		return "<br>" // as browsers read it
	case len(s.lateClosers) < markdown.MaxDepth && slices.ContainsFunc(s.stack, hasIt) && !selfEndingTags[name]:
		s.lateClosers = append(s.lateClosers, openTag{name, offset})
	case !selfEndingTags[name] && !scan.VoidTags[name]:
		r.Warn(offset, "remove it, or open the element in the same quote or list item",
			"</%s> closes nothing, so it is left out", name)
	}
	return ""
}

// AfterBlock closes the elements of this scope whose closing tags stood inside a list, a quote or a heading
// that has just ended, as the last line of "<div>", "- item</div>" does. They go before next.
func (elements) AfterBlock(r *markdown.Reading, parent, next ast.Node) {
	s, tags := markdown.StateOf[scopes](r), innermost(r)
	waiting := s.lateClosers
	s.lateClosers = nil
	for _, closer := range waiting {
		if !tags.has(closer.name) {
			closeTag(r, closer.name, closer.offset) // it waits for a scope further out, or closes nothing
			continue
		}
		closers := markdown.NewMarkupBlock(closeTag(r, closer.name, closer.offset))
		if next == nil {
			parent.AppendChild(parent, closers)
		} else {
			parent.InsertBefore(parent, next, closers)
		}
	}
}

func unwind(r *markdown.Reading, tags openTags) string {
	var closers strings.Builder
	for _, open := range slices.Backward(tags) {
		if !selfEndingTags[open.name] {
			r.Warn(open.offset, "close it with </"+open.name+">, or put it in `backticks` to show it as code",
				"<%s> is not closed", open.name)
			closers.WriteString(closerOf(open.name))
		}
	}
	return closers.String()
}
