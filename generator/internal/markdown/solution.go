package markdown

import (
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

func solutions() Extension {
	return Extension{
		Collect: []Handler{refuseLeadIn, On(withholdCode)},
		Text:    refuseSolutionMarker,
		Finish:  withholdSolutions,
	}
}

// Solutions says what becomes of a lesson's solutions.
type Solutions int

// Withheld solutions are marked in the preview, and omitted from all that is published.
const (
	SolutionsShown Solutions = iota
	SolutionsMarked
	SolutionsOmitted
)

// extent covers all that was collected from one block.
type extent struct {
	block         ast.Node
	first, last   int // offsets
	footnoteLinks []*footnoteLink
}

// extentOf runs collect, and measures what it adds to the document. goldmark does not record where a block ends.
func extentOf(r *Reading, block ast.Node, collect func()) extent {
	before, footnoteLinks := *r.Doc, len(notesOf(r).links)
	collect()
	e := extent{block, r.OffsetOf(block), r.OffsetOf(block), notesOf(r).links[footnoteLinks:]}
	for _, anchor := range r.Doc.Anchors[len(before.Anchors):] {
		e.last = max(e.last, anchor.Offset)
	}
	for _, offset := range r.Doc.diagrams[len(before.diagrams):] {
		e.last = max(e.last, offset)
	}
	for _, link := range r.Doc.Links[len(before.Links):] {
		e.last = max(e.last, link.Offset)
	}
	for _, formula := range r.Doc.Formulas[len(before.Formulas):] {
		e.last = max(e.last, formula.Offset(len(formula.Text)))
	}
	for _, directive := range r.Doc.Directives[len(before.Directives):] {
		e.last = max(e.last, directive.Offset(len(directive.Text)-1))
	}
	return e
}

// Withholds reports whether the lesson keeps its solutions back.
func Withholds(r *Reading) bool { return r.Options.Solutions != SolutionsShown }

// solutionState is set while a withheld solution is being collected.
type solutionState struct{ inside bool }

// WouldWithhold reports whether a solution that starts here has to be kept back, and is not already.
func WouldWithhold(r *Reading) bool { return Withholds(r) && !StateOf[solutionState](r).inside }

func gatherSolutionSections(r *Reading, parent ast.Node) {
	if !WouldWithhold(r) || tree.Is[*CalloutTitle](parent) {
		return
	}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if heading, ok := n.(*ast.Heading); ok && headsSolution(r, heading) {
			n = tree.Wrap(&Solution{}, heading, sectionEnd(heading))
		}
	}
}

// solutionPart finds the marks that nbgrader and Otter put in code, in a comment of any language.
var solutionPart = regexp.MustCompile(
	`(?m)^\W*BEGIN (?:SOLUTION|HIDDEN TESTS|MARK SCHEME)|#\s*SOLUTION(?: NO PROMPT)?\s*$`,
)

// Code that opens with «# Решение» is a solution, unless it is only comments or has a place for the student to fill.
var (
	openingComment = regexp.MustCompile(`^(?:#+|//) ?(?:@title )?(\pL.*)`)
	lineOfCode     = regexp.MustCompile(`(?m)^\s*[^\s#/]`)
	stubInCode     = regexp.MustCompile(`(?im)\.\.\.|…|___|your code|ваш код|^\s*pass$|NotImplemented`)
)

func withholdCode(r *Reading, n *ast.FencedCodeBlock) bool {
	if !WouldWithhold(r) {
		return false
	}
	info, code := FenceInfo(r, n), r.TextOf(n)
	if scan.MentionsSolution(info.Text) || solutionPart.MatchString(code.Text) {
		r.Collect(tree.Wrap(&Solution{}, n, n))
		return true
	}
	if m := openingComment.FindStringSubmatch(code.Text); m != nil && scan.IsSolutionTitle(m[1]) &&
		lineOfCode.MatchString(code.Text) && !stubInCode.MatchString(code.Text) {
		RefuseSolution(r, code.Offset(0), m[1])
	}
	if strings.HasPrefix(info.Text, "{") {
		refuseNearSolution(r, LanguageOf(info.Text), info.Offset(0))
	}
	return false
}

// Solution is a withheld solution that is no box: a section, an element of HTML or a block of code.
type Solution struct {
	tree.BlockNode
	within []Element // the HTML elements that are open around it
}

// Collect lists the solution as withheld.
func (n *Solution) Collect(r *Reading) {
	n.within = r.parser.elements.Open(r)
	collectWithheld(r, n)
}

// mark puts the blocks in one element, yet leaves them where they are, so that their headings still start sections.
func (n *Solution) mark() {
	element := Element{`<div class="solution">`, "</div>"}
	for _, child := range tree.Children(n) {
		if h, ok := child.(*Heading); ok {
			h.within = slices.Concat(n.within, []Element{element}, h.within)
		}
	}
	tree.Append(n, NewMarkupBlock(element.Close+"\n"))
	if h, ok := n.FirstChild().(*Heading); ok {
		h.within, h.opens = n.within, element.Open
		n.InsertAfter(n, h, &withheldMark{})
	} else {
		n.InsertBefore(n, n.FirstChild(), &withheldMark{})
		n.InsertBefore(n, n.FirstChild(), NewMarkupBlock(element.Open))
	}
	tree.Unwrap(n)
}

// omit leaves the lesson the same sections as it has with its solutions, since twins are compared by those.
func (n *Solution) omit(d *Document) {
	for _, child := range tree.Children(n) {
		if h, ok := child.(*Heading); ok {
			anchor := &Anchor{Kind: KindHeading, Offset: h.Anchor.Offset}
			anchor.Heading = &Heading{
				Anchor: anchor, Level: h.Level, TypedLevel: h.TypedLevel, within: n.within, Omitted: true,
			}
			d.standIns = append(d.standIns, anchor.Heading)
			n.Parent().InsertBefore(n.Parent(), n, anchor.Heading)
		}
	}
	tree.Remove(n)
}

type withheldMark struct{ tree.BlockNode }

func (*withheldMark) Render(w *Renderer) { w.Write("<p>", WithheldMark(w.Locale), "</p>\n") }

// collectWithheld collects a block that is a withheld solution.
func collectWithheld(r *Reading, block ast.Node) {
	r.published.unpublished = append(r.published.unpublished, blockRange(r, block))
	state := StateOf[solutionState](r)
	around := state.inside
	state.inside = true
	e := extentOf(r, block, func() { r.CollectScope(block) }) // which may add solutions inside this one
	r.Doc.withheld, state.inside = append(r.Doc.withheld, e), around
}

// HasWithheld reports whether the document has a solution that is marked or omitted.
func (d *Document) HasWithheld() bool { return len(d.withheld) > 0 || d.withholdsTicks }

// Withholds reports whether the anchor, link, formula or directive at an offset is in a solution that is marked
// or omitted, or in a footnote that only such solutions refer to.
func (d *Document) Withholds(offset int) bool {
	from := 0
	if note := d.definitionAt(offset); note != nil {
		from = note.extent.first // a solution around it does not count, as shown text may refer to it
	}
	covers := func(e extent) bool { return from <= e.first && e.first <= offset && offset <= e.last }
	return slices.ContainsFunc(d.withheld, covers)
}

// withholdSolutions marks them, or cuts them from the tree, so that no way of reading the document can show them.
// Their anchors, formulas and directives stay listed, which keeps all numbers the same before and after a deadline.
func withholdSolutions(r *Reading) {
	dropHiddenFootnotes(r)
	withholdFootnotes(r)
	omits := r.Options.Solutions == SolutionsOmitted
	for _, e := range r.Doc.withheld {
		switch blocks, ok := e.block.(*Solution); {
		case ok && omits:
			blocks.omit(r.Doc)
		case ok:
			blocks.mark()
		case omits && e.block.Parent() != nil:
			tree.Remove(e.block)
		}
	}
	r.Doc.HasDiagram = slices.ContainsFunc(r.Doc.diagrams, func(at int) bool { return !omits || !r.Doc.Withholds(at) })
}

// WithheldMark tells the author, in the preview, that what it follows is not published.
func WithheldMark(l *locale.Locale) string {
	return `<span class="withheld">` + html.EscapeString(l.T("withheld.mark")) + "</span>"
}
