package linked

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/picture"
	"urok/generator/internal/markdown"
)

// maxSuggestions bounds the searches for a near miss in one lesson.
const maxSuggestions = 20

var externalURL = regexp.MustCompile(`^(?:[A-Za-z][A-Za-z0-9+.-]+:|//)`)

// linker resolves the links of a course.
type linker struct {
	*Course
	byFile   map[string]*Entry // "a/b.md", in either language
	aliases  map[string]*Entry
	labels   map[locale.Lang]map[string]Destination
	sections map[locale.Lang]map[string]Destination // Quarto's #sec- headings, and MyST's targets

	byName, byTitle map[string][]named
	lookalikes      map[lookalikes][]named // made for the first hint
	pictures        map[string]picture.Flaw
	headings        map[*markdown.Anchor]string // their text

	from        *Text
	suggestions int // in from
	labelsRead  int
}

func (c *Course) link() {
	l := &linker{
		Course: c, byFile: map[string]*Entry{}, aliases: map[string]*Entry{},
		labels: map[locale.Lang]map[string]Destination{}, sections: map[locale.Lang]map[string]Destination{},
		pictures: map[string]picture.Flaw{}, headings: map[*markdown.Anchor]string{},
	}
	l.indexNames()
	for _, lesson := range c.Lessons {
		l.byFile[lesson.File.File] = lesson.Entry
		for _, alias := range lesson.File.Aliases {
			l.aliases[alias.Path] = lesson.Entry
		}
	}
	for _, lang := range c.Langs {
		l.collectLabels(lang)
	}
	for _, t := range c.Texts {
		l.from, l.suggestions = t, 0
		t.Destinations = make(map[*markdown.Link]Destination, len(t.Links))
		for _, link := range t.Links {
			d := l.resolve(link)
			if d.Kind != ToURL {
				d.Label = shortened(d.Label)
			}
			t.Destinations[link] = d
		}
	}
}

// shortened bounds text that is copied into links, lists and the search index, where a few bytes ask for each copy.
func shortened(label string) string {
	const longest = 600
	if len(label) <= longest {
		return label
	}
	return strings.ToValidUTF8(label[:longest], "") + "…"
}

// collectLabels lists what \eqref and [](#id) reach in a language. Figures and callouts may share an id across lessons, equations may not.
func (l *linker) collectLabels(lang locale.Lang) {
	labels := map[string]Destination{}
	l.labels[lang], l.sections[lang] = labels, map[string]Destination{}
	for _, n := range l.Reading {
		l.from = n.Shown(lang).Text
		for _, anchor := range l.from.Doc.Anchors {
			isSection := anchor.Kind == markdown.KindHeading && strings.HasPrefix(anchor.Name, "sec-")
			if (isSection || anchor.Global) && l.sections[lang][anchor.Name].Anchor == nil {
				l.sections[lang][anchor.Name] = l.from.at(anchor)
			}
		}
		for _, anchor := range l.from.Labels() {
			first, repeated := labels[anchor.Name]
			switch isEquation := anchor.Kind == markdown.KindEquation; {
			case !repeated, isEquation && first.Anchor.Kind != markdown.KindEquation:
				labels[anchor.Name] = l.from.at(anchor)
			case isEquation && first.Text != l.from && first.Text.Lang == lang && l.from.Lang == lang:
				l.report(markdown.Certain, anchor.Offset, "rename one of them",
					"the label %q is repeated; it is first at %s", anchor.Name, first.Text.Source.Place(first.Anchor.Offset))
			}
		}
	}
}

// warn reports a problem of a link, as gravely as it is sure to be one.
func (l *linker) warn(link *markdown.Link, fix, format string, args ...any) {
	l.report(link.Confidence, link.Offset, fix, format, args...)
}

func (l *linker) report(confidence markdown.Confidence, offset int, fix, format string, args ...any) {
	problem := l.from.Source.Warningf
	switch confidence {
	case markdown.Possible:
		return
	case markdown.Probable:
		problem = l.from.Source.Notef
	}
	l.from.problems = append(l.from.problems, problem(offset, format, args...).WithFix(fix))
}

func (l *linker) suggest(word string, candidates func() []string) string {
	if l.suggestions++; l.suggestions > maxSuggestions {
		return ""
	}
	return diag.DidYouMean(word, candidates())
}

func (l *linker) resolve(link *markdown.Link) Destination {
	written := strings.TrimSpace(link.Destination)
	if link.IsCitation() || link.Kind == markdown.BareKey {
		return l.checkCitation(link)
	}
	if link.Kind == markdown.EquationRef || link.Kind == markdown.BareRef {
		return l.resolveLabel(link)
	}
	if link.ByName {
		return l.resolveName(link)
	}
	if externalURL.MatchString(written) {
		switch scheme, _, _ := strings.Cut(strings.ToLower(written), ":"); {
		case link.Kind != markdown.ImageLink, scheme == "data":
		case scheme == "attachment", scheme == "file", scheme == "blob", scheme == "app":
			l.warn(link, "save it beside the lesson, and write its name here",
				"this file is only in your editor or on your computer, so readers will not see it")
		default:
			l.warn(link, "save it beside the lesson, so that the page and the book do not depend on that host",
				"this file is loaded from another host")
		}
		return Destination{Kind: ToURL, URL: written, Label: written}
	}

	rest, fragment, _ := strings.Cut(written, "#")
	name, _, _ := strings.Cut(rest, "?")
	suffix := written[len(name):]
	name, fragment = strings.ReplaceAll(decode(name), `\`, "/"), decode(fragment)
	if link.Kind == markdown.PageLink {
		if name == "" && l.from.home.Kind == ToAppendix && !link.Empty {
			name = "/" + l.from.home.Appendix.Name
		}
		if name == "" {
			return l.resolveFragment(link, l.from.home, fragment)
		}
		switch d, ok := l.findPage(name); {
		case d.Kind == ToAppendix && fragment != "":
			return l.resolveItem(link, d, fragment)
		case d.Kind == ToEntry && d.Lang == "":
			return l.resolveFragment(link, d, fragment)
		case d.Kind == ToSearch:
			d.Suffix = suffix
			return d
		case ok:
			return d
		}
	}
	if file, ok := l.findFile(name); ok {
		if isSideBySidePage(file) && fragment != "" {
			return l.toSideBySide(link, l.toFile(link, file, suffix), fragment)
		}
		return l.toFile(link, file, suffix)
	}
	// Notebooks, Quarto and VitePress link to the file that a lesson was made from, or to the page that it becomes.
	if extension := path.Ext(name); link.Kind == markdown.PageLink && isPageFile(name) {
		if d, _ := l.findPage(strings.TrimSuffix(name, extension) + ".md"); d.Kind == ToEntry && d.Lang == "" {
			if d.Text == l.from && fragment == "" && content.HasLessonExtension(name) {
				l.warn(link, "to offer it for download, move it to content/files/",
					"%s is not published beside a lesson of the same name, so this link leads to its own page", name)
			}
			return l.resolveFragment(link, d, fragment)
		}
	}
	return l.broken(link, name)
}

func isPageFile(name string) bool {
	return strings.EqualFold(path.Ext(name), ".html") || content.HasLessonExtension(name)
}

// toFile leads to a file of the site, and warns of a picture that a browser cannot show.
func (l *linker) toFile(link *markdown.Link, file, suffix string) Destination {
	d := Destination{Kind: ToFile, Path: file, Suffix: suffix, Label: path.Base(file)}
	asset, isAsset := l.assets[file]
	if !isAsset || !link.Picture || asset.Data != nil {
		return d
	}
	flaw, checked := l.pictures[file]
	if !checked {
		flaw = picture.Check(l.FS, asset.File)
		l.pictures[file] = flaw
	}
	if flaw.Reason != "" {
		l.report(markdown.Certain, link.Offset, flaw.Fix, "browsers cannot show this image: %s %s", asset.File, flaw.Reason)
	}
	d.NoPicture = flaw.Opens
	return d
}

func (l *linker) resolveFragment(link *markdown.Link, d Destination, fragment string) Destination {
	// Browsers take #top for the start of a page that has no such id.
	if fragment == "" || fragment == "top" && d.Text != nil && d.Text.Anchor(fragment) == nil {
		d.Label = l.pageTitle(d)
		return d
	}
	if d.Text != nil {
		d.Anchor = d.Text.Anchor(fragment)
	}
	elsewhere, ok := l.labels[l.from.Lang][fragment]
	if !ok {
		elsewhere, ok = l.sections[l.from.Lang][fragment]
	}
	reaches := ok && (link.Empty || link.AnyLesson || elsewhere.Anchor.Global)
	if reaches && d.Anchor == nil && strings.HasPrefix(link.Destination, "#") {
		d = elsewhere
	}
	if d.Anchor != nil {
		d.Label = l.describe(d)
		return d
	}

	where, fix := "this lesson", ""
	if d.Text != nil {
		fix = l.suggest(fragment, d.Text.AnchorNames)
		if d.Text != l.from {
			where = d.Text.Source.Path
		}
	} else {
		where = "the folder " + d.Entry.Path
	}
	l.warn(link, fix, "broken link: %s has no heading or label %q", where, fragment)
	d.Label = "??"
	if d.Text == l.from {
		return Destination{Label: d.Label, Missing: true}
	}
	return d
}

// resolveItem finds an item in the appendix that d leads to.
func (l *linker) resolveItem(link *markdown.Link, d Destination, id string) Destination {
	var ids []string
	for _, item := range l.Appendix(l.from.Lang, d.Appendix.Name).Items {
		if item.ID == id {
			d.Item, d.Label = id, item.Title
			return d
		}
		ids = append(ids, item.ID)
	}
	fix := l.suggest(id, func() []string { return ids })
	l.warn(link, fix, "broken link: the %s has no %s %q", d.Appendix.Name, d.Appendix.Noun, id)
	return d
}

func (l *linker) pageTitle(d Destination) string {
	if d.Kind == ToAppendix {
		return d.Appendix.Title
	}
	return l.TitleOf(d.Entry, l.from.Lang)
}

// describe is the text of an empty link to an anchor.
func (l *linker) describe(d Destination) string {
	if number := d.Text.Number(d.Anchor); number != "" {
		return l.Locales[l.from.Lang].T(d.Anchor.Kind+".link", number)
	}
	if d.Anchor.Heading == nil {
		return d.Text.Title
	}
	if _, known := l.headings[d.Anchor]; !known {
		l.headings[d.Anchor] = d.Text.HeadingText(d.Anchor.Heading)
	}
	return l.headings[d.Anchor]
}

// labelNames lists the labels of a language for a suggestion. It lists none once the course's searches have read
// maxLabelsRead, as they would otherwise take time that grows with the square of the course.
func (l *linker) labelNames() []string {
	const maxLabelsRead = 500_000
	labels := l.labels[l.from.Lang]
	if l.labelsRead += len(labels); l.labelsRead > maxLabelsRead {
		return nil
	}
	return slices.Collect(maps.Keys(labels))
}

func (l *linker) resolveLabel(link *markdown.Link) Destination {
	d, ok := l.labels[l.from.Lang][link.Destination]
	if own := l.from.Anchor(link.Destination); own != nil && l.from.Number(own) != "" &&
		(!ok || own.Kind == d.Anchor.Kind) {
		d, ok = l.from.at(own), true
	}
	if !ok {
		fix := l.suggest(link.Destination, l.labelNames)
		if fix == "" {
			fix = `add \label{` + link.Destination + `} to a display formula`
		}
		l.warn(link, fix, "broken reference: no formula has the label %q", link.Destination)
		return Destination{Label: "??", Missing: true}
	}
	d.Label = d.Text.Number(d.Anchor)
	return d
}
