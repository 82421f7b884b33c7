// Package book puts the lessons of a course on one page, which package pdf prints.
package book

import (
	"context"
	"fmt"
	"html/template"
	"strconv"
	"strings"

	"urok/generator/internal/address"
	"urok/generator/internal/linked"
	"urok/generator/internal/locale"
	"urok/generator/internal/markdown"
	"urok/generator/internal/render"
)

// Options say what goes into a book.
type Options struct {
	Only        string // one lesson or folder, named as for linked.Course.Find; "" for the whole course
	NoSolutions bool
	BaseURL     string // of the site, or ""
}

// Handout reports whether the book leaves anything out.
func (o Options) Handout() bool { return o.Only != "" || o.NoSolutions }

// Book is a language's lessons on one page. Its URLs are from the root of the site.
type Book struct {
	renderer   *render.Renderer
	course     *linked.Course
	lang       locale.Lang
	options    Options
	nodes      []*linked.Node // in reading order
	ids        map[*linked.Node]string
	appendices []*linked.Appendix
}

// bookData is what book.html gets.
type bookData struct {
	render.Head
	Whole       bool // it has a title page and contents
	NoSolutions bool
	Address     string // of the site, or ""
	Chapters    []chapter
	Appendices  []render.Appendix
	Terms       []render.Term // for a course's own book.html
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
	Number        int
	Title         string
	Folder        bool
	Lang          locale.Lang // of its text, if that is not the book's
	ID            string
	Depth         int         // how many of the book's folders it lies in
	Language      locale.Lang // of its text
	Eyebrow       string
	Name          template.HTML // its title with formulas, to stand in a link
	Heading, Body template.HTML
	Sections      []render.OutlineItem
}

// Label names the chapter in its running head and its bookmark.
func (c chapter) Label() string {
	if c.Number == 0 {
		return c.Title
	}
	return strconv.Itoa(c.Number) + ". " + c.Title
}

// LevelOf is how deep a section of the chapter lies among the bookmarks.
func (c chapter) LevelOf(section render.OutlineItem) int {
	if section.Inner {
		return c.Depth + 2
	}
	return c.Depth + 1
}

// New chooses the lessons of a book. It fails only if options.Only names no lesson.
func New(r *render.Renderer, lang locale.Lang, options Options) (*Book, error) {
	b := &Book{renderer: r, course: r.Course, lang: lang, options: options, ids: map[*linked.Node]string{}}
	if options.Only == "" {
		b.add(b.course.Nodes[""])
		b.appendices = b.course.Appendices[lang]
		return b, nil
	}
	n := b.course.Nodes[options.Only] // Find knows no folder without a page
	if n == nil {
		var err error
		if n, err = b.course.Find(options.Only); err != nil {
			return nil, err
		}
	}
	if n.Parent == nil {
		b.nodes, b.ids[n] = []*linked.Node{n}, "l1" // the front page, rather than all that is under it
	} else {
		b.add(n)
	}
	return b, nil
}

func (b *Book) add(n *linked.Node) {
	if n.Parent != nil || len(n.Twins) > 0 {
		b.nodes = append(b.nodes, n)
		b.ids[n] = "l" + strconv.Itoa(len(b.nodes))
	}
	for _, child := range n.Children {
		b.add(child)
	}
}

// HTML renders the book. A template that fails gives a *theme.Error.
func (b *Book) HTML(ctx context.Context) ([]byte, error) {
	data := bookData{
		Head: b.renderer.Head(address.Root(b.lang), "", address.Escape), Whole: b.options.Only == "",
		NoSolutions: b.options.NoSolutions, Address: b.options.BaseURL,
	}
	data.Scripts = []string{b.renderer.Theme.Path("js/print.js"), b.renderer.Theme.Path("js/justify.js")}
	size := 0
	for _, n := range b.nodes {
		c, err := b.chapter(ctx, n)
		if err != nil {
			return nil, err
		}
		data.Chapters = append(data.Chapters, c)
		size += len(c.Body)
	}
	if !data.Whole {
		data.Title = data.Chapters[0].Title
	}
	for _, a := range b.appendices {
		rendered, err := b.renderer.Appendix(ctx, a, b.target(a.Name))
		if err != nil {
			return nil, err
		}
		data.Appendices = append(data.Appendices, rendered)
		data.Terms = append(data.Terms, rendered.Terms...)
	}
	return b.renderer.Page("book.html", data, size)
}

func (b *Book) chapter(ctx context.Context, n *linked.Node) (chapter, error) {
	c := chapter{ID: b.ids[n], Number: n.Number, Title: b.course.TitleOf(n, b.lang), Language: b.lang}
	c.Folder = len(n.Children) > 0 && n.Parent != nil
	for folder := n.Parent; b.ids[folder] != "" && folder.Parent != nil; folder = folder.Parent {
		c.Depth++
	}
	if n.Number > 0 {
		c.Eyebrow = b.course.Locales[b.lang].T("lesson.number", strconv.Itoa(n.Number))
	}
	l := n.Shown(b.lang)
	if l == nil {
		c.Name, c.Heading = template.HTML(template.HTMLEscapeString(c.Title)), render.PlainHeading(c.Title)
		return c, nil
	}
	text, err := b.renderer.Text(ctx, l.Text, b.target(c.ID))
	if err != nil {
		return c, err
	}
	if l.Lang != b.lang {
		c.Lang, c.Language = l.Lang, l.Lang
	}
	c.Name, c.Heading = text.Name(), text.Heading()
	c.Body, c.Sections = text.Body(), text.Outline()
	return c, text.Err()
}

func (b *Book) target(chapterID string) render.Target {
	target := render.Target{URLs: urls{b}, IDPrefix: chapterID + ":", Solutions: markdown.SolutionsOpen}
	if b.options.NoSolutions {
		target.Solutions = markdown.SolutionsOmitted
	}
	return target
}
