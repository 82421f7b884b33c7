package site

import (
	"context"
	"errors"
	"html/template"
	"slices"

	"urok/generator/internal/locale"
)

// pairData is what pair.html gets: twins side by side.
type pairData struct {
	frame
	Rows           [][]pairCell
	Notices        []*staleNotice
	Languages      []*languageLink
	Contents       []pairLink // on the view's front page
	Previous, Next *pairLink
}

// pairCell is one section in one language.
type pairCell struct {
	Lang locale.Lang
	HTML template.HTML // empty where the twin lacks the section
}

// pairLink leads to another pair, and names it in both languages.
type pairLink struct {
	URL    string
	Titles []navItem
}

func (s *Site) addPairs() {
	if !s.bilingual() {
		return
	}
	for _, e := range s.entries {
		var shows []*text
		if e.paired() {
			shows = []*text{e.twins[locale.Russian], e.twins[locale.Chinese]}
		}
		if e.paired() || e.Path == "" {
			s.add(pageDir(pairRoot, e.Path)+indexFile, func(ctx context.Context) ([]byte, error) { return s.pairPage(ctx, e) }, shows...)
		}
	}
}

func (s *Site) pairPage(ctx context.Context, e *entry) ([]byte, error) {
	dir, lang := pageDir(pairRoot, e.Path), s.Course.Langs[0]
	title := s.title(e, locale.Russian) + " · " + s.title(e, locale.Chinese)
	data := pairData{frame: s.frameAt(lang, title, func(target string) string { return relative(dir, target) })}
	data.Home, data.NoIndex = relative(dir, pageDir(pairRoot, "")), true
	for _, lang := range locale.Langs {
		data.Languages = append(data.Languages, s.languageLink(lang, relative(dir, pageDir(lang, e.Path))))
	}
	previous, next := s.neighbours(e, (*entry).paired)
	data.Previous, data.Next = s.pairLink(previous, dir), s.pairLink(next, dir)
	if e.Path == "" {
		for _, other := range s.reading {
			if other != e && other.paired() {
				data.Contents = append(data.Contents, *s.pairLink(other, dir))
			}
		}
	}
	if !e.paired() {
		data.Rows = [][]pairCell{nil}
		for _, lang := range locale.Langs {
			data.Rows[0] = append(data.Rows[0], pairCell{lang, template.HTML("<h1>" + template.HTMLEscapeString(s.courseTitle(lang)) + "</h1>")})
		}
	} else if err := s.fillPair(ctx, &data, e, dir); err != nil {
		return nil, err
	}
	return s.render("pair.html", data, 0)
}

func (s *Site) fillPair(ctx context.Context, data *pairData, e *entry, dir string) error {
	rows := align(e)
	data.Rows = make([][]pairCell, len(rows)+1) // the last holds the footnotes
	var scripts []string
	var failed error
	for column, lang := range locale.Langs {
		t := e.twins[lang]
		h, err := s.hostOf(ctx, stage{dir: dir, lang: lang, idPrefix: string(lang) + ":"}, t)
		if err != nil {
			return err
		}
		for i, row := range rows {
			cell := pairCell{Lang: lang}
			if row[column] == 0 {
				cell.HTML = h.title()
			}
			if row[column] >= 0 {
				cell.HTML += template.HTML(t.Doc.SectionHTML(h.view(), row[column]))
			}
			data.Rows[i] = append(data.Rows[i], cell)
		}
		data.Rows[len(rows)] = append(data.Rows[len(rows)], pairCell{lang, template.HTML(t.Doc.Footnotes(h.view()))})
		if notice := s.staleNotice(t, h.stage.idPrefix); notice != nil {
			data.Notices = append(data.Notices, notice)
		}
		scripts, failed = append(scripts, t.Scripts()...), errors.Join(failed, h.err)
	}
	data.Rows = slices.DeleteFunc(data.Rows, func(row []pairCell) bool { return row[0].HTML == "" && row[1].HTML == "" })
	slices.Sort(scripts)
	s.addScripts(&data.frame, dir, slices.Compact(scripts))
	return failed
}

func (s *Site) pairLink(e *entry, dir string) *pairLink {
	if e == nil {
		return nil
	}
	link := &pairLink{URL: relative(dir, pageDir(pairRoot, e.Path))}
	for _, lang := range locale.Langs {
		link.Titles = append(link.Titles, navItem{Number: e.Number, Title: s.title(e, lang), Lang: lang})
	}
	return link
}
