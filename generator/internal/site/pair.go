package site

import (
	"context"
	"errors"
	"html/template"
	"slices"

	"urok/generator/internal/address"
	"urok/generator/internal/linked"
	"urok/generator/internal/locale"
	"urok/generator/internal/render"
)

// pairData is what pair.html gets: twins side by side.
type pairData struct {
	layout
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
	if !s.Course.Bilingual() {
		return
	}
	for _, n := range s.Course.Nodes {
		var shows []*linked.Text
		if n.Paired() {
			shows = []*linked.Text{n.Twins[locale.Russian].Text, n.Twins[locale.Chinese].Text}
		}
		if n.Paired() || n.Path == "" {
			s.add(address.Page(address.SideBySide, n.Path)+address.Index, func(ctx context.Context) ([]byte, error) { return s.pairPage(ctx, n) }, shows...)
		}
	}
}

func (s *Site) pairPage(ctx context.Context, n *linked.Node) ([]byte, error) {
	dir, lang := address.Page(address.SideBySide, n.Path), s.Course.Langs[0]
	title := s.Course.TitleOf(n, locale.Russian) + " · " + s.Course.TitleOf(n, locale.Chinese)
	data := pairData{layout: s.layoutAt(lang, title, func(target string) string { return address.Relative(dir, target) })}
	data.Home, data.NoIndex = address.Relative(dir, address.Page(address.SideBySide, "")), true
	for _, lang := range locale.Langs {
		data.Languages = append(data.Languages, s.languageLink(lang, address.Relative(dir, address.Page(lang, n.Path))))
	}
	previous, next := s.neighbours(n, (*linked.Node).Paired)
	data.Previous, data.Next = s.pairLink(previous, dir), s.pairLink(next, dir)
	if n.Path == "" {
		for _, other := range s.Course.Reading {
			if other != n && other.Paired() {
				data.Contents = append(data.Contents, *s.pairLink(other, dir))
			}
		}
	}
	if !n.Paired() {
		data.Rows = [][]pairCell{nil}
		for _, lang := range locale.Langs {
			data.Rows[0] = append(data.Rows[0], pairCell{lang, render.PlainHeading(s.Course.Title(lang))})
		}
	} else if err := s.fillPair(ctx, &data, n, dir); err != nil {
		return nil, err
	}
	return s.Renderer.Page("pair.html", data, 0)
}

func (s *Site) fillPair(ctx context.Context, data *pairData, n *linked.Node, dir string) error {
	rows := n.Align()
	data.Rows = make([][]pairCell, len(rows)+1) // the last holds the footnotes
	var scripts []string
	var failed error
	for column, lang := range locale.Langs {
		t := n.Twins[lang]
		target := render.Target{URLs: pageURLs{dir, lang}, IDPrefix: string(lang) + ":"}
		text, err := s.Renderer.Text(ctx, t.Text, target)
		if err != nil {
			return err
		}
		for i, row := range rows {
			cell := pairCell{Lang: lang}
			if row[column] == 0 {
				cell.HTML = text.Heading()
			}
			if row[column] >= 0 {
				cell.HTML += text.Section(row[column])
			}
			data.Rows[i] = append(data.Rows[i], cell)
		}
		data.Rows[len(rows)] = append(data.Rows[len(rows)], pairCell{lang, text.Footnotes()})
		if notice := s.staleNotice(t, target); notice != nil {
			data.Notices = append(data.Notices, notice)
		}
		scripts = append(scripts, t.Scripts()...)
		failed = errors.Join(failed, text.Err())
	}
	data.Rows = slices.DeleteFunc(data.Rows, func(row []pairCell) bool { return row[0].HTML == "" && row[1].HTML == "" })
	slices.Sort(scripts)
	s.addScripts(&data.layout, dir, slices.Compact(scripts))
	return failed
}

func (s *Site) pairLink(n *linked.Node, dir string) *pairLink {
	if n == nil {
		return nil
	}
	link := &pairLink{URL: address.Relative(dir, address.Page(address.SideBySide, n.Path))}
	for _, lang := range locale.Langs {
		link.Titles = append(link.Titles, navItem{Number: n.Number, Title: s.Course.TitleOf(n, lang), Lang: lang})
	}
	return link
}
