package myst

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/scan"
)

// asides are boxes of no kind.
var asides = scan.SetOf("admonition margin sidebar aside topic tab-item toggle")

// directiveBox reads ```{name} or :::{name}, if its content is Markdown.
func directiveBox(r *markdown.Reading, opener *markdown.Opener) *markdown.Box {
	if !opener.Braced {
		return nil
	}
	o := newOptions()
	opener.TakeLines(o.take)
	if o.inYAML {
		return nil // the dashes were a rule
	}
	b := newBox(r, opener, strings.TrimPrefix(opener.Name.Text, "prf:"), o)
	_, hidden := o.values["hidden"]
	switch {
	case b == nil && opener.InCode: // collectLiteral reads its options
	case hidden, o.cell.RemoveCell, o.cell.RemoveInput:
		return &markdown.Box{Becomes: &markdown.Hidden{}}
	case o.cell.Solution && markdown.Withholds(r):
		return admonition(r, opener, markdown.KindSolution, o)
	}
	return b
}

// holdsOnWeb matches the conditions of {only} that a web page meets.
var holdsOnWeb = regexp.MustCompile(`^(?:not (?:latex|pdf|epub)|(?:\w+ or )*\w*html(?: or \w+| and not \w+)*)$`)

func newBox(r *markdown.Reading, opener *markdown.Opener, name string, o *options) *markdown.Box {
	forWeb := holdsOnWeb.MatchString(opener.Title.Text)
	switch {
	case name == "solution-start":
		opener.Title = markdown.Span{} // the label of its exercise
		return admonition(r, opener, markdown.KindSolution, o)
	case name == "exercise-start":
		return admonition(r, opener, "exercise", o)
	case name == "solution-end", name == "exercise-end":
		return &markdown.Box{Becomes: &markdown.Division{}}
	case name == "figure", name == "image", name == "table":
		return newFigureBox(r, name, opener.Title, o)
	case name == "epigraph", name == "pull-quote", name == "highlights":
		return newQuoteBox(r, opener.Title)
	case name == "comment", name == "todo", (name == "only" || name == "raw") && !forWeb:
		return &markdown.Box{Becomes: &markdown.Hidden{}}
	case name == "only", name == "tab-set", name == "div", name == "container":
		return &markdown.Box{Becomes: &markdown.Division{ID: o.id()}}
	case markdown.CalloutKind(name) != "", asides[name], markdown.FoldedClasses[name]:
		return admonition(r, opener, name, o)
	}
	return nil
}

// newQuoteBox starts with the words on the opening line: a directive that takes no argument has them for content.
func newQuoteBox(r *markdown.Reading, words markdown.Span) *markdown.Box {
	b := &markdown.Box{Becomes: ast.NewBlockquote()}
	if words.Text != "" {
		first := ast.NewParagraph()
		first.Lines().Append(r.Segment(words))
		b.AppendChild(b, first)
	}
	return b
}

func admonition(r *markdown.Reading, opener *markdown.Opener, name string, o *options) *markdown.Box {
	kind, title, fold := markdown.CalloutKind(name), opener.Title, markdown.Fixed
	if markdown.FoldedClasses[name] || name == "toggle" || strings.Contains(o.text("class"), "dropdown") {
		fold = markdown.Folded
	}
	if given, ok := o.values["title"]; ok {
		title = given
	}
	c := markdown.NewCallout(cmp.Or(kind, markdown.KindPart), fold)
	// The title of an admonition is its whole heading, but a theorem keeps its number.
	c.ID, c.Unlabelled = o.id(), kind == "" || title.Text != "" && !c.IsMathematical()
	return markdown.NewCalloutBox(r, c, title)
}
