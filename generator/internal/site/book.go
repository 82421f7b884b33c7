package site

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/locale"
	"urok/generator/internal/markdown"
)

// bookGlossary is the id of the glossary in a book. Each lesson's is "l" and a number.
const bookGlossary = "glossary"

// Edition says what goes into a book.
type Edition struct {
	Only        string // one lesson or folder, named as for Pair; "" for the whole course
	NoSolutions bool
}

// Handout reports whether the edition leaves anything out.
func (e Edition) Handout() bool { return e != Edition{} }

// Book is a language's lessons on one page at the root of the site, ready to be printed.
type Book struct {
	site     *Site
	lang     locale.Lang
	edition  Edition
	entries  []*entry // in reading order
	ids      map[*entry]string
	glossary bool
}

// bookData is what book.html gets.
type bookData struct {
	frame
	Whole       bool // it has a title page and contents
	NoSolutions bool
	Address     string // of the site, or ""
	Chapters    []chapter
	Terms       []termData
}

// Quote makes text a CSS string. In a CSS string of its own, html/template would take it for a URL.
func (bookData) Quote(text string) template.CSS {
	var escaped strings.Builder
	for _, char := range text {
		fmt.Fprintf(&escaped, `\%06x`, char)
	}
	return template.CSS(`"` + escaped.String() + `"`)
}

// chapter is a lesson, a folder's page, or the mere title of a folder that has none.
type chapter struct {
	navItem
	ID            string
	Depth         int         // how many of the book's folders it lies in
	Language      locale.Lang // of its text
	Eyebrow       string
	Name          template.HTML // its title with formulas, to stand in a link
	Heading, Body template.HTML
	Sections      []outlineItem
}

// Label names the chapter in its running head and its bookmark.
func (c chapter) Label() string {
	if c.Number == 0 {
		return c.Title
	}
	return strconv.Itoa(c.Number) + ". " + c.Title
}

// LevelOf is how deep a section of the chapter lies among the bookmarks.
func (c chapter) LevelOf(section outlineItem) int {
	if section.Inner {
		return c.Depth + 2
	}
	return c.Depth + 1
}

// Book chooses the lessons of an edition. It fails only if the edition names no lesson.
func (s *Site) Book(lang locale.Lang, edition Edition) (*Book, error) {
	b := &Book{site: s, lang: lang, edition: edition, ids: map[*entry]string{}}
	if edition.Only == "" {
		b.add(s.entries[""])
		b.glossary = len(s.glossary[lang]) > 0
		return b, nil
	}
	e := s.entries[edition.Only] // find knows no folder without a page
	if e == nil {
		var err error
		if e, err = s.find(edition.Only); err != nil {
			return nil, err
		}
	}
	if e.parent == nil {
		b.entries, b.ids[e] = []*entry{e}, "l1" // the front page, rather than all that is under it
	} else {
		b.add(e)
	}
	return b, nil
}

func (b *Book) add(e *entry) {
	if e.parent != nil || len(e.twins) > 0 {
		b.entries = append(b.entries, e)
		b.ids[e] = "l" + strconv.Itoa(len(b.entries))
	}
	for _, child := range e.children {
		b.add(child)
	}
}

// HTML renders the book. A template that fails gives a *theme.Error.
func (b *Book) HTML(ctx context.Context) ([]byte, error) {
	s := b.site
	data := bookData{
		frame: s.frameAt(b.lang, "", escapePath), Whole: b.edition.Only == "",
		NoSolutions: b.edition.NoSolutions, Address: s.options.BaseURL,
	}
	data.Scripts = []string{s.Theme.Path("js/print.js")}
	size := 0
	for _, e := range b.entries {
		c, err := b.chapter(ctx, e)
		if err != nil {
			return nil, err
		}
		data.Chapters, size = append(data.Chapters, c), size+len(c.Body)
	}
	if !data.Whole {
		data.Title = data.Chapters[0].Title
	}
	if b.glossary {
		var err error
		if data.Terms, err = s.terms(ctx, b.stage(bookGlossary)); err != nil {
			return nil, err
		}
	}
	return s.render("book.html", data, size)
}

func (b *Book) chapter(ctx context.Context, e *entry) (chapter, error) {
	c := chapter{navItem: b.site.navItem(e, b.lang, ""), ID: b.ids[e], Language: b.lang}
	c.Folder = c.Folder && e.parent != nil
	for folder := e.parent; b.ids[folder] != "" && folder.parent != nil; folder = folder.parent {
		c.Depth++
	}
	if e.Number > 0 {
		c.Eyebrow = b.site.locales[b.lang].T("lesson.number", strconv.Itoa(e.Number))
	}
	t := e.shown(b.lang)
	if t == nil {
		c.Name = template.HTML(template.HTMLEscapeString(c.Title))
		c.Heading = "<h1>" + c.Name + "</h1>"
		return c, nil
	}
	h, err := b.site.hostOf(ctx, b.stage(c.ID), t)
	if err != nil {
		return c, err
	}
	c.Language, c.Name, c.Heading = t.lang, template.HTML(t.Doc.Title.HTML(h.view(), true)), h.title()
	c.Body, c.Sections = template.HTML(t.Doc.HTML(h.view())), outline(t, h.view())
	return c, h.err
}

func (b *Book) stage(id string) stage {
	st := stage{lang: b.lang, idPrefix: id + ":", solutions: markdown.SolutionsOpen, locate: b.locate}
	if b.edition.NoSolutions {
		st.solutions = markdown.SolutionsOmitted
	}
	return st
}

// locate leads to a place in the book, or else to the site, from its root.
func (b *Book) locate(d destination) string {
	isGlossary := slices.ContainsFunc(locale.Langs, func(lang locale.Lang) bool { return d.file == pageDir(lang, glossaryPath) })
	switch {
	case isGlossary && b.glossary && d.suffix != "":
		return "#" + bookGlossary + ":" + d.suffix[1:]
	case isGlossary && b.glossary:
		return "#" + bookGlossary
	case d.file != "":
		return escapePath(d.file) + d.suffix
	case d.entry == nil:
		return ""
	}
	// A book has one of two twins, so a place in the other is looked for by its name.
	anchor, shown := d.anchor, d.entry.shown(b.lang)
	if anchor != nil && shown != d.lesson {
		anchor = shown.Anchor(d.lesson.ID(anchor))
	}
	id, inBook := b.ids[d.entry]
	switch page := escapePath(pageDir(b.lang, d.entry.Path)); {
	case inBook && anchor != nil:
		return fragmentOf(id + ":" + shown.ID(anchor))
	case inBook:
		return fragmentOf(id)
	case anchor != nil:
		return page + fragmentOf(shown.ID(anchor))
	default:
		return page
	}
}
