package book

import (
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
)

// urls leads to a place in the book where it has one, and otherwise to the site.
type urls struct{ *Book }

func (urls) Download(string) string { return "" }

func (u urls) Link(_ *linked.Text, to linked.Destination) string {
	switch to.Kind {
	case linked.ToSearch:
		return address.Page(u.root, address.Search) + to.Suffix
	case linked.ToAppendix:
		name := to.Appendix.Name
		if slices.ContainsFunc(u.appendices, func(twins []*linked.Appendix) bool { return twins[0].Name == name }) {
			return u.inChapter(name, to.Appendix.Lang, to.Item)
		}
		return address.Page(u.root, name) + u.root.Fragment(to.Appendix.Lang, to.Item)
	case linked.ToEntry:
		var lang locale.Lang
		if to.Anchor != nil {
			to = u.inShownTwin(to)
			lang = to.Text.Lang
		}
		if id, ok := u.ids[to.Entry]; ok {
			return u.inChapter(id, lang, to.AnchorID())
		}
		return address.Escape(address.Page(u.root, to.Entry.Path)) + u.root.Fragment(lang, to.AnchorID())
	default:
		return address.Escape(to.Path) + to.Suffix
	}
}

// inShownTwin moves a link into a twin that the book lacks to the anchor with the same id in the other, if there is one.
func (u urls) inShownTwin(to linked.Destination) linked.Destination {
	if shown := to.Entry.ShownUnder(u.root); len(shown) == 1 {
		to.Text, to.Anchor = shown[0].Text, shown[0].Anchor(to.AnchorID())
	}
	return to
}

// inChapter leads to an id of a chapter's text in lang, or to the chapter's start.
func (u urls) inChapter(chapterID string, lang locale.Lang, id string) string {
	if id == "" {
		return address.Fragment(chapterID)
	}
	return string(u.target(chapterID, lang).Fragment(id))
}
