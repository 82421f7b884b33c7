package book

import (
	"context"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/render"
)

// chapter is a lesson, a folder's page, or the mere title of a folder that has none.
type chapter struct {
	Number        int
	Title         string
	Folder        bool
	Lacking       *locale.Locale // in a book of both languages: that which has no such lesson
	Lang          locale.Lang    // of its text, if that is not the book's
	ID            string
	Depth         int         // how many of the book's folders it lies in
	Language      locale.Lang // of its text
	Variant       string      // "Вариант 7", in a print of all variants
	Eyebrow       string
	Name          template.HTML // its title with formulas, to stand in a link
	Heading, Body template.HTML
	Rows          [][]render.Cell // in place of Heading and Body, in a book of both languages
	Sections      []render.OutlineItem
}

// Label names the chapter in its running head and its bookmark.
func (c chapter) Label() string {
	label := c.Title
	if c.Number > 0 {
		label = strconv.Itoa(c.Number) + ". " + label
	}
	if c.Variant != "" { // first, since a long running head is cut short
		label = c.Variant + " · " + label
	}
	return label
}

// LevelOf is how deep a section of the chapter lies among the bookmarks.
func (c chapter) LevelOf(section render.OutlineItem) int {
	if section.Inner {
		return c.Depth + 2
	}
	return c.Depth + 1
}

func (b *Book) chapter(ctx context.Context, n *linked.Entry) (chapter, error) {
	l := b.course.Locale(b.root)
	c := chapter{ID: b.ids[n], Number: n.Number, Title: b.course.TitleUnder(n, b.root), Language: l.Lang}
	c.Folder = len(n.Children) > 0 && n.Parent != nil
	for folder := n.Parent; b.ids[folder] != "" && folder.Parent != nil; folder = folder.Parent {
		c.Depth++
	}
	if n.Number > 0 {
		c.Eyebrow = l.T("lesson.number", strconv.Itoa(n.Number))
	}
	if len(n.AllVariants()) > 1 {
		variant := l.T("variant.title", strconv.Itoa(n.Variant))
		if c.Eyebrow = strings.TrimPrefix(c.Eyebrow+" · "+variant, " · "); b.options.Variants {
			c.Variant = variant
		}
	}
	switch {
	case len(n.Twins) == 0:
		c.Name, c.Heading = template.HTML(template.HTMLEscapeString(c.Title)), render.PlainHeading(c.Title)
		return c, nil
	case b.root == address.SideBySide:
		return c, b.fillColumns(ctx, &c, n)
	}
	lesson := n.Shown(l.Lang)
	text, err := b.renderer.Text(ctx, lesson.Text, b.target(c.ID, lesson.Lang))
	if err != nil {
		return c, err
	}
	if lesson.Lang != l.Lang {
		c.Lang, c.Language = lesson.Lang, lesson.Lang
	}
	c.Name, c.Heading = text.Name(), text.Heading()
	c.Body, c.Sections = text.Body(), text.Outline()
	return c, text.Err()
}

// fillColumns sets twins side by side, and gives each pair of sections one line of the contents.
func (b *Book) fillColumns(ctx context.Context, c *chapter, n *linked.Entry) error {
	rows, texts, err := b.renderer.Columns(ctx, n, func(l *linked.Lesson) render.Target { return b.target(c.ID, l.Lang) })
	if err != nil {
		return err
	}
	c.Rows = rows
	sections := n.Rows()
	lines := make([]render.OutlineItem, len(sections))
	for column, l := range n.ShownUnder(b.root) {
		if !n.Paired() {
			c.Lacking = b.course.Locales[l.Lang.Other()]
		}
		c.Name = joinNames(c.Name, l.Lang, texts[column].Name())
		for _, item := range texts[column].Outline() {
			line := &lines[slices.IndexFunc(sections, func(row linked.Row) bool { return row[l.Lang] == item.Section })]
			item.Title = joinNames(line.Title, l.Lang, item.Title)
			if line.URL != "" {
				item.URL, item.Plain = line.URL, line.Plain+locale.Separator+item.Plain
			}
			*line = item
		}
	}
	c.Sections = slices.DeleteFunc(lines, func(line render.OutlineItem) bool { return line.URL == "" })
	return nil
}

// joinNames adds a name in lang to the one in the other language, which may be "".
func joinNames(first template.HTML, lang locale.Lang, name template.HTML) template.HTML {
	if first != "" {
		first += locale.Separator
	}
	return first + template.HTML(`<span lang="`+lang.Tag()+`">`) + name + "</span>"
}

// appendix is the chapter of an appendix.
type appendix struct {
	render.Appendix
	Rows [][]render.Cell // in place of its title and Body, in a book of both languages
}

func (b *Book) appendix(ctx context.Context, twins []*linked.Appendix) (a appendix, err error) {
	name := twins[0].Name
	target := func(lang locale.Lang) render.Target { return b.target(name, lang) }
	if b.root != address.SideBySide {
		a.Appendix, err = b.renderer.Appendix(ctx, twins[0], target(twins[0].Lang))
		return a, err
	}
	a.Name, a.Label = name, b.course.Locale(b.root).T(name+".title")
	a.Rows, err = b.renderer.AppendixColumns(ctx, twins, target)
	return a, err
}
