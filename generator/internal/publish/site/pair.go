package site

import (
	"context"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/render"
)

// pairData is what pair.html gets: a page of the side-by-side view.
type pairData struct {
	pageData
	Rows    [][]render.Cell
	Notices []*staleNotice
	Lacking *locale.Locale // of the language that has no such lesson, if the other has
}

func (s *Site) pairPage(ctx context.Context, n *linked.Entry, urls pageURLs) ([]byte, error) {
	data := pairData{pageData: s.newPageData(n, urls)}
	var err error
	data.Rows, _, err = s.Renderer.Columns(ctx, n, func(l *linked.Lesson) render.Target {
		target := urls.target(l.Lang)
		if notice, marks := s.staleness(l, target); notice != nil {
			data.Notices, target.Inserts = append(data.Notices, notice), marks
		}
		if !n.Paired() {
			data.Lacking = s.Course.Locales[l.Lang.Other()]
		}
		return target
	})
	if err != nil {
		return nil, err
	}
	return s.Renderer.Page("pair.html", data, render.Size(data.Rows))
}

func (s *Site) pairAppendixPage(ctx context.Context, twins []*linked.Appendix, urls pageURLs) ([]byte, error) {
	rows, err := s.Renderer.AppendixColumns(ctx, twins, urls.target)
	if err != nil {
		return nil, err
	}
	data := pairData{pageData: pageData{layout: s.appendixLayout(twins[0].Name, urls.root)}, Rows: rows}
	return s.Renderer.Page("pair.html", data, render.Size(rows))
}
