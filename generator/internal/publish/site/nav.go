package site

import (
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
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
	Titles      []navItem // in the side-by-side view: one for each twin
}

func (s *Site) navItem(n *linked.Entry, root address.Root, dir string) navItem {
	item := navItem{
		Number: n.Number,
		Title:  s.Course.TitleUnder(n, root),
		URL:    address.Relative(dir, address.Page(root, n.Path)),
		Folder: len(n.Children) > 0,
	}
	for _, l := range n.ShownUnder(root) {
		if root == address.SideBySide {
			item.Titles = append(item.Titles, navItem{Number: n.Number, Title: l.Title, Lang: l.Lang})
			continue
		}
		item.Description = l.File.Description
		if address.Root(l.Lang) != root {
			item.Lang = l.Lang
		}
	}
	return item
}

// navigation lists the course as seen from the page in dir, with the folders around current open. current may be nil.
func (s *Site) navigation(root address.Root, dir string, current *linked.Entry) []navItem {
	trail := map[*linked.Entry]*linked.Entry{} // from a folder to its child on the way to current
	for n := current; n != nil; n = n.Parent {
		trail[n.Parent] = n
	}
	small := len(s.Course.ByPath) <= navWindow

	var list func(folder *linked.Entry) []navItem
	list = func(folder *linked.Entry) (items []navItem) {
		from := 0
		if next := trail[folder]; next != nil {
			from = max(min(next.Sibling-navWindow/2, len(folder.Children)-navWindow), 0)
		}
		to := min(from+navWindow, len(folder.Children))
		more := navItem{
			Title: s.Course.Locale(root).T("nav.more"),
			URL:   address.Relative(dir, address.Page(root, folder.Path)) + "#urok:contents",
		}
		if from > 0 {
			items = append(items, more)
		}
		for _, n := range folder.Children[from:to] {
			item := s.navItem(n, root, dir)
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
	return list(s.Course.ByPath[""])
}

// contents lists all that is in a folder.
func (s *Site) contents(folder *linked.Entry, root address.Root, dir string) []navItem {
	var items []navItem
	for _, n := range folder.Children {
		item := s.navItem(n, root, dir)
		item.Children = s.contents(n, root, dir)
		items = append(items, item)
	}
	return items
}

// neighbours lead to the lessons before and after an entry. Either may be nil.
func (s *Site) neighbours(n *linked.Entry, root address.Root, dir string) (previous, next *navItem) {
	reading, after := s.Course.Reading, n.Order
	if len(n.Twins) > 0 {
		after++
	}
	if n.Order > 0 {
		previous = new(s.navItem(reading[n.Order-1], root, dir))
	}
	if after < len(reading) {
		next = new(s.navItem(reading[after], root, dir))
	}
	return previous, next
}
