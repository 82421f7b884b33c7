package site

import (
	"encoding/json"
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
)

// languageLink leads to the same page under another root.
type languageLink struct {
	Lang      locale.Lang
	Name, URL string
	Sections  string // JSON for place.js: from each id in this page to its counterpart there
}

// place is a section or an item of an appendix. It has an id in each language that has it.
type place struct {
	ids   map[locale.Lang]string
	shown func(locale.Lang) locale.Lang // the language of the text that readers of a language get
}

// idsUnder lists the ids of the place in its page under a root.
func (p place) idsUnder(root address.Root) (ids []string) {
	for _, lang := range root.Langs() {
		if lang = p.shown(lang); p.ids[lang] != "" {
			ids = append(ids, root.IDPrefix(lang)+p.ids[lang])
		}
	}
	return ids
}

func sectionPlaces(n *linked.Entry) (places []place) {
	for _, row := range n.Rows() {
		p := place{map[locale.Lang]string{}, func(lang locale.Lang) locale.Lang { return n.Shown(lang).Lang }}
		for lang, i := range row {
			if l := n.Twins[lang]; i > 0 {
				p.ids[lang] = l.ID(l.Doc.Sections[i].Heading.Anchor)
			}
		}
		places = append(places, p)
	}
	return places
}

func (s *Site) itemPlaces(appendix string) (places []place) {
	byID := map[string]place{}
	for _, a := range slices.Concat(s.Course.AppendicesUnder(address.SideBySide)...) {
		if a.Name != appendix {
			continue
		}
		for _, item := range a.Items {
			if _, seen := byID[item.ID]; !seen {
				byID[item.ID] = place{map[locale.Lang]string{}, func(lang locale.Lang) locale.Lang { return lang }}
				places = append(places, byID[item.ID])
			}
			byID[item.ID].ids[a.Lang] = item.ID
		}
	}
	return places
}

// languageLink leads from a page under one root to the same under another. A place that the other lacks
// leads to the nearest one before it.
func (s *Site) languageLink(from, to address.Root, page string, places []place) *languageLink {
	l := s.Course.Locale(to)
	link := &languageLink{
		Lang: l.Lang, Name: l.T("language.name"), URL: address.Relative(address.Page(from, page), address.Page(to, page)),
	}
	counterparts, nearest := map[string]string{}, ""
	for _, p := range places {
		there := p.idsUnder(to)
		if len(there) > 0 {
			nearest = there[0]
		}
		for _, id := range p.idsUnder(from) {
			counterparts[id] = nearest
			// On a phone the columns alternate, so readers should land in the language that they were reading.
			if own := to.IDPrefix(locale.Lang(from)) + id; slices.Contains(there, own) {
				counterparts[id] = own
			}
		}
	}
	if len(counterparts) > 0 {
		encoded, _ := json.Marshal(counterparts) // a map of strings always encodes
		link.Sections = string(encoded)
	}
	return link
}
