package site

import (
	"html/template"
	"strings"
	"unicode/utf8"

	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/render"
)

// layout is what every page's template gets: its head, and the header and menu around its content.
// URLs are relative to the page.
type layout struct {
	render.Head
	Home, Search string
	Appendices   []navItem
	Book         template.HTML
	Languages    []*languageLink // those that the page is not in alone
	SideBySide   *languageLink   // nil in that view, and in a course of one language
	Nav          []navItem
}

// newLayout starts the page at /root/page/. places are those in it that a switch of language keeps.
func (s *Site) newLayout(root address.Root, page, title string, places []place) layout {
	dir := address.Page(root, page)
	l := s.layoutAt(root, title, func(target string) string { return address.Relative(dir, target) })
	l.Nav = s.navigation(root, dir, s.Course.ByPath[page])
	for _, other := range s.Course.Roots() {
		switch other {
		case root:
		case address.SideBySide:
			l.SideBySide = s.languageLink(root, other, page, places)
		default:
			l.Languages = append(l.Languages, s.languageLink(root, other, page, places))
		}
	}
	if root == address.SideBySide {
		l.NoIndex = true // it repeats the pages of both languages
	} else {
		l.Canonical, l.Alternates = s.absolute(dir), s.alternates(page)
	}
	return l
}

// layoutAt is the part of a layout that needs no place in the course. url leads to a path of the site.
func (s *Site) layoutAt(root address.Root, title string, url func(target string) string) layout {
	l := layout{
		Head:   s.Renderer.Head(root, title, url),
		Home:   url(address.Page(root, "")),
		Search: url(address.Page(root, address.Search)),
	}
	for _, name := range []string{"page.js", "print.js", "justify.js"} {
		l.Scripts = append(l.Scripts, url(s.Theme.Path("js/"+name)))
	}
	for _, twins := range s.Course.AppendicesUnder(root) {
		name := twins[0].Name
		l.Appendices = append(l.Appendices, navItem{Title: l.L.T(name + ".title"), URL: url(address.Page(root, name))})
	}
	if s.Course.Config.PDF {
		l.Book = bookLink(url(address.Book(root)), l.L.T("nav.book"), s.options.Printed[root])
	}
	return l
}

// alternates are the versions of a page for search engines. A lesson shown in place of its missing twin is none.
func (s *Site) alternates(page string) []render.Alternate {
	if n := s.Course.ByPath[page]; s.options.BaseURL == "" || !s.Course.Bilingual() || n != nil && len(n.Twins) == 1 {
		return nil
	}
	var all []render.Alternate
	for _, lang := range s.Course.Langs {
		all = append(all, render.Alternate{Tag: lang.Tag(), URL: s.absolute(address.Page(lang, page))})
	}
	return all
}

func (s *Site) addScripts(l *layout, dir string, names []string) {
	for _, name := range names {
		l.Scripts = append(l.Scripts, address.Relative(dir, s.Theme.Path("js/"+name)))
	}
}

// summary cuts text to the length that search engines show.
func summary(text string) string {
	const longest = 160
	if utf8.RuneCountInString(text) <= longest {
		return text
	}
	text = string([]rune(text)[:longest])
	if space := strings.LastIndexByte(text, ' '); space > len(text)*3/4 {
		text = text[:space]
	}
	return text + "…"
}
