package markdown

import (
	"html"
	"slices"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/base/locale"
)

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
func (s *state) extentOf(block ast.Node, collect func()) extent {
	before, footnoteLinks := *s.doc, len(s.footnoteLinks)
	collect()
	e := extent{block, s.offsetOf(block), s.offsetOf(block), s.footnoteLinks[footnoteLinks:]}
	for _, anchor := range s.doc.Anchors[len(before.Anchors):] {
		e.last = max(e.last, anchor.Offset)
	}
	for _, link := range s.doc.Links[len(before.Links):] {
		e.last = max(e.last, link.Offset)
	}
	for _, formula := range s.doc.Formulas[len(before.Formulas):] {
		e.last = max(e.last, formula.Offset(len(formula.Text)))
	}
	for _, directive := range s.doc.Directives[len(before.Directives):] {
		e.last = max(e.last, directive.Offset(len(directive.Text)-1))
	}
	return e
}

// collectWithheld collects a block that is a withheld solution.
func (s *state) collectWithheld(block ast.Node) {
	within := s.withholding
	s.withholding = true
	e := s.extentOf(block, func() { s.collectScope(block) }) // which may add solutions inside this one
	s.doc.withheld, s.withholding = append(s.doc.withheld, e), within
}

// HasWithheld reports whether the document has a solution that is marked or omitted.
func (d *Document) HasWithheld() bool { return len(d.withheld) > 0 }

// Withholds reports whether the anchor, link, formula or directive at an offset is in a solution that is marked
// or omitted, or in a footnote that only such solutions refer to.
func (d *Document) Withholds(offset int) bool {
	return slices.ContainsFunc(d.withheld, func(e extent) bool { return e.first <= offset && offset <= e.last })
}

// withholdSolutions finds the footnotes that belong to withheld solutions. Omitted ones are then cut from the tree,
// so that no way of reading the document can show them. Their anchors, formulas and directives stay listed,
// which keeps the numbers of everything else the same before and after a deadline.
func (s *state) withholdSolutions() {
	hiddenLinks, hiddenUses := map[*footnoteLink]bool{}, map[*footnote]int{}
	for i := 0; i < len(s.doc.withheld); i++ { // the list grows
		for _, link := range s.doc.withheld[i].footnoteLinks {
			if hiddenLinks[link] {
				continue
			}
			hiddenLinks[link] = true
			if hiddenUses[link.note]++; hiddenUses[link.note] == link.note.uses && link.note.extent.block != nil {
				s.doc.withheld = append(s.doc.withheld, link.note.extent)
			}
		}
	}
	if s.doc.options.Solutions != SolutionsOmitted {
		return
	}
	for _, e := range s.doc.withheld {
		if e.block.Parent() != nil {
			remove(e.block)
		}
	}
	s.doc.footnotes = slices.DeleteFunc(s.doc.footnotes, func(note *footnote) bool {
		if note.uses > 0 {
			return hiddenUses[note] == note.uses
		}
		return s.doc.Withholds(s.offsetOf(note))
	})
	s.renumberFootnotes(slices.DeleteFunc(slices.Clone(s.footnoteLinks), func(link *footnoteLink) bool { return hiddenLinks[link] }))
}

func (s *state) renumberFootnotes(links []*footnoteLink) {
	s.footnoteCount, s.footnoteLinks = 0, nil
	for _, link := range links {
		link.first, link.note.uses = false, 0
	}
	for _, link := range links {
		s.numberFootnote(link)
	}
}

// WithheldMark tells the author, in the preview, that what it follows is not published.
func WithheldMark(l *locale.Locale) string {
	return `<span class="withheld">` + html.EscapeString(l.T("withheld.mark")) + "</span>"
}
