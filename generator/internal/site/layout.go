package site

import (
	"html/template"
	"strings"
	"unicode/utf8"

	"urok/generator/internal/address"
	"urok/generator/internal/linked"
	"urok/generator/internal/locale"
	"urok/generator/internal/render"
)

// layout is what every page's template gets: its head, and the header and menu around its content.
// URLs are relative to the page.
type layout struct {
	render.Head
	Home, Search string
	Appendices   []navItem
	Glossary     string // for a course's own templates; "" without one
	Book         template.HTML
	Twin         *languageLink // nil in a course of one language
	Nav          []navItem
}

// languageLink leads to another language.
type languageLink struct {
	Lang      locale.Lang
	Name, URL string
	Sections  string // JSON: the id of each section's counterpart
}

// newLayout starts the page at /lang/page/.
func (s *Site) newLayout(lang locale.Lang, page, title string) layout {
	dir := address.Page(lang, page)
	l := s.layoutAt(lang, title, func(target string) string { return address.Relative(dir, target) })
	l.Canonical = s.absolute(dir)
	l.Nav = s.navigation(lang, dir, s.Course.Nodes[page])
	if s.Course.Bilingual() {
		l.Twin = s.languageLink(lang.Other(), address.Relative(dir, address.Page(lang.Other(), page)))
		l.Alternates = s.alternates(page)
	}
	return l
}

// layoutAt is the part of a layout that needs no place in the course. url leads to a path of the site.
func (s *Site) layoutAt(lang locale.Lang, title string, url func(target string) string) layout {
	l := layout{Head: s.Renderer.Head(lang, title, url), Home: url(address.Page(lang, "")), Search: url(address.Page(lang, address.Search))}
	l.Scripts = []string{url(s.Theme.Path("js/page.js")), url(s.Theme.Path("js/print.js"))}
	for _, a := range s.Course.Appendices[lang] {
		l.Appendices = append(l.Appendices, navItem{Title: a.Title, URL: url(address.Page(lang, a.Name))})
	}
	if s.Course.Appendix(lang, linked.Glossary) != nil {
		l.Glossary = url(address.Page(lang, linked.Glossary))
	}
	if s.Course.Config.PDF {
		l.Book = bookLink(url(address.Book(lang)), l.L.T("nav.book"), s.options.Printed[lang])
	}
	return l
}

func (s *Site) languageLink(lang locale.Lang, url string) *languageLink {
	return &languageLink{Lang: lang, Name: s.Course.Locales[lang].T("language.name"), URL: url}
}

// alternates are the versions of a page for search engines. A lesson shown in place of its missing twin is none.
func (s *Site) alternates(page string) []render.Alternate {
	if n := s.Course.Nodes[page]; s.options.BaseURL == "" || !s.Course.Bilingual() || n != nil && len(n.Twins) == 1 {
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
