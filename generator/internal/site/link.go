package site

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/diag"
	"urok/generator/internal/locale"
	"urok/generator/internal/markdown"
)

// maxSuggestions bounds the searches for a near miss in one lesson, each of which reads every name in the course.
const maxSuggestions = 20

var externalURL = regexp.MustCompile(`^(?:[A-Za-z][A-Za-z0-9+.-]+:|//)`)

// destination is where a link leads. At most one of url, file and entry is set; with none it is plain text.
type destination struct {
	url    string // as the author wrote it
	file   string // from the site's root
	suffix string // the query and fragment of file
	entry  *entry
	lesson *text // shown at entry; nil for a folder without a page
	anchor *markdown.Anchor
	text   string // fills an empty link
}

// linker resolves the links of a site.
type linker struct {
	*Site
	byFile  map[string]*entry // "a/b.md", in either language
	aliases map[string]*entry
	labels  map[locale.Lang]map[string]destination

	from        *text
	suggestions int
}

func (s *Site) link() {
	l := &linker{Site: s, byFile: map[string]*entry{}, aliases: map[string]*entry{}, labels: map[locale.Lang]map[string]destination{}}
	for _, t := range s.texts {
		if t.file != nil {
			l.byFile[t.file.File] = t.entry
			for _, alias := range t.file.Aliases {
				l.aliases[alias.Path] = t.entry
			}
		}
	}
	for _, lang := range s.Course.Langs {
		l.collectLabels(lang)
	}
	for _, t := range s.texts {
		l.from, l.suggestions = t, 0
		t.links = make(map[*markdown.Link]destination, len(t.Links))
		for _, link := range t.Links {
			t.links[link] = l.resolve(link)
		}
	}
}

// collectLabels lists what \eqref and [](#id) reach in a language. Figures and callouts may share an id across lessons, equations may not.
func (l *linker) collectLabels(lang locale.Lang) {
	labels := map[string]destination{}
	l.labels[lang] = labels
	for _, e := range l.reading {
		l.from = e.shown(lang)
		for _, anchor := range l.from.Labels() {
			first, repeated := labels[anchor.Name]
			switch isEquation := anchor.Kind == markdown.KindEquation; {
			case !repeated, isEquation && first.anchor.Kind != markdown.KindEquation:
				labels[anchor.Name] = destination{entry: e, lesson: l.from, anchor: anchor}
			case isEquation && first.lesson != l.from && first.lesson.lang == lang && l.from.lang == lang:
				l.warn(anchor.Offset, "rename one of them", "the label %q is repeated; it is first at %s", anchor.Name, first.lesson.Source.Place(first.anchor.Offset))
			}
		}
	}
}

func (l *linker) warn(offset int, fix, format string, args ...any) {
	l.from.linkProblems = append(l.from.linkProblems, l.from.Source.Warningf(offset, format, args...).WithFix(fix))
}

func (l *linker) suggest(word string, candidates func() []string) string {
	if l.suggestions++; l.suggestions > maxSuggestions {
		return ""
	}
	return diag.DidYouMean(word, candidates())
}

func (l *linker) resolve(link *markdown.Link) destination {
	written := strings.TrimSpace(link.Destination)
	if link.Kind == markdown.EquationRef || link.Kind == markdown.BareRef {
		return l.resolveLabel(link)
	}
	if externalURL.MatchString(written) {
		if link.Kind == markdown.ImageLink && !strings.HasPrefix(strings.ToLower(written), "data:") {
			l.warn(link.Offset, "save it beside the lesson, so that the page and the book do not depend on that host", "this file is loaded from another host")
		}
		return destination{url: written, text: written}
	}

	rest, fragment, _ := strings.Cut(written, "#")
	name, _, _ := strings.Cut(rest, "?")
	suffix := written[len(name):]
	name, fragment = strings.ReplaceAll(decode(name), `\`, "/"), decode(fragment)
	if link.Kind == markdown.PageLink {
		if name == "" && l.from.term != nil && !link.Empty {
			name = "/" + glossaryPath // a definition's own page
		}
		if name == "" {
			return l.resolveFragment(link, destination{entry: l.from.entry, lesson: l.from}, fragment)
		}
		if d, ok := l.findPage(name); ok {
			if path.Base(d.file) == searchPath {
				d.suffix = suffix
			}
			return l.resolveFragment(link, d, fragment)
		}
	}
	if file, ok := l.findFile(name); ok {
		return destination{file: file, suffix: suffix, text: path.Base(name)}
	}
	return l.broken(link, name)
}

func (l *linker) resolveFragment(link *markdown.Link, d destination, fragment string) destination {
	if d.entry == nil && d.lesson == nil {
		if path.Base(d.file) == glossaryPath && fragment != "" {
			return l.resolveTerm(link, d, fragment)
		}
		return d
	}
	// Browsers take #top for the start of a page that has no such id.
	if fragment == "" || fragment == "top" && d.lesson != nil && d.lesson.Anchor(fragment) == nil {
		d.text = l.title(d.entry, l.from.lang)
		return d
	}
	if d.lesson != nil {
		d.anchor = d.lesson.Anchor(fragment)
	}
	if elsewhere, ok := l.labels[l.from.lang][fragment]; ok && d.anchor == nil && link.Empty && strings.HasPrefix(link.Destination, "#") {
		d = elsewhere
	}
	if d.anchor != nil {
		d.text = l.describe(d)
		return d
	}

	where, fix := "this lesson", ""
	if d.lesson != nil {
		fix = l.suggest(fragment, d.lesson.AnchorNames)
		if d.lesson != l.from {
			where = d.lesson.Source.Path
		}
	} else {
		where = "the folder " + d.entry.Path
	}
	l.warn(link.Offset, fix, "broken link: %s has no heading or label %q", where, fragment)
	d.text = "??"
	if d.lesson == l.from {
		return destination{text: d.text}
	}
	return d
}

// resolveTerm finds a term on the page of the glossary.
func (l *linker) resolveTerm(link *markdown.Link, page destination, key string) destination {
	var keys []string
	for _, t := range l.glossary[l.from.lang] {
		if t.Key == key {
			return destination{file: page.file, suffix: fragmentOf(key), text: t.name}
		}
		keys = append(keys, t.Key)
	}
	l.warn(link.Offset, l.suggest(key, func() []string { return keys }), "broken link: the glossary has no term %q", key)
	return page
}

// describe is the text of an empty link to an anchor.
func (l *linker) describe(d destination) string {
	if number := d.lesson.number(d.anchor); number != "" {
		return l.locales[l.from.lang].T(d.anchor.Kind+".link", number)
	}
	for _, h := range d.lesson.Doc.Headings {
		if h.Anchor == d.anchor {
			return d.lesson.HeadingText(h)
		}
	}
	return d.lesson.title
}

func (l *linker) resolveLabel(link *markdown.Link) destination {
	d, ok := l.labels[l.from.lang][link.Destination]
	if own := l.from.Anchor(link.Destination); own != nil && l.from.number(own) != "" && (!ok || own.Kind == d.anchor.Kind) {
		d, ok = destination{entry: l.from.entry, lesson: l.from, anchor: own}, true
	}
	if !ok {
		fix := l.suggest(link.Destination, func() []string { return slices.Collect(maps.Keys(l.labels[l.from.lang])) })
		if fix == "" {
			fix = `add \label{` + link.Destination + `} to a display formula`
		}
		l.warn(link.Offset, fix, "broken reference: no formula has the label %q", link.Destination)
		return destination{text: "??"}
	}
	d.text = d.lesson.number(d.anchor)
	return d
}
