package render

import (
	"context"
	"html/template"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/linked"
)

// Appendix is a rendered appendix.
type Appendix struct {
	Name  string
	Label string // its title
	Body  template.HTML
	Terms []Term // of the glossary
}

// Appendix renders the items of an appendix. Their ids take the target's prefix.
func (r *Renderer) Appendix(ctx context.Context, a *linked.Appendix, target Target) (rendered Appendix, err error) {
	rendered = Appendix{Name: a.Name, Label: a.Title}
	var body []byte
	switch a.Name {
	case linked.Glossary:
		if rendered.Terms, err = r.terms(ctx, a, target); err == nil {
			body, err = r.Page("terms", rendered.Terms, 0)
		}
	case linked.References:
		var works []Work
		if works, err = r.works(ctx, a, target); err == nil {
			body, err = r.Page("works", works, 0)
		}
	}
	rendered.Body = template.HTML(body)
	return rendered, err
}

// Term is an item of the glossary, as the template "terms" gets it.
type Term struct {
	Key           string // ID without its prefix
	ID, Name      string
	Twin, English string // its other names
	TwinLang      locale.Lang
	Synonyms      string
	Lang          locale.Lang // of the definition
	Definition    template.HTML
}

// terms renders a glossary in its alphabet's order, which for Chinese is pinyin.
func (r *Renderer) terms(ctx context.Context, a *linked.Appendix, target Target) ([]Term, error) {
	var terms []Term
	for _, item := range a.Items {
		term := Term{Key: item.ID, ID: target.IDPrefix + item.ID, Name: item.Title, TwinLang: a.Lang.Other(), Lang: a.Lang}
		if twin := item.Term.Name[a.Lang.Other()]; twin != item.Title {
			term.Twin = twin
		}
		if item.Term.English != item.Title {
			term.English = item.Term.English
		}
		own := slices.DeleteFunc(slices.Clone(item.Term.Synonyms), func(name string) bool { return !a.Lang.Writes(name) })
		if l := r.Course.Locales[a.Lang]; len(own) > 0 {
			term.Synonyms = l.T("glossary.synonyms", strings.Join(own, l.T("list.separator")))
		}
		if item.Text != nil {
			definition, err := r.Text(ctx, item.Text, Target{
				URLs: target.URLs, IDPrefix: term.ID + ":", Readers: a.Lang, OneBibliography: target.OneBibliography,
			})
			if err != nil {
				return nil, err
			}
			term.Lang, term.Definition = item.Text.Lang, definition.Body()
		}
		terms = append(terms, term)
	}
	order := collate.New(language.Make(string(a.Lang)))
	slices.SortStableFunc(terms, func(a, b Term) int { return order.CompareString(a.Name, b.Name) })
	return terms, nil
}
