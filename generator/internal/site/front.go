package site

import (
	"context"
	"encoding/xml"
	"strings"

	"urok/generator/internal/locale"
)

// frontData is what home.html and 404.html get: a way into each language.
type frontData struct {
	frame
	Doors []door
	Pair  string // the side-by-side view, in a course of two languages
}

type door struct {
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
		data := s.frontData(func(target string) string { return s.basePath() + escapePath(target) })
		data.Title, data.NoIndex = "404", true
		return s.render("404.html", data, 0)
	})
	if !s.bilingual() {
		s.addRedirect("", pageDir(s.Course.Langs[0], ""), s.Course.Langs[0], s.entries[""])
		return
	}
	s.add(indexFile, func(context.Context) ([]byte, error) {
		data := s.frontData(escapePath)
		data.Canonical, data.Alternates, data.Chooser = s.absolute(""), s.alternates(""), true
		if other := s.courseTitle(s.Course.Langs[1]); other != data.Course {
			data.Course += " · " + other
		}
		return s.render("home.html", data, 0)
	})
}

func (s *Site) frontData(url func(target string) string) frontData {
	data := frontData{frame: s.frameAt(s.Course.Langs[0], "", url)}
	for _, lang := range s.Course.Langs {
		data.Doors = append(data.Doors, door{
			s.locales[lang], s.courseTitle(lang), s.Course.Config.Description.In(lang), url(pageDir(lang, "")), url(pageDir(lang, searchPath)),
		})
	}
	if s.bilingual() {
		data.Pair = url(pageDir(pairRoot, ""))
	}
	return data
}

// addRedirects keeps old addresses alive. Twins share their place, so the aliases of either hold for both.
func (s *Site) addRedirects() {
	for _, t := range s.texts {
		if t.file == nil {
			continue
		}
		for _, alias := range t.file.Aliases {
			for _, lang := range s.Course.Langs {
				s.addRedirect(pageDir(lang, alias.Path), pageDir(lang, t.entry.Path), lang, t.entry)
			}
			if t.entry.paired() {
				s.addRedirect(pageDir(pairRoot, alias.Path), pageDir(pairRoot, t.entry.Path), t.lang, t.entry)
			}
		}
	}
}

func (s *Site) addRedirect(dir, target string, lang locale.Lang, to *entry) {
	if s.files[dir+indexFile] != nil {
		return
	}
	s.add(dir+indexFile, func(context.Context) ([]byte, error) {
		return s.render("redirect.html", redirectData{
			L: s.locales[lang], Title: s.title(to, lang), URL: relative(dir, target), Canonical: s.absolute(target),
			Script: relative(dir, s.Theme.Path("js/early.js")), Icon: relative(dir, s.Theme.Path("favicon.svg")),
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
			for _, place := range s.Course.Entries {
				if place.Lessons[lang] != nil || len(place.Lessons) == 0 {
					all.URLs = append(all.URLs, sitemapURL{s.absolute(pageDir(lang, place.Path))})
				}
			}
			if len(s.glossary[lang]) > 0 {
				all.URLs = append(all.URLs, sitemapURL{s.absolute(pageDir(lang, glossaryPath))})
			}
		}
		encoded, err := xml.MarshalIndent(all, "", " ")
		return []byte(xml.Header + string(encoded) + "\n"), err
	})
}
