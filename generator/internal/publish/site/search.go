package site

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/search"
)

const (
	searchIndex   = "index.json"
	searchOffline = "offline.js"
)

// searchModules are the scripts that search.js imports, in its order.
var searchModules = []string{"js/searcher.js", "js/search_snippets.js", "third_party/stemmers/ru.js"}

// searchData is what search.html gets.
type searchData struct {
	layout
	Index, Offline, Root      string
	Engine, Snippets, Stemmer string
}

func (s *Site) addSearch(root address.Root) {
	dir := address.Page(root, address.Search)
	index := sync.OnceValue(func() []byte {
		return search.Build(s.searchSections(root), s.searchTerms(), search.Kinds(s.Course.Locales))
	})
	s.addLazy(dir+searchIndex, index)
	s.addLazy(dir+searchOffline, func() []byte {
		var sources []string
		for _, name := range searchModules {
			sources = append(sources, string(s.Theme.Files[s.Theme.Path(name)]))
		}
		return search.OfflineScript(index(), sources)
	})
	s.add(dir+address.Index, func(context.Context) ([]byte, error) {
		module := func(i int) string { return address.Relative(dir, s.Theme.Path(searchModules[i])) }
		data := searchData{
			layout: s.newLayout(root, address.Search, s.Course.Locale(root).T("search.title"), nil),
			Index:  "./" + searchIndex, Offline: "./" + searchOffline, Root: address.Relative(dir, ""),
			Engine: module(0), Snippets: module(1), Stemmer: module(2),
		}
		data.NoIndex, data.Search = true, "" // the page has its own field
		s.addScripts(&data.layout, dir, []string{"search.js"})
		return s.Renderer.Page("search.html", data, 0)
	})
}

func (s *Site) searchSections(root address.Root) []search.Section {
	// Spelling formulas as text is slow, and the index is among the last files, so it takes every core.
	byLesson := make([][]search.Section, len(s.Course.Reading))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, n := range s.Course.Reading {
		group.Go(func() error {
			byLesson[i] = lessonSections(root, n)
			return nil
		})
	}
	_ = group.Wait() // none fails
	sections := slices.Concat(byLesson...)
	for _, a := range slices.Concat(s.Course.AppendicesUnder(root)...) {
		for _, item := range a.Items {
			if item.Text != nil {
				url := address.Page(root, a.Name) + root.Fragment(a.Lang, item.ID)
				sections = append(sections, search.Section{
					URL: url, Lesson: a.Title, Heading: item.Title, Text: item.Text.SectionText(0),
				})
			}
		}
	}
	return sections
}

func lessonSections(root address.Root, n *linked.Entry) []search.Section {
	var sections []search.Section
	for _, t := range n.ShownUnder(root) {
		for i, source := range t.Doc.Sections {
			section := search.Section{
				URL: address.Escape(address.Page(root, n.Path)), Lesson: t.Title, Number: n.Number, Text: t.SectionText(i),
			}
			if h := source.Heading; h != nil {
				section.URL += root.Fragment(t.Lang, t.ID(h.Anchor))
				section.Heading = t.HeadingText(h)
			}
			sections = append(sections, section)
		}
	}
	return sections
}

func (s *Site) searchTerms() []search.Term {
	var terms []search.Term
	for _, t := range s.Course.Glossary {
		names := append([]string{t.Name[locale.Russian], t.Name[locale.Chinese], t.English}, t.Synonyms...)
		terms = append(terms, names)
	}
	return terms
}
