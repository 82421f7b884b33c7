package site

import (
	"bytes"
	"html/template"
	"strings"
	"unicode/utf8"

	"urok/generator/internal/locale"
)

// frame is what every page's template gets: its head, and the header around its content. URLs are relative to the page.
type frame struct {
	L           *locale.Locale
	Title       string // of the page; "" on a course's front page
	Course      string
	Author      string
	Description string
	Canonical   string
	Alternates  []alternate
	NoIndex     bool
	Chooser     bool // the page that offers the languages
	Styles      []string
	Scripts     []string
	Icon        string
	Early       string // the script that runs before the first paint

	Home, Search string
	Glossary     string // "" without one
	Book         template.HTML
	Twin         *languageLink // nil in a course of one language
	Nav          []navItem
}

// alternate is the same page in one language.
type alternate struct{ Tag, URL string }

// languageLink leads to another language.
type languageLink struct {
	Lang      locale.Lang
	Name, URL string
	Sections  string // JSON: the id of each section's counterpart
}

// newFrame starts the page at /lang/page/.
func (s *Site) newFrame(lang locale.Lang, page, title string) frame {
	dir := pageDir(lang, page)
	f := s.frameAt(lang, title, func(target string) string { return relative(dir, target) })
	f.Canonical = s.absolute(dir)
	f.Nav = s.navigation(lang, dir, s.entries[page])
	if s.bilingual() {
		f.Twin = s.languageLink(lang.Other(), relative(dir, pageDir(lang.Other(), page)))
		f.Alternates = s.alternates(page)
	}
	return f
}

func (s *Site) frameAt(lang locale.Lang, title string, url func(target string) string) frame {
	f := frame{
		L: s.locales[lang], Title: title, Course: s.courseTitle(lang),
		Author: s.Course.Config.Author.In(lang), Description: s.Course.Config.Description.In(lang),
		Icon: url(s.Theme.Path("favicon.svg")), Early: url(s.Theme.Path("js/early.js")), Scripts: []string{url(s.Theme.Path("js/page.js")), url(s.Theme.Path("js/print.js"))},
		Home: url(pageDir(lang, "")), Search: url(pageDir(lang, searchPath)),
	}
	for _, name := range []string{"katex/katex.css", "style.css", "custom.css"} {
		if published := s.Theme.Path(name); published != "" {
			f.Styles = append(f.Styles, url(published))
		}
	}
	if len(s.glossary[lang]) > 0 {
		f.Glossary = url(pageDir(lang, glossaryPath))
	}
	if s.Course.Config.PDF {
		f.Book = bookLink(url(BookName(lang)), f.L.T("nav.book"), s.options.Printed[lang])
	}
	if f.Title == f.Course {
		f.Title = ""
	}
	return f
}

func (s *Site) languageLink(lang locale.Lang, url string) *languageLink {
	return &languageLink{Lang: lang, Name: s.locales[lang].T("language.name"), URL: url}
}

// alternates are the versions of a page for search engines. A lesson shown in place of its missing twin is none.
func (s *Site) alternates(page string) []alternate {
	if e := s.entries[page]; s.options.BaseURL == "" || !s.bilingual() || e != nil && len(e.twins) == 1 {
		return nil
	}
	var all []alternate
	for _, lang := range s.Course.Langs {
		all = append(all, alternate{lang.Tag(), s.absolute(pageDir(lang, page))})
	}
	return all
}

func (s *Site) addScripts(f *frame, dir string, names []string) {
	for _, name := range names {
		f.Scripts = append(f.Scripts, relative(dir, s.Theme.Path("js/"+name)))
	}
}

// courseTitle is that of course.yaml, else that of the front page.
func (s *Site) courseTitle(lang locale.Lang) string {
	if title := s.Course.Config.Title.In(lang); title != "" {
		return title
	}
	if front := s.entries[""].shown(lang); front != nil {
		return front.title
	}
	return s.locales[lang].T("course.untitled")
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

// render runs a page's template. size is about how long the page will be.
func (s *Site) render(name string, data any, size int) ([]byte, error) {
	const frameSize = 16 << 10
	page := bytes.NewBuffer(make([]byte, 0, size+frameSize))
	err := s.Theme.Execute(page, name, data)
	return page.Bytes(), err
}
