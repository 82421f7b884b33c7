package linked

import (
	"cmp"
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/content"
)

// Glossary is the Name of the appendix that content/glossary.yaml gives.
const Glossary = "glossary"

// Appendix is a page that urok generates in one language. Links reach it as NAME and its items as NAME#ID.
// The site gives it a page, a line in the menu and the sitemap, and searches its texts. The book gives it a chapter.
type Appendix struct {
	Name  string
	Lang  locale.Lang
	Title string // the interface string NAME.title
	Noun  string // what messages call an item
	Items []Item
}

// Item is one thing in an appendix.
type Item struct {
	ID, Title string
	Text      *Text         // in the appendix's language, else in the other; may be nil
	Term      *content.Term // in the glossary
	Language  string        // of a work in the bibliography, as a tag
}

// Appendix finds a language's appendix by its name, or returns nil.
func (c *Course) Appendix(lang locale.Lang, name string) *Appendix {
	for _, a := range c.Appendices[lang] {
		if a.Name == name {
			return a
		}
	}
	return nil
}

// AppendicesUnder lists the appendices of a root: for each name, that of every language that has one.
func (c *Course) AppendicesUnder(root address.Root) (all [][]*Appendix) {
	for _, lang := range root.Langs() {
		for _, a := range c.Appendices[lang] {
			if i := slices.IndexFunc(all, func(twins []*Appendix) bool { return twins[0].Name == a.Name }); i >= 0 {
				all[i] = append(all[i], a)
			} else {
				all = append(all, []*Appendix{a})
			}
		}
	}
	return all
}

// Texts lists the texts of the items.
func (a *Appendix) Texts() (texts []*Text) {
	for _, item := range a.Items {
		if item.Text != nil {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

func (c *Course) newAppendix(lang locale.Lang, name, noun string) *Appendix {
	return &Appendix{Name: name, Lang: lang, Title: c.Locales[lang].T(name + ".title"), Noun: noun}
}

// addSnippet adds the text of an item, to be compiled and linked with the lessons.
func (c *Course) addSnippet(a *Appendix, source *diag.Source, snippet string, offset int) *Text {
	t := &Text{Lang: a.Lang, Solutions: c.solutions(nil), dir: "."}
	t.origin = origin{source: source, snippet: snippet, offset: offset}
	t.key = compileKey{lang: t.Lang, file: source.Path, text: source.Text, offset: offset, solutions: t.Solutions}
	t.home = Destination{Kind: ToAppendix, Appendix: a, Text: t}
	c.Texts = append(c.Texts, t)
	return t
}

func (c *Course) addGlossary() {
	if len(c.Glossary) == 0 {
		return
	}
	pages := map[locale.Lang]*Appendix{}
	for _, lang := range c.Langs {
		pages[lang] = c.newAppendix(lang, Glossary, "term")
		c.Appendices[lang] = append(c.Appendices[lang], pages[lang])
	}
	for i := range c.Glossary {
		term := &c.Glossary[i]
		definitions := map[locale.Lang]*Text{}
		for _, lang := range c.Langs {
			if text := term.Definition[lang]; text != "" {
				definitions[lang] = c.addSnippet(pages[lang], term.Source, text, term.DefinitionOffset[lang])
			}
		}
		for lang, page := range pages {
			page.Items = append(page.Items, Item{
				ID: term.Key, Term: term,
				Title: cmp.Or(term.Name[lang], term.Name[lang.Other()], term.English),
				Text:  cmp.Or(definitions[lang], definitions[lang.Other()]),
			})
		}
	}
}
