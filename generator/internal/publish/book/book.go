// Package book puts the lessons of a course on one page, which package pdf prints.
package book

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/render"
)

// Options say what goes into a book.
type Options struct {
	Only    string // one lesson or folder, named as for linked.Course.Find; "" for the whole course
	BaseURL string // of the site, or ""
	Slides  bool   // the lessons' slides, in place of their text
	// Variants prints each variant of the lesson Only, in place of its first alone.
	Variants bool
}

// Book is the lessons of a language, or of both in two columns, on one page. Its URLs are from the root of the site.
type Book struct {
	renderer   *render.Renderer
	course     *linked.Course
	root       address.Root
	options    Options
	entries    []*linked.Entry // in reading order
	ids        map[*linked.Entry]string
	appendices [][]*linked.Appendix
}

// bookData is what book.html gets.
type bookData struct {
	render.Head
	Whole       bool // it has a title page and contents
	Columns     bool // it has both languages
	NoSolutions bool
	Address     string // of the site, or ""
	Chapters    []chapter
	Appendices  []appendix
	Covers      []cover // one for each language
}

// cover names the course on the title page.
type cover struct {
	Lang               locale.Lang
	Title, Description string
}

// Quote makes text a CSS string. In a CSS string of its own, html/template would take it for a URL.
func (bookData) Quote(text string) template.CSS {
	var escaped strings.Builder
	for _, char := range text {
		fmt.Fprintf(&escaped, `\%06x`, char)
	}
	return template.CSS(`"` + escaped.String() + `"`)
}

// New chooses the lessons of a book. It fails if options.Only names no lesson, and with ErrNoSlides.
func New(r *render.Renderer, root address.Root, options Options) (*Book, error) {
	b := &Book{renderer: r, course: r.Course, root: root, options: options, ids: map[*linked.Entry]string{}}
	if err := b.choose(options.Only); err != nil || !options.Slides {
		return b, err
	}
	return b, b.keepSlides()
}

func (b *Book) choose(only string) (err error) {
	if only == "" {
		b.add(b.course.ByPath[""])
		b.appendices = b.course.BookAppendices(b.root)
		return nil
	}
	n := b.course.ByPath[only] // Find knows no folder without a page
	if n == nil {
		if n, err = b.course.Find(only); err != nil {
			return err
		}
	}
	switch {
	case b.options.Variants && n.Variant == 0:
		return fmt.Errorf(`%s has no variants; ask for them in its front matter, as in "variants: 30"`, only)
	case b.options.Variants:
		b.entries = n.AllVariants()
		for _, variant := range b.entries {
			b.ids[variant] = "l" + strconv.Itoa(variant.Variant)
		}
	case n.Parent == nil:
		b.entries, b.ids[n] = []*linked.Entry{n}, "l1" // the front page, rather than all that is under it
	default:
		b.add(n)
	}
	return nil
}

func (b *Book) add(n *linked.Entry) {
	if n.Parent != nil || len(n.Twins) > 0 {
		b.entries = append(b.entries, n)
		b.ids[n] = "l" + strconv.Itoa(len(b.entries))
	}
	for _, child := range n.Children {
		b.add(child)
	}
}

// Holds fingerprints what the book shows.
func (b *Book) Holds() linked.Fingerprints { return b.course.Fingerprints(b.texts()) }

func (b *Book) texts() (texts []*linked.Text) {
	for _, n := range b.entries {
		for _, l := range n.ShownUnder(b.root) {
			texts = append(texts, l.Text)
		}
	}
	for _, a := range slices.Concat(b.appendices...) {
		texts = append(texts, a.Texts()...)
	}
	return texts
}

// HTML renders the book. A template that fails gives a *theme.Error.
func (b *Book) HTML(ctx context.Context) ([]byte, error) {
	if b.options.Slides {
		return b.slidesHTML(ctx)
	}
	data := bookData{
		Head: b.renderer.Head(b.root, "", address.Escape), Whole: b.options.Only == "",
		NoSolutions: b.course.Options.NoSolutions, Columns: b.root == address.SideBySide, Address: b.options.BaseURL,
	}
	data.Scripts = []string{b.renderer.Theme.Path("js/print.js"), b.renderer.Theme.Path("js/justify.js")}
	if data.Columns {
		data.Scripts = slices.Insert(data.Scripts, 0, b.renderer.Theme.Path("js/columns.js"))
	}
	if slices.ContainsFunc(b.texts(), func(t *linked.Text) bool { return t.Doc.HasDiagram }) {
		data.Scripts = append(data.Scripts, b.renderer.Theme.Path("js/diagram.js"))
	}
	size := 0
	for _, n := range b.entries {
		c, err := b.chapter(ctx, n)
		if err != nil {
			return nil, err
		}
		data.Chapters = append(data.Chapters, c)
		size += len(c.Body) + render.Size(c.Rows)
	}
	if !data.Whole {
		data.Title = data.Chapters[0].Title
	}
	for _, lang := range b.root.Langs() {
		data.Covers = append(data.Covers, cover{lang, b.course.Title(lang), b.course.Config.Description.In(lang)})
	}
	data.Covers = slices.CompactFunc(data.Covers, func(a, b cover) bool {
		return a.Title == b.Title && a.Description == b.Description
	})
	for _, twins := range b.appendices {
		rendered, err := b.appendix(ctx, twins)
		if err != nil {
			return nil, err
		}
		data.Appendices = append(data.Appendices, rendered)
	}
	return b.renderer.Page("book.html", data, size)
}

// target shows a text in lang in the chapter with an id.
func (b *Book) target(chapterID string, lang locale.Lang) render.Target {
	target := render.Target{
		URLs:            urls{b},
		IDPrefix:        chapterID + ":" + b.root.IDPrefix(lang),
		Unfolded:        true,
		OneBibliography: b.options.Only == "",
	}
	if b.root != address.SideBySide {
		target.Readers = locale.Lang(b.root)
	}
	return target
}
