package site

import (
	"context"
	"html/template"
	"strconv"

	"urok/generator/internal/locale"
	"urok/generator/internal/markdown"
)

// pageData is what page.html gets, for a lesson or a folder.
type pageData struct {
	frame
	Lang           locale.Lang // of the article
	Eyebrow        string      // "Урок 2"
	Heading, Body  template.HTML
	Outline        []outlineItem
	Contents       []navItem // of a folder
	Previous, Next *navItem
	Untranslated   bool
	Stale          *staleNotice
	Draft          bool
	Edit, Pair     string
}

// outlineItem is a heading in a lesson's contents.
type outlineItem struct {
	URL   template.URL
	Title template.HTML
	Plain string
	Inner bool
}

func (s *Site) addPages() {
	for _, e := range s.entries {
		for _, lang := range s.Course.Langs {
			var shows []*text
			if t := e.shown(lang); t != nil {
				shows = append(shows, t)
			}
			s.add(pageDir(lang, e.Path)+indexFile, func(ctx context.Context) ([]byte, error) { return s.page(ctx, e, lang) }, shows...)
		}
	}
}

func (s *Site) page(ctx context.Context, e *entry, lang locale.Lang) ([]byte, error) {
	dir := pageDir(lang, e.Path)
	data := pageData{frame: s.newFrame(lang, e.Path, s.title(e, lang)), Lang: lang, Contents: s.contents(e, lang, dir)}
	previous, next := s.neighbours(e, func(*entry) bool { return true })
	if previous != nil {
		data.Previous = new(s.navItem(previous, lang, dir))
	}
	if next != nil {
		data.Next = new(s.navItem(next, lang, dir))
	}
	if e.Number > 0 {
		data.Eyebrow = data.L.T("lesson.number", strconv.Itoa(e.Number))
	}
	if t := e.shown(lang); t == nil {
		data.Heading = template.HTML("<h1>" + template.HTMLEscapeString(s.title(e, lang)) + "</h1>")
	} else if err := s.fillLesson(ctx, &data, stage{dir: dir, lang: lang}, t); err != nil {
		return nil, err
	}
	return s.render("page.html", data, len(data.Body))
}

func (s *Site) fillLesson(ctx context.Context, data *pageData, st stage, t *text) error {
	h, err := s.hostOf(ctx, st, t)
	if err != nil {
		return err
	}
	data.Lang, data.Draft, data.Edit = t.lang, t.file.Draft, s.editURL(t)
	data.Heading, data.Body, data.Outline = h.title(), template.HTML(t.Doc.HTML(h.view())), outline(t, h.view())
	s.addScripts(&data.frame, st.dir, t.Scripts())
	if t.file.Description != "" {
		data.Description = t.file.Description
	} else if lead := t.Lead(); lead != "" && (t.entry.Path != "" || data.Description == "") {
		data.Description = summary(lead)
	}
	if data.Untranslated = t.lang != st.lang; data.Untranslated {
		data.Canonical = s.absolute(pageDir(t.lang, t.entry.Path))
	}
	if t.entry.paired() {
		data.Pair = relative(st.dir, pageDir(pairRoot, t.entry.Path))
		data.Twin.Sections = sectionMap(t)
		data.Stale = s.staleNotice(t, "")
	}
	return h.err
}

// outline lists the two highest levels of a lesson's headings.
func outline(t *text, view markdown.View) []outlineItem {
	top := 6
	for _, section := range t.Doc.Sections[1:] {
		top = min(top, section.Heading.Level)
	}
	var items []outlineItem
	for _, section := range t.Doc.Sections[1:] {
		if h := section.Heading; h.Level <= top+1 && t.HeadingText(h) != "" {
			items = append(items, outlineItem{fragmentURL(view.IDPrefix + t.ID(h.Anchor)), template.HTML(h.HTML(view, true)), t.HeadingText(h), h.Level > top})
		}
	}
	return items
}
