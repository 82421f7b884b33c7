package render

import (
	"cmp"
	"context"
	"html/template"
	"strconv"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/markdown"
)

// workIDPrefix keeps the works under a lesson apart from the lesson's own ids.
const workIDPrefix = "urok:work:"

// Work is an item of a bibliography, as the template "works" gets it.
type Work struct {
	Number      int
	ID          string
	Language    string // its own, as a tag
	Description template.HTML
}

// citedWorks is what the template "cited-works" gets.
type citedWorks struct {
	Lang      locale.Lang
	ID, Title string // the title is empty if the lesson ends in a heading of its own for the list
	Works     []Work
}

// works renders those of a bibliography's items that have the given numbers, or all if there are none.
func (r *Renderer) works(ctx context.Context, a *linked.Appendix, target Target, numbers ...int) ([]Work, error) {
	if numbers == nil {
		for i := range a.Items {
			numbers = append(numbers, i+1)
		}
	}
	works := make([]Work, len(numbers))
	for i, number := range numbers {
		item := a.Items[number-1]
		description, err := r.Text(ctx, item.Text, Target{URLs: target.URLs})
		if err != nil {
			return nil, err
		}
		works[i] = Work{number, target.IDPrefix + item.ID, item.Language, description.Body()}
	}
	return works, nil
}

// bibliographyFor is the list whose numbers a text shows at a target. It is nil if the course cites nothing.
func (r *Renderer) bibliographyFor(t *linked.Text, target Target) *linked.Bibliography {
	return r.Course.Bibliographies[cmp.Or(target.Readers, t.Lang)]
}

func (t Target) listsWorksUnder(text *linked.Text) bool { return text.IsLesson() && !t.OneBibliography }

// worksUnder is the list under a lesson, or nothing, and its items.
func (r *Renderer) worksUnder(ctx context.Context, t *linked.Text, target Target) (template.HTML, []Work, error) {
	b := r.bibliographyFor(t, target)
	numbers := b.CitedIn(t)
	if len(numbers) == 0 || !target.listsWorksUnder(t) {
		return "", nil, nil
	}
	list := citedWorks{Lang: b.Lang, ID: target.IDPrefix + "urok:works", Title: b.Title}
	last := t.Doc.Sections[len(t.Doc.Sections)-1]
	if _, content, _ := strings.Cut(t.Source.Text[last.Start:last.End], "\n"); last.Heading != nil &&
		strings.TrimSpace(content) == "" {
		list.Title = ""
	}
	target.IDPrefix += workIDPrefix
	var err error
	if list.Works, err = r.works(ctx, b.Appendix, target, numbers...); err != nil {
		return "", nil, err
	}
	html, err := r.Page("cited-works", list, 0)
	return template.HTML(html), list.Works, err
}

// citation is a work's number, which leads to the nearest list that has the work.
func (r *resolver) citation(link *markdown.Link) markdown.ResolvedLink {
	key, number := link.Destination, r.bibliography.Number(link.Destination)
	switch {
	case link.Kind == markdown.SilentCitation:
		return markdown.ResolvedLink{Unlinked: true}
	case number == 0:
		return markdown.ResolvedLink{Text: "??", Unlinked: true}
	}
	target := markdown.ResolvedLink{Text: strconv.Itoa(number)}
	switch {
	case r.target.listsWorksUnder(r.text):
		target.URL = address.Fragment(r.target.IDPrefix + workIDPrefix + key)
	case r.target.OneBibliography || r.bibliography.HasPage:
		target.URL = r.target.URLs.Link(r.text, linked.Destination{
			Kind: linked.ToAppendix, Appendix: r.bibliography.Appendix, Item: key,
		})
	}
	target.Unlinked = target.URL == ""
	return target
}
