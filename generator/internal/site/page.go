package site

import (
	"context"
	"html/template"
	"strconv"

	"urok/generator/internal/address"
	"urok/generator/internal/linked"
	"urok/generator/internal/locale"
	"urok/generator/internal/render"
)

// pageData is what page.html gets, for a lesson or a folder.
type pageData struct {
	layout
	Lang           locale.Lang // of the article
	Eyebrow        string      // "Урок 2"
	Heading, Body  template.HTML
	Outline        []render.OutlineItem
	Contents       []navItem // of a folder
	Previous, Next *navItem
	Untranslated   bool
	Stale          *staleNotice
	Draft          bool
	Edit, Pair     string
}

func (s *Site) addPages() {
	for _, n := range s.Course.Nodes {
		for _, lang := range s.Course.Langs {
			var shows []*linked.Text
			if t := n.Shown(lang); t != nil {
				shows = append(shows, t.Text)
			}
			s.add(address.Page(lang, n.Path)+address.Index, func(ctx context.Context) ([]byte, error) { return s.page(ctx, n, lang) }, shows...)
		}
	}
}

func (s *Site) page(ctx context.Context, n *linked.Node, lang locale.Lang) ([]byte, error) {
	dir := address.Page(lang, n.Path)
	data := pageData{layout: s.newLayout(lang, n.Path, s.Course.TitleOf(n, lang)), Lang: lang, Contents: s.contents(n, lang, dir)}
	previous, next := s.neighbours(n, func(*linked.Node) bool { return true })
	if previous != nil {
		data.Previous = new(s.navItem(previous, lang, dir))
	}
	if next != nil {
		data.Next = new(s.navItem(next, lang, dir))
	}
	if n.Number > 0 {
		data.Eyebrow = data.L.T("lesson.number", strconv.Itoa(n.Number))
	}
	if t := n.Shown(lang); t == nil {
		data.Heading = render.PlainHeading(s.Course.TitleOf(n, lang))
	} else if err := s.fillLesson(ctx, &data, pageURLs{dir, lang}, t); err != nil {
		return nil, err
	}
	return s.Renderer.Page("page.html", data, len(data.Body))
}

func (s *Site) fillLesson(ctx context.Context, data *pageData, urls pageURLs, t *linked.Lesson) error {
	text, err := s.Renderer.Text(ctx, t.Text, render.Target{URLs: urls})
	if err != nil {
		return err
	}
	data.Lang, data.Draft, data.Edit = t.Lang, t.File.Draft, s.editURL(t)
	data.Heading, data.Body, data.Outline = text.Heading(), text.Body(), text.Outline()
	s.addScripts(&data.layout, urls.dir, t.Scripts())
	if t.File.Description != "" {
		data.Description = t.File.Description
	} else if lead := t.Lead(); lead != "" && (t.Node.Path != "" || data.Description == "") {
		data.Description = summary(lead)
	}
	data.Untranslated = t.Lang != urls.lang
	if data.Untranslated {
		data.Canonical = s.absolute(address.Page(t.Lang, t.Node.Path))
	}
	if t.Node.Paired() {
		data.Pair = address.Relative(urls.dir, address.Page(address.SideBySide, t.Node.Path))
		data.Twin.Sections = sectionMap(t)
		data.Stale = s.staleNotice(t, render.Target{})
	}
	return text.Err()
}

// appendixData is what the template of an appendix gets, such as glossary.html.
type appendixData struct {
	layout
	render.Appendix
}

func (s *Site) addAppendix(a *linked.Appendix) {
	dir := address.Page(a.Lang, a.Name)
	s.add(dir+address.Index, func(ctx context.Context) ([]byte, error) {
		rendered, err := s.Renderer.Appendix(ctx, a, render.Target{URLs: pageURLs{dir, a.Lang}})
		if err != nil {
			return nil, err
		}
		return s.Renderer.Page(a.Name+".html", appendixData{s.newLayout(a.Lang, a.Name, a.Title), rendered}, len(rendered.Body))
	}, a.Texts()...)
}
