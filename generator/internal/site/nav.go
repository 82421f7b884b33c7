package site

import (
	"urok/generator/internal/address"
	"urok/generator/internal/linked"
	"urok/generator/internal/locale"
)

// navWindow is how many of a folder's lessons a page's navigation lists. Listing all would make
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

func (s *Site) navItem(n *linked.Node, lang locale.Lang, dir string) navItem {
	item := navItem{Number: n.Number, Title: s.Course.TitleOf(n, lang), URL: address.Relative(dir, address.Page(lang, n.Path)), Folder: len(n.Children) > 0}
	if t := n.Shown(lang); t != nil {
		item.Description = t.File.Description
		if t.Lang != lang {
			item.Lang = t.Lang
		}
	}
	return item
}

// navigation lists the course as seen from the page in dir, with the folders around current open. current may be nil.
func (s *Site) navigation(lang locale.Lang, dir string, current *linked.Node) []navItem {
	trail := map[*linked.Node]*linked.Node{} // from a folder to its child on the way to current
	for n := current; n != nil; n = n.Parent {
		trail[n.Parent] = n
	}
	small := len(s.Course.Nodes) <= navWindow

	var list func(folder *linked.Node) []navItem
	list = func(folder *linked.Node) (items []navItem) {
		from := 0
		if next := trail[folder]; next != nil {
			from = max(min(next.Sibling-navWindow/2, len(folder.Children)-navWindow), 0)
		}
		to := min(from+navWindow, len(folder.Children))
		more := navItem{Title: s.Course.Locales[lang].T("nav.more"), URL: address.Relative(dir, address.Page(lang, folder.Path)) + "#urok:contents"}
		if from > 0 {
			items = append(items, more)
		}
		for _, n := range folder.Children[from:to] {
			item := s.navItem(n, lang, dir)
			item.Current = n == current
			if small || trail[folder] == n {
				item.Children = list(n)
			}
			items = append(items, item)
		}
		if to < len(folder.Children) {
			items = append(items, more)
		}
		return items
	}
	return list(s.Course.Nodes[""])
}

// contents lists all that is in a folder.
func (s *Site) contents(folder *linked.Node, lang locale.Lang, dir string) []navItem {
	var items []navItem
	for _, n := range folder.Children {
		item := s.navItem(n, lang, dir)
		item.Children = s.contents(n, lang, dir)
		items = append(items, item)
	}
	return items
}

// neighbours are the lessons before and after a node, among those that pass the filter.
func (s *Site) neighbours(n *linked.Node, passes func(*linked.Node) bool) (previous, next *linked.Node) {
	for i := n.Order - 1; i >= 0 && previous == nil; i-- {
		if passes(s.Course.Reading[i]) {
			previous = s.Course.Reading[i]
		}
	}
	for i := n.Order; i < len(s.Course.Reading) && next == nil; i++ {
		if s.Course.Reading[i] != n && passes(s.Course.Reading[i]) {
			next = s.Course.Reading[i]
		}
	}
	return previous, next
}
