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
	for _, offset := range s.doc.diagrams[len(before.diagrams):] {
		e.last = max(e.last, offset)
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

// withholds reports whether the lesson keeps its solutions back.
func (s *state) withholds() bool { return s.doc.options.Solutions != SolutionsShown }

// solutionBlocks is a withheld solution that is no box: a section, an element of HTML or a block of code.
type solutionBlocks struct {
	blockNode
	within []string // the HTML elements that are open around it
}

func (n *solutionBlocks) collect(s *state, tags *openTags) {
	n.within = tags.names()
	s.collectWithheld(n)
}

// giveWay leaves the lesson the same sections as it has with its solutions, since twins are compared by those.
func (n *solutionBlocks) giveWay(d *Document, omit bool) {
	if !omit {
		for _, child := range children(n) {
			if h, ok := child.(*Heading); ok {
				h.within = slices.Concat(n.within, h.within)
			}
		}
		if first := n.FirstChild(); is[*Heading](first) {
			n.InsertAfter(n, first, &withheldMark{})
		} else if first != nil {
			n.InsertBefore(n, first, &withheldMark{})
		}
		unwrap(n)
		return
	}
	for _, child := range children(n) {
		if h, ok := child.(*Heading); ok {
			anchor := &Anchor{Kind: KindHeading, Offset: h.Anchor.Offset}
			anchor.Heading = &Heading{Anchor: anchor, Level: h.Level, TypedLevel: h.TypedLevel, within: n.within, omitted: true}
			d.standIns = append(d.standIns, anchor.Heading)
			n.Parent().InsertBefore(n.Parent(), n, anchor.Heading)
		}
	}
	remove(n)
}

type withheldMark struct{ blockNode }

func (*withheldMark) render(r *renderer, entering bool) ast.WalkStatus {
	if entering {
		r.write("<p>", WithheldMark(r.Locale), "</p>\n")
	}
	return ast.WalkContinue
}

// collectWithheld collects a block that is a withheld solution.
func (s *state) collectWithheld(block ast.Node) {
	s.published.unpublished = append(s.published.unpublished, s.rangeOf(block))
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
				s.doc.unpublished = append(s.doc.unpublished, link.note.written)
			}
		}
	}
	omits := s.doc.options.Solutions == SolutionsOmitted
	for _, e := range s.doc.withheld {
		if blocks, ok := e.block.(*solutionBlocks); ok {
			blocks.giveWay(s.doc, omits)
		} else if omits && e.block.Parent() != nil {
			remove(e.block)
		}
	}
	if !omits {
		return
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
