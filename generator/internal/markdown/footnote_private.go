package markdown

import (
	"slices"
	"strings"
)

// A footnote that only hidden text or withheld solutions refer to is kept back with them.

// keptLinks are the references to footnotes that readers do not get.
type keptLinks struct {
	links map[*footnoteLink]bool
	uses  map[*footnote]int
}

func newKeptLinks() keptLinks { return keptLinks{map[*footnoteLink]bool{}, map[*footnote]int{}} }

// add takes the references in a block. It returns the notes that have no other left, and so on from those.
func (k keptLinks) add(block extent) (orphans []*footnote) {
	for queue := slices.Clone(block.footnoteLinks); len(queue) > 0; queue = queue[1:] {
		link := queue[0]
		if k.links[link] {
			continue
		}
		k.links[link] = true
		k.uses[link.note]++
		if k.uses[link.note] == link.note.uses {
			orphans, queue = append(orphans, link.note), append(queue, link.note.extent.footnoteLinks...)
		}
	}
	return orphans
}

// renumber numbers the notes anew, by the references that are left.
func (k keptLinks) renumber(r *Reading) {
	n := notesOf(r)
	left := slices.DeleteFunc(slices.Clone(n.links), func(link *footnoteLink) bool { return k.links[link] })
	n.count, n.links = 0, nil
	for _, link := range left {
		link.first, link.note.uses = false, 0
	}
	for _, link := range left {
		link.Collect(r)
	}
}

// dropHiddenFootnotes takes out of the document the notes that only hidden text refers to, with all that they list.
func dropHiddenFootnotes(r *Reading) {
	d, mentioned := r.Doc, notesOf(r).private
	for _, comment := range r.comments {
		for _, m := range footnoteMention.FindAllStringSubmatch(comment, -1) {
			mentioned[strings.ToLower(m[1])] = true
		}
	}
	kept, dropped := newKeptLinks(), map[*footnote]bool{}
	for _, note := range d.footnotes {
		if note.uses <= 0 && mentioned[strings.ToLower(note.label)] {
			for _, orphan := range append(kept.add(note.extent), note) {
				dropped[orphan] = true
				d.markHidden(orphan.written)
			}
		}
	}
	if len(dropped) == 0 {
		return
	}
	isDropped := func(offset int) bool { return dropped[d.definitionAt(offset)] }
	d.Links = slices.DeleteFunc(d.Links, func(l *Link) bool { return isDropped(l.Offset) })
	d.Anchors = slices.DeleteFunc(d.Anchors, func(a *Anchor) bool { return isDropped(a.Offset) })
	d.Headings = slices.DeleteFunc(d.Headings, func(h *Heading) bool { return isDropped(h.Anchor.Offset) })
	d.Formulas = slices.DeleteFunc(d.Formulas, func(f *Formula) bool { return isDropped(f.Offset(0)) })
	d.Directives = slices.DeleteFunc(d.Directives, func(x *Directive) bool { return isDropped(x.Offset(0)) })
	d.footnotes = slices.DeleteFunc(d.footnotes, func(note *footnote) bool { return dropped[note] })
	kept.renumber(r)
}

// withholdFootnotes withholds the notes that only withheld solutions refer to, or that stand in one unused.
func withholdFootnotes(r *Reading) {
	d, kept := r.Doc, newKeptLinks()
	for _, solution := range d.withheld {
		kept.add(solution)
	}
	isKept := func(note *footnote) bool {
		if note.uses > 0 {
			return kept.uses[note] == note.uses
		}
		return note.inSolution
	}
	for _, note := range d.definitions {
		if isKept(note) {
			d.withheld, d.unpublished = append(d.withheld, note.extent), append(d.unpublished, note.written)
		}
	}
	if r.Options.Solutions == SolutionsOmitted {
		d.footnotes = slices.DeleteFunc(d.footnotes, isKept)
		kept.renumber(r)
	}
}
