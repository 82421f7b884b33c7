package site

import (
	"context"
	"slices"

	"urok/generator/internal/locale"
	"urok/generator/internal/search"
)

const searchIndex = "index.json"

// searchData is what search.html gets.
type searchData struct {
	frame
	Index, Engine, Stemmer, Root string
}

func (s *Site) addSearch() {
	for _, lang := range s.Course.Langs {
		dir := pageDir(lang, searchPath)
		s.addLazy(dir+searchIndex, func() []byte { return search.Build(s.searchSections(lang), s.searchTerms()) })
		s.add(dir+indexFile, func(context.Context) ([]byte, error) {
			data := searchData{
				frame: s.newFrame(lang, searchPath, s.locales[lang].T("search.title")),
				Index: "./" + searchIndex, Root: relative(dir, ""),
				Engine: relative(dir, s.Theme.Path("js/searcher.js")), Stemmer: relative(dir, s.Theme.Path("third_party/stemmers/ru.js")),
			}
			data.NoIndex, data.Search = true, "" // the page has its own field
			s.addScripts(&data.frame, dir, []string{"search.js"})
			return s.render("search.html", data, 0)
		})
	}
}

func (s *Site) searchSections(lang locale.Lang) []search.Section {
	var sections []search.Section
	for _, e := range s.reading {
		t := e.shown(lang)
		for i, source := range t.Doc.Sections {
			section := search.Section{URL: escapePath(pageDir(lang, e.Path)), Lesson: t.title, Text: t.SectionText(i)}
			if h := source.Heading; h != nil {
				section.URL += fragmentOf(t.ID(h.Anchor))
				section.Heading = t.HeadingText(h)
			}
			sections = append(sections, section)
		}
	}
	for _, t := range s.glossary[lang] {
		if t.definition != nil {
			sections = append(sections, search.Section{
				URL: pageDir(lang, glossaryPath) + fragmentOf(t.Key), Lesson: s.locales[lang].T("glossary.title"),
				Heading: t.name, Text: t.definition.SectionText(0),
			})
		}
	}
	return sections
}

func (s *Site) searchTerms() []search.Term {
	var terms []search.Term
	for _, t := range s.Course.Glossary {
		names := append([]string{t.Name[locale.Russian], t.Name[locale.Chinese], t.English}, t.Synonyms...)
		terms = append(terms, search.Term{Names: slices.DeleteFunc(names, func(name string) bool { return name == "" })})
	}
	return terms
}
