package linked

import (
	"slices"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/markdown"
)

func isSideBySidePage(path string) bool {
	return strings.HasPrefix(path, address.Page(address.SideBySide, "")) && strings.HasSuffix(path, "/")
}

// toSideBySide leads to a place in a page of the side-by-side view, where each id starts with its language.
// A fragment without one means the link's own language, or else the other.
func (l *linker) toSideBySide(link *markdown.Link, view Destination, fragment string) Destination {
	langs := []locale.Lang{l.from.Lang, l.from.Lang.Other()}
	if prefix, id, ok := strings.Cut(fragment, ":"); ok && slices.Contains(langs, locale.Lang(prefix)) {
		langs, fragment = []locale.Lang{locale.Lang(prefix)}, id
	}
	page := strings.TrimPrefix(view.Path, string(address.SideBySide))
	d, _ := l.findPage("/" + string(langs[0]) + page)
	if other, _ := l.findPage("/" + string(langs[len(langs)-1]) + page); other.Text != nil && d.Text != nil &&
		d.Text.Anchor(fragment) == nil && other.Text.Anchor(fragment) != nil {
		d = other
	}

	switch d.Kind {
	case ToAppendix:
		d = l.resolveItem(link, d, fragment)
		view.Suffix = address.SideBySide.Fragment(d.Appendix.Lang, d.Item)
	case ToEntry:
		if d = l.resolveFragment(link, d, fragment); d.Anchor == nil {
			view.Suffix = ""
		} else if d.Text.Doc.Withholds(d.Anchor.Offset) {
			return d // to be cut like any link into a solution
		} else {
			view.Suffix = address.SideBySide.Fragment(d.Text.Lang, d.AnchorID())
		}
	}
	view.Label = d.Label
	return view
}
