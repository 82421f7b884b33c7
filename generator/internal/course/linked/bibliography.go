package linked

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/bibliography"
	"urok/generator/internal/markdown"
)

// References is the Name of the appendix that lists the cited works.
const References = "references"

// Bibliography is the works that readers of one language meet, in the order in which they are first cited.
type Bibliography struct {
	*Appendix
	// HasPage is false if the course has something of its own at the appendix's path. The book still has the list.
	HasPage bool

	numbers map[string]int
}

// Number counts a work from 1. It is 0 for an unknown key.
func (b *Bibliography) Number(key string) int {
	if b == nil {
		return 0
	}
	return b.numbers[key]
}

// CitedIn lists the numbers of the works that a text cites, in ascending order.
func (b *Bibliography) CitedIn(t *Text) (numbers []int) {
	for _, key := range t.cited {
		numbers = append(numbers, b.Number(key))
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// BookAppendices is AppendicesUnder, with the bibliography even if it has no page.
func (c *Course) BookAppendices(root address.Root) [][]*Appendix {
	var pageless []*Appendix
	for _, lang := range root.Langs() {
		if b := c.Bibliographies[lang]; b != nil && !b.HasPage {
			pageless = append(pageless, b.Appendix)
		}
	}
	if pageless == nil {
		return c.AppendicesUnder(root)
	}
	return append(c.AppendicesUnder(root), pageless)
}

// library is references.bib, as a loader keeps it from one load to the next.
type library struct {
	*bibliography.Library
	text        string
	interrupted bool // while it was read
	described   map[describedKey]describedWork
}

type describedKey struct {
	lang locale.Lang
	key  string
}

// describedWork is an item of a bibliography.
type describedWork struct {
	*bibliography.Work
	description string // in Markdown
}

func (l *library) describe(lang locale.Lang, key string) describedWork {
	described, ok := l.described[describedKey{lang, key}]
	if !ok {
		work := l.Work(key)
		described = describedWork{work, work.Markdown(lang)}
		l.described[describedKey{lang, key}] = described
	}
	return described
}

// readLibrary returns nil for a course without references.bib.
func (ld *Loader) readLibrary(ctx context.Context, c *Course) *library {
	if c.BibTeX == nil {
		ld.library = nil
		return nil
	}
	if ld.library == nil || ld.library.text != c.BibTeX.Text || ld.library.interrupted {
		works := bibliography.Read(ctx, c.BibTeX)
		ld.library = &library{works, c.BibTeX.Text, ctx.Err() != nil, map[describedKey]describedWork{}}
	}
	c.Problems = append(c.Problems, ld.library.Problems...)
	return ld.library
}

// addBibliographies numbers the works that the compiled texts cite, and adds a text for each.
func (c *Course) addBibliographies() {
	if c.library == nil {
		return
	}
	for _, t := range c.Texts {
		t.cited = c.library.citedIn(t)
	}
	cited := map[locale.Lang][]string{}
	for _, lang := range c.Langs {
		for _, n := range c.Reading {
			cited[lang] = append(cited[lang], n.Shown(lang).cited...)
		}
		for _, a := range c.Appendices[lang] {
			for _, t := range a.Texts() {
				cited[lang] = append(cited[lang], t.cited...)
			}
		}
	}
	c.Bibliographies = map[locale.Lang]*Bibliography{}
	hasPage := !c.takesPath(References)
	for _, lang := range c.Langs {
		keys := cited[lang]
		if len(keys) == 0 {
			keys = cited[lang.Other()] // every page exists in both languages
		}
		if len(keys) > 0 {
			c.addBibliography(lang, keys, hasPage)
		}
	}
}

func (c *Course) addBibliography(lang locale.Lang, keys []string, hasPage bool) {
	b := &Bibliography{Appendix: c.newAppendix(lang, References, "work"), HasPage: hasPage, numbers: map[string]int{}}
	c.Bibliographies[lang] = b
	if hasPage {
		c.Appendices[lang] = append(c.Appendices[lang], b.Appendix)
	}
	for _, key := range keys {
		if b.numbers[key] > 0 {
			continue
		}
		b.numbers[key] = len(b.Items) + 1
		for _, problem := range c.library.ProblemsOf(key) {
			if i := slices.Index(c.Problems, problem); i >= 0 {
				c.Problems[i].Severity = diag.Warning // now that the work is cited
			}
		}
		work := c.library.describe(lang, key)
		text := c.addSnippet(b.Appendix, c.library.Source, work.description, work.Offset)
		text.key.text = work.description // and not the file's, so that an edit of one work compiles no other
		b.Items = append(b.Items, Item{
			ID: key, Title: "[" + strconv.Itoa(b.numbers[key]) + "]", Text: text, Language: work.Language(),
		})
	}
}

// citedIn lists the known keys that a text cites, in reading order. A work can give an answer away,
// so one that only an omitted solution cites is left out.
func (l *library) citedIn(t *Text) (keys []string) {
	citations := slices.DeleteFunc(slices.Clone(t.Links), func(link *markdown.Link) bool {
		return !link.IsCitation() || t.Solutions == markdown.SolutionsOmitted && t.Doc.Withholds(link.Offset)
	})
	// captions are listed last
	slices.SortStableFunc(citations, func(a, b *markdown.Link) int { return a.Offset - b.Offset })
	for _, link := range citations {
		if l.Has(link.Destination) {
			keys = append(keys, link.Destination)
		} else if citesAll(link) {
			keys = append(keys, l.Keys()...)
		}
	}
	return keys
}

func citesAll(link *markdown.Link) bool {
	return link.Kind == markdown.SilentCitation && link.Destination == "*"
}

// takesPath reports whether a lesson, a folder, an alias or a file is published where an appendix would be.
func (c *Course) takesPath(name string) bool {
	for _, l := range c.Lessons {
		for _, alias := range l.File.Aliases {
			if strings.EqualFold(alias.Path, name) {
				return true
			}
		}
	}
	for _, lang := range locale.Langs {
		for _, file := range []string{name, path.Join(name, "index.html")} {
			if _, ok := c.assets[path.Join(string(lang), file)]; ok {
				return true
			}
		}
	}
	return slices.ContainsFunc(c.ByPath[""].Children, func(n *Entry) bool { return strings.EqualFold(n.Path, name) })
}

// checkCitation warns of an unknown key. Where a citation leads depends on who reads it, so package render decides that.
func (l *linker) checkCitation(link *markdown.Link) Destination {
	key := link.Destination
	switch place, broken := l.library.Unreadable(key); {
	case link.Kind == markdown.BareKey:
		if l.library.Has(key) {
			l.warn(link, "name the author, and write [@"+key+"]", "a citation outside brackets shows as text")
		}
	case l.library.Has(key) || citesAll(link):
	case broken:
		l.warn(link, "mend the entry", "the entry for the citation %q cannot be read, at %s", key, place)
	default:
		fix := l.suggest(key, l.library.Keys)
		l.warn(link, fix, "unknown citation: %s has no entry %q", l.library.Source.Path, key)
	}
	return Destination{}
}
