package site

import (
	"context"
	"encoding/xml"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
)

// frontData is what home.html and 404.html get.
type frontData struct {
	layout
	Choices []languageChoice
	Pair    string // the side-by-side view, in a course of two languages
}

// languageChoice offers the course in one language.
type languageChoice struct {
	L                  *locale.Locale
	Title, Description string
	URL, Search        string
}

// redirectData is what redirect.html gets.
type redirectData struct {
	L                     *locale.Locale
	Title, URL, Canonical string
	Script, Icon          string
}

func (s *Site) addFrontPages() {
	// The host serves this page at any depth, so its links cannot be relative.
	s.add("404.html", func(context.Context) ([]byte, error) {
		data := s.frontData(func(target string) string { return s.basePath() + address.Escape(target) })
		data.Title, data.NoIndex = "404", true
		return s.Renderer.Page("404.html", data, 0)
	})
	if !s.Course.Bilingual() {
		s.addRedirect("", address.Page(s.Course.Langs[0], ""), s.Course.Langs[0], s.Course.ByPath[""])
		return
	}
	s.add(address.Index, func(context.Context) ([]byte, error) {
		data := s.frontData(address.Escape)
		data.Canonical, data.Alternates, data.Chooser = s.absolute(""), s.alternates(""), true
		if other := s.Course.Title(s.Course.Langs[1]); other != data.Course {
			data.Course += " · " + other
		}
		return s.Renderer.Page("home.html", data, 0)
	})
}

func (s *Site) frontData(url func(target string) string) frontData {
	data := frontData{layout: s.layoutAt(address.Root(s.Course.Langs[0]), "", url)}
	for _, lang := range s.Course.Langs {
		data.Choices = append(data.Choices, languageChoice{
			L: s.Course.Locales[lang], Title: s.Course.Title(lang), Description: s.Course.Config.Description.In(lang),
			URL: url(address.Page(lang, "")), Search: url(address.Page(lang, address.Search)),
		})
	}
	if s.Course.Bilingual() {
		data.Pair = url(address.Page(address.SideBySide, ""))
	}
	return data
}

// addRedirects keeps old addresses alive. Twins share their place, so the aliases of either hold for both.
func (s *Site) addRedirects() {
	for _, t := range s.Course.Lessons {
		for _, alias := range t.File.Aliases {
			for _, lang := range s.Course.Langs {
				s.addRedirect(address.Page(lang, alias.Path), address.Page(lang, t.Entry.Path), lang, t.Entry)
			}
			if s.Course.Bilingual() {
				const both = address.SideBySide
				s.addRedirect(address.Page(both, alias.Path), address.Page(both, t.Entry.Path), t.Lang, t.Entry)
			}
		}
	}
}

func (s *Site) addRedirect(dir, target string, lang locale.Lang, to *linked.Entry) {
	if s.files[dir+address.Index] != nil {
		return
	}
	s.add(dir+address.Index, func(context.Context) ([]byte, error) {
		url := func(path string) string { return address.Relative(dir, path) }
		return s.Renderer.Page("redirect.html", redirectData{
			L: s.Course.Locales[lang], Title: s.Course.TitleOf(to, lang), URL: url(target), Canonical: s.absolute(target),
			Script: url(s.Theme.Path("js/early.js")), Icon: url(s.Theme.Path("favicon.svg")),
		}, 0)
	})
}

type sitemap struct {
	XMLName xml.Name     `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
	URLs    []sitemapURL `xml:"url"`
}

type sitemapURL struct {
	Location string `xml:"loc"`
}

// addSitemap needs a base URL with a host, since a sitemap holds only whole URLs.
func (s *Site) addSitemap() {
	if s.options.BaseURL == "" || strings.HasPrefix(s.options.BaseURL, "/") {
		return
	}
	s.add("sitemap.xml", func(context.Context) ([]byte, error) {
		var all sitemap
		for _, lang := range s.Course.Langs {
			for _, entry := range s.Course.Entries {
				if entry.Lessons[lang] != nil || len(entry.Lessons) == 0 {
					all.URLs = append(all.URLs, sitemapURL{s.absolute(address.Page(lang, entry.Path))})
				}
			}
			for _, a := range s.Course.Appendices[lang] {
				all.URLs = append(all.URLs, sitemapURL{s.absolute(address.Page(lang, a.Name))})
			}
		}
		encoded, err := xml.MarshalIndent(all, "", " ")
		return []byte(xml.Header + string(encoded) + "\n"), err
	})
}
