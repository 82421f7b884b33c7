package book

import (
	"slices"

	"urok/generator/internal/address"
	"urok/generator/internal/linked"
)

// urls leads to a place in the book where it has one, and otherwise to the site.
type urls struct{ *Book }

func (urls) Download(string) string { return "" }

func (u urls) Link(_ *linked.Text, to linked.Destination) string {
	switch to.Kind {
	case linked.ToSearch:
		return address.Page(to.Lang, address.Search) + to.Suffix
	case linked.ToAppendix:
		name := to.Appendix.Name
		if slices.Contains(u.appendices, u.course.Appendix(u.lang, name)) {
			return inChapter(name, to.Item)
		}
		return address.Page(to.Appendix.Lang, name) + address.Fragment(to.Item)
	case linked.ToNode:
		// A book has only one of two twins. A link into the other goes to the anchor with the same id, if there is one.
		if to.Anchor != nil {
			shown := to.Node.Shown(u.lang)
			to.Text, to.Anchor = shown.Text, shown.Anchor(to.AnchorID())
		}
		if id, ok := u.ids[to.Node]; ok {
			return inChapter(id, to.AnchorID())
		}
		return address.Escape(address.Page(u.lang, to.Node.Path)) + address.Fragment(to.AnchorID())
	default:
		return address.Escape(to.Path) + to.Suffix
	}
}

// inChapter leads to an id in a chapter, or to the chapter's start.
func inChapter(chapterID, id string) string {
	if id == "" {
		return address.Fragment(chapterID)
	}
	return address.Fragment(chapterID + ":" + id)
}
