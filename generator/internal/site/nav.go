package site

import (
	"path"

	"urok/generator/internal/locale"
)

// navWindow is how many of a folder's entries a page's navigation lists. Listing all would make
// a site grow with the square of its lessons; the folder's own page does.
const navWindow = 30

// navItem is a link to a page of the course.
type navItem struct {
	Number      int
	Title, URL  string
	Description string
	Lang        locale.Lang // if the title is not in the page's language
	Current     bool
	Folder      bool
	Children    []navItem
}

// title is the name of an entry for readers of a language.
func (s *Site) title(e *entry, lang locale.Lang) string {
	switch {
	case e == nil:
		return s.locales[lang].T("glossary.title")
	case e.shown(lang) != nil:
		return e.shown(lang).title
	case e.Path == "":
		return s.courseTitle(lang)
	}
	return path.Base(e.Path)
}

func (s *Site) navItem(e *entry, lang locale.Lang, dir string) navItem {
	item := navItem{Number: e.Number, Title: s.title(e, lang), URL: relative(dir, pageDir(lang, e.Path)), Folder: len(e.children) > 0}
	if t := e.shown(lang); t != nil {
		item.Description = t.file.Description
		if t.lang != lang {
			item.Lang = t.lang
		}
	}
	return item
}

// navigation lists the course as seen from the page in dir, with the folders around current open. current may be nil.
func (s *Site) navigation(lang locale.Lang, dir string, current *entry) []navItem {
	trail := map[*entry]*entry{} // from a folder to its child on the way to current
	for e := current; e != nil; e = e.parent {
		trail[e.parent] = e
	}
	small := len(s.entries) <= navWindow

	var list func(folder *entry) []navItem
	list = func(folder *entry) (items []navItem) {
		from := 0
		if next := trail[folder]; next != nil {
			from = max(min(next.sibling-navWindow/2, len(folder.children)-navWindow), 0)
		}
		to := min(from+navWindow, len(folder.children))
		more := navItem{Title: s.locales[lang].T("nav.more"), URL: relative(dir, pageDir(lang, folder.Path)) + "#urok:contents"}
		if from > 0 {
			items = append(items, more)
		}
		for _, e := range folder.children[from:to] {
			item := s.navItem(e, lang, dir)
			item.Current = e == current
			if small || trail[folder] == e {
				item.Children = list(e)
			}
			items = append(items, item)
		}
		if to < len(folder.children) {
			items = append(items, more)
		}
		return items
	}
	return list(s.entries[""])
}

// contents lists all that is in a folder.
func (s *Site) contents(folder *entry, lang locale.Lang, dir string) []navItem {
	var items []navItem
	for _, e := range folder.children {
		item := s.navItem(e, lang, dir)
		item.Children = s.contents(e, lang, dir)
		items = append(items, item)
	}
	return items
}

// neighbours are the lessons before and after an entry, among those that pass the filter.
func (s *Site) neighbours(e *entry, passes func(*entry) bool) (previous, next *entry) {
	for i := e.order - 1; i >= 0 && previous == nil; i-- {
		if passes(s.reading[i]) {
			previous = s.reading[i]
		}
	}
	for i := e.order; i < len(s.reading) && next == nil; i++ {
		if s.reading[i] != e && passes(s.reading[i]) {
			next = s.reading[i]
		}
	}
	return previous, next
}
