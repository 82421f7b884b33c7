package render

import (
	"context"
	"errors"
	"html/template"
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
)

// Cell is one language's part of a row. A row has one cell where there is no twin.
type Cell struct {
	Lang locale.Lang
	HTML template.HTML // empty where the twin lacks the section
}

// Columns sets an entry's lessons side by side, section beside section. It also returns the text of each column.
func (r *Renderer) Columns(
	ctx context.Context,
	n *linked.Entry,
	target func(*linked.Lesson) Target,
) ([][]Cell, []*Rendition, error) {
	lessons, sections := n.ShownUnder(address.SideBySide), n.Rows()
	if len(lessons) == 0 {
		titles := make([]Cell, len(locale.Langs))
		for i, lang := range locale.Langs {
			titles[i] = Cell{lang, PlainHeading(r.Course.TitleOf(n, lang))}
		}
		return [][]Cell{slices.CompactFunc(titles, func(a, b Cell) bool { return a.HTML == b.HTML })}, nil, nil
	}
	var (
		rows   = make([][]Cell, len(sections)+1) // the last holds the footnotes
		texts  []*Rendition
		failed error
	)
	for _, l := range lessons {
		text, err := r.Text(ctx, l.Text, target(l))
		if err != nil {
			return nil, nil, err
		}
		for i, row := range sections {
			cell := Cell{Lang: l.Lang}
			if section, ok := row[l.Lang]; ok && section == 0 {
				cell.HTML = text.Heading() + text.Section(0)
			} else if ok {
				cell.HTML = text.Section(section)
			}
			rows[i] = append(rows[i], cell)
		}
		rows[len(sections)] = append(rows[len(sections)], Cell{l.Lang, text.Footnotes()})
		texts, failed = append(texts, text), errors.Join(failed, text.Err())
	}
	isEmpty := func(row []Cell) bool { return row[0].HTML == "" && row[len(row)-1].HTML == "" }
	return slices.DeleteFunc(rows, isEmpty), texts, failed
}

// AppendixColumns sets the languages of an appendix side by side. Glossaries go term beside term, in the order of the first.
func (r *Renderer) AppendixColumns(
	ctx context.Context,
	twins []*linked.Appendix,
	target func(locale.Lang) Target,
) ([][]Cell, error) {
	rows := [][]Cell{nil}
	rowOf := map[string]int{} // by a term's key
	for _, a := range twins {
		rendered, err := r.Appendix(ctx, a, target(a.Lang))
		if err != nil {
			return nil, err
		}
		first := Cell{a.Lang, PlainHeading(a.Title)}
		if rendered.Terms == nil {
			first.HTML += rendered.Body
		}
		rows[0] = append(rows[0], first)
		for _, term := range rendered.Terms {
			if rowOf[term.Key] == 0 {
				rowOf[term.Key], rows = len(rows), append(rows, nil)
			}
			html, err := r.Page("terms", []Term{term}, 0)
			if err != nil {
				return nil, err
			}
			rows[rowOf[term.Key]] = append(rows[rowOf[term.Key]], Cell{a.Lang, template.HTML(html)})
		}
	}
	return rows, nil
}

// Size is the length of the HTML in rows.
func Size(rows [][]Cell) (size int) {
	for _, cell := range slices.Concat(rows...) {
		size += len(cell.HTML)
	}
	return size
}
