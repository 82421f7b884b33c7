// Package render turns the texts of a linked course into HTML. The site and the book both use it, each with
// a Target that says how links read there and keeps ids apart.
package render

import (
	"bytes"
	"html/template"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/lesson"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/theme"
	"urok/generator/internal/tex"
)

// Renderer renders one course in one theme. It is safe for concurrent use.
type Renderer struct {
	Course *linked.Course
	Theme  *theme.Theme

	engine *tex.Engine
	memos  map[*lesson.Compiled]*memo
}

// New returns a renderer. It takes over the typeset formulas of earlier, which rendered the course before an edit, and may be nil.
func New(course *linked.Course, theme *theme.Theme, engine *tex.Engine, earlier *Renderer) *Renderer {
	return &Renderer{Course: course, Theme: theme, engine: engine, memos: newMemos(course, earlier)}
}

// Head is what the template "head" gets.
type Head struct {
	L           *locale.Locale
	Title       string // of the page; "" on a course's front page
	Course      string
	Author      string
	Description string
	Canonical   string
	Alternates  []Alternate
	NoIndex     bool
	Chooser     bool // the page that offers the languages
	Styles      []string
	ScreenStyle string // comes before Styles, and is not for print
	Scripts     []string
	Icon        string
	Early       string // the script that runs before the first paint
}

// Alternate is the same page in one language.
type Alternate struct{ Tag, URL string }

// Head starts the head of a page. url leads from the page to a path of the site.
func (r *Renderer) Head(root address.Root, title string, url func(path string) string) Head {
	langs, config := root.Langs(), r.Course.Config
	head := Head{
		L: r.Course.Locale(root), Course: locale.Join(langs, r.Course.Title),
		Author: locale.Join(langs, config.Author.In), Description: locale.Join(langs, config.Description.In),
		Icon: url(r.Theme.Path("favicon.svg")), Early: url(r.Theme.Path("js/early.js")),
	}
	if title != head.Course {
		head.Title = title
	}
	for _, name := range []string{"katex/katex.css", "style.css", "custom.css"} {
		if published := r.Theme.Path(name); published != "" {
			head.Styles = append(head.Styles, url(published))
		}
	}
	return head
}

// Page runs a template. size is about how long the content in it is. Its error is a *theme.Error.
func (r *Renderer) Page(name string, data any, size int) ([]byte, error) {
	const layoutSize = 16 << 10
	page := bytes.NewBuffer(make([]byte, 0, size+layoutSize))
	err := r.Theme.Execute(page, name, data)
	return page.Bytes(), err
}

// PlainHeading is the h1 of a page that has no lesson.
func PlainHeading(title string) template.HTML {
	return template.HTML("<h1>" + template.HTMLEscapeString(title) + "</h1>")
}
