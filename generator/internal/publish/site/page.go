package site

import (
	"context"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/markdown"
	"urok/generator/internal/publish/render"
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
	Withheld       bool   // the preview shows solutions that the site will not
	Slides         string // the URL of its deck, or ""
	Variants       *variantChooser
	Edit, Pair     string
	Notebook       string // its address, if the lesson is one
}

func (s *Site) addPages(root address.Root) {
	page, appendix := s.page, s.appendixPage
	if root == address.SideBySide {
		page, appendix = s.pairPage, s.pairAppendixPage
	}
	for _, first := range s.Course.ByPath {
		for _, n := range first.AllVariants() {
			var shows []*linked.Text
			for _, l := range n.ShownUnder(root) {
				shows = append(shows, l.Text)
			}
			urls := pageURLs{address.Page(root, n.Path), root}
			s.add(urls.dir+address.Index, func(ctx context.Context) ([]byte, error) { return page(ctx, n, urls) }, shows...)
		}
	}
	for _, twins := range s.Course.AppendicesUnder(root) {
		var shows []*linked.Text
		for _, a := range twins {
			shows = append(shows, a.Texts()...)
		}
		urls := pageURLs{address.Page(root, twins[0].Name), root}
		s.add(urls.dir+address.Index, func(ctx context.Context) ([]byte, error) { return appendix(ctx, twins, urls) },
			shows...)
	}
}

// newPageData is what an entry's page has around its lessons.
func (s *Site) newPageData(n *linked.Entry, urls pageURLs) pageData {
	data := pageData{layout: s.newLayout(urls.root, n.Path, s.Course.TitleUnder(n, urls.root), sectionPlaces(n))}
	data.Contents = s.contents(n, urls.root, urls.dir)
	data.Variants = s.chooser(n, urls)
	if n.Variant > 1 {
		data.Title = strings.TrimPrefix(data.Title+" · "+data.Variants.Current, " · ")
		data.Nav, data.NoIndex, data.Alternates = s.navigation(urls.root, urls.dir, n.First()), true, nil
	} else {
		data.Slides = s.slidesURL(n, urls)
	}
	data.Previous, data.Next = s.neighbours(n, urls.root, urls.dir)
	if n.Number > 0 {
		data.Eyebrow = data.L.T("lesson.number", strconv.Itoa(n.Number))
	}
	var scripts []string
	for _, l := range n.ShownUnder(urls.root) {
		scripts = append(scripts, l.Scripts()...)
		data.Draft = data.Draft || l.File.Draft
		data.Withheld = l.Solutions == markdown.SolutionsMarked
	}
	slices.Sort(scripts)
	s.addScripts(&data.layout, urls.dir, slices.Compact(scripts))
	return data
}

func (s *Site) page(ctx context.Context, n *linked.Entry, urls pageURLs) ([]byte, error) {
	data, lang := s.newPageData(n, urls), locale.Lang(urls.root)
	if t := n.Shown(lang); t == nil {
		data.Lang, data.Heading = lang, render.PlainHeading(s.Course.TitleOf(n, lang))
	} else if err := s.fillLesson(ctx, &data, urls, t); err != nil {
		return nil, err
	}
	return s.Renderer.Page("page.html", data, len(data.Body))
}

func (s *Site) fillLesson(ctx context.Context, data *pageData, urls pageURLs, t *linked.Lesson) error {
	target := urls.target(t.Lang)
	data.Stale, target.Inserts = s.staleness(t, target)
	text, err := s.Renderer.Text(ctx, t.Text, target)
	if err != nil {
		return err
	}
	data.Lang, data.Edit = t.Lang, s.editURL(t)
	data.Heading, data.Body, data.Outline = text.Heading(), text.Body(), text.Outline()
	if t.File.Description != "" {
		data.Description = t.File.Description
	} else if lead := t.Lead(); lead != "" && (t.Entry.Path != "" || data.Description == "") {
		data.Description = summary(lead)
	}
	data.Untranslated = address.Root(t.Lang) != urls.root
	if data.Untranslated {
		data.Canonical = s.absolute(address.Page(t.Lang, t.Entry.Path))
	}
	if t.File.IsNotebook() {
		data.Notebook = address.Relative(urls.dir, notebookPath(t))
	}
	if t.Entry.Paired() {
		data.Pair = data.SideBySide.URL
	}
	return text.Err()
}

// appendixData is what the template of an appendix gets, such as glossary.html.
type appendixData struct {
	layout
	render.Appendix
}

func (s *Site) appendixLayout(name string, root address.Root) layout {
	return s.newLayout(root, name, s.Course.Locale(root).T(name+".title"), s.itemPlaces(name))
}

func (s *Site) appendixPage(ctx context.Context, twins []*linked.Appendix, urls pageURLs) ([]byte, error) {
	a := twins[0]
	rendered, err := s.Renderer.Appendix(ctx, a, urls.target(a.Lang))
	if err != nil {
		return nil, err
	}
	return s.Renderer.Page(a.Name+".html", appendixData{s.appendixLayout(a.Name, urls.root), rendered}, len(rendered.Body))
}
