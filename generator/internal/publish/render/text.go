package render

import (
	"context"
	"html"
	"html/template"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/markdown"
	"urok/generator/internal/tex"
)

// Target is where a text is shown: on its own page, in a column beside its twin, or in the book.
type Target struct {
	URLs     URLs
	IDPrefix string                  // keeps ids unique where texts share a page
	Unfolded bool                    // solutions and other folded boxes are open
	Inserts  map[int]markdown.Insert // by the index of a section

	// Readers is the language whose bibliography numbers the citations, if it may not be the text's own.
	Readers locale.Lang
	// OneBibliography leaves out the lists under lessons, since the whole list is shown with them.
	OneBibliography bool
}

// URLs says how an output reaches other places. "" is no link.
type URLs interface {
	// Link leads from a text to any place in the site.
	Link(from *linked.Text, to linked.Destination) string
	// Download leads to a figure's file.
	Download(path string) string
}

func (t Target) url(from *linked.Text, to linked.Destination) string {
	switch {
	case to.Kind == linked.Nowhere:
		return ""
	case to.Kind == linked.ToURL:
		return to.URL
	case to.Text == from && to.AnchorID() != "":
		return address.Fragment(t.IDPrefix + to.AnchorID())
	}
	return t.URLs.Link(from, to)
}

// Fragment leads to an id of the text. A template would refuse the string "#sec:intro", taking its start for a scheme.
func (t Target) Fragment(id string) template.URL {
	return template.URL(address.Fragment(t.IDPrefix + id))
}

// Rendition is one text, rendered for one target. It is not safe for concurrent use.
type Rendition struct {
	doc      *markdown.Document
	view     markdown.View
	resolver *resolver
	works    template.HTML // the list under a lesson
	cited    []Work        // its items
}

// Text typesets a text's formulas for a target.
func (r *Renderer) Text(ctx context.Context, t *linked.Text, target Target) (*Rendition, error) {
	formulas, err := r.typeset(ctx, t, target, tex.Urgent)
	if err != nil {
		return nil, err
	}
	works, cited, err := r.worksUnder(ctx, t, target)
	res := &resolver{
		theme: r.Theme, target: target, text: t, formulas: formulas, bibliography: r.bibliographyFor(t, target),
	}
	return &Rendition{t.Doc, res.view(), res, works, cited}, err
}

// Heading is a lesson's h1.
func (t *Rendition) Heading() template.HTML {
	id := ""
	if own := t.resolver.ID(t.doc.Title.Anchor); own != "" {
		id = ` id="` + html.EscapeString(t.view.IDPrefix+own) + `"`
	}
	return template.HTML("<h1" + id + ">" + t.doc.Title.HTML(t.view, false) + "</h1>")
}

// Name is a lesson's title with its formulas, fit to stand in a link.
func (t *Rendition) Name() template.HTML { return template.HTML(t.doc.Title.HTML(t.view, true)) }

// Body is all of the text but its title.
func (t *Rendition) Body() template.HTML { return template.HTML(t.doc.HTML(t.view)) + t.works }

// Section is one of the document's sections.
func (t *Rendition) Section(i int) template.HTML { return template.HTML(t.doc.SectionHTML(t.view, i)) }

// Footnotes is what Body has after the last section: the notes, and the cited works.
func (t *Rendition) Footnotes() template.HTML {
	return template.HTML(t.doc.Footnotes(t.view)) + t.works
}

// Err is the first template that failed so far, as a *theme.Error.
func (t *Rendition) Err() error { return t.resolver.err }

// OutlineItem is a heading in a lesson's contents.
type OutlineItem struct {
	URL     template.URL
	Title   template.HTML
	Plain   string
	Inner   bool
	Section int // its index in the document
}

// Outline lists the two highest levels of a lesson's headings.
func (t *Rendition) Outline() []OutlineItem {
	top := 6
	for _, section := range t.doc.Sections[1:] {
		top = min(top, section.Heading.Level)
	}
	var items []OutlineItem
	for i, section := range t.doc.Sections[1:] {
		h := section.Heading
		if plain := t.resolver.text.HeadingText(h); h.Level <= top+1 && plain != "" {
			url := t.resolver.target.Fragment(t.resolver.ID(h.Anchor))
			items = append(items, OutlineItem{url, template.HTML(h.HTML(t.view, true)), plain, h.Level > top, i + 1})
		}
	}
	return items
}
