package linked

import (
	"cmp"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/lesson"
	"urok/generator/internal/markdown"
)

// This file decides what readers get. Drafts are never compiled, and package markdown cuts hidden text and omitted
// solutions from a lesson. What is left to decide is the files: one is published if published text refers to it or
// the course asks for it, and never if it could give away what a lesson hides.

// Kept is one thing that a course holds and its site does not, as "urok check" names it.
type Kept struct {
	Kind   string `json:"kind"` // lesson, solutions or file
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// KeptBack lists what the course does not publish.
func (c *Course) KeptBack() []Kept {
	kept := []Kept{}
	for _, left := range c.LeftOut {
		kept = append(kept, Kept{"lesson", left.File, left.Reason})
	}
	slices.SortFunc(kept, func(a, b Kept) int { return strings.Compare(a.File, b.File) })
	for _, l := range c.Lessons {
		if l.withholdsAny() {
			kept = append(kept, Kept{"solutions", l.Source.Path, "its solutions and answers are withheld"})
		}
	}
	for _, asset := range c.Assets {
		// A bibliography is a setting, like the glossary: most courses would otherwise seem to hide something.
		isSetting := c.BibTeX != nil && asset.File == c.BibTeX.Path
		if !c.published[asset.Path] && !isSetting && asset.Data == nil {
			kept = append(kept, Kept{"file", asset.File, c.whyKept(asset)})
		}
	}
	return kept
}

func (c *Course) whyKept(asset content.Asset) string {
	return cmp.Or(c.whyForbidden(asset), c.whyUnmatched(asset), "no published page refers to it")
}

// Publishes reports whether the site has an asset or a figure's file, named by its path in the site.
func (c *Course) Publishes(path string) bool { return c.published[path] }

// Download is a notebook's lesson as a notebook again, without what its page hides or withholds.
func (l *Lesson) Download() []byte {
	cuts, withholds := slices.Clone(l.Doc.Unpublished()), l.Solutions != markdown.SolutionsShown
	for _, d := range l.Doc.Directives {
		if withholds { // its arguments may be an answer, or compute one
			cuts = append(cuts, diag.Range{Start: d.Offset(0), End: d.Offset(len(d.Text)-1) + 1})
		}
	}
	return l.File.Download(cuts, withholds)
}

// whyForbidden tells why neither a link nor a glob may publish an asset, or is "".
func (c *Course) whyForbidden(asset content.Asset) string {
	if content.IsDotfile(asset.Target) {
		return "it is a link to a dotfile"
	}
	if content.IsSource(asset.Target) && c.hiding[sourceKey(asset.Target)] {
		return "it is the source of a lesson that hides something"
	}
	return ""
}

// sourceKey is the same for a lesson's file, its twin's, and those of other formats beside them.
func sourceKey(file string) string {
	inLanguage := withoutLang(strings.TrimPrefix(file, "content/"))
	return nameKey(strings.TrimSuffix(inLanguage, path.Ext(inLanguage)))
}

// findHiding notes the lessons that keep any of their source from readers.
func (c *Course) findHiding() {
	c.hiding, c.secret = map[string]bool{}, map[string]bool{}
	for draft := range c.Drafts() {
		c.secret[content.Stem(draft.Source.Path)] = true
	}
	for _, left := range c.LeftOut {
		c.hiding[sourceKey(left.File)] = true
	}
	for _, l := range c.Lessons {
		if l.Doc.Hides || l.File.Draft || l.Solutions != markdown.SolutionsShown {
			c.hiding[sourceKey(l.Source.Path)] = true
		}
		if l.withholdsAny() {
			c.secret[content.Stem(l.Source.Path)] = true
		}
	}
}

// referrer is the kind of text that refers to a file.
type referrer string

const (
	byOpenText  referrer = ""
	bySolutions referrer = "withheld solutions"
	byDrafts    referrer = "drafts"
)

func (t *Text) referrerAt(offset int) referrer {
	if t.Doc.Withholds(offset) {
		return bySolutions
	}
	return byOpenText
}

// choosePublished fills in the published files. styled are the URLs that the theme names, from the site's root.
func (c *Course) choosePublished(styled []string) {
	c.published, c.withheld = map[string]bool{}, map[string]referrer{}
	for _, l := range c.AllLessons() {
		for _, figure := range l.Figures {
			for suffix := range figure.Files() {
				c.refer(l.FigurePath(figure)+suffix, l.referrerAt(figure.Anchor.Offset))
			}
		}
		if l.Doc.HasWithheld() {
			c.referToIncluded(l.Source, bySolutions, l.Doc.Unpublished()...)
		}
	}
	for _, t := range c.Texts {
		for _, link := range t.Links {
			if file := c.fileAt(t.Destinations[link]); c.assets[file].File != "" {
				c.refer(file, t.referrerAt(link.Offset))
			}
		}
	}
	for _, url := range styled {
		c.referFrom(".", url, byOpenText)
	}
	if len(c.Config.Files) > 0 {
		l := &linker{Course: c}
		l.indexNames()
		for draft := range c.Drafts() {
			l.referFromDraft(draft)
		}
	}
	for _, asset := range c.Assets {
		if (c.whyUnmatched(asset) == "" || c.Names(asset) && c.withheld[asset.Target] != bySolutions) && c.AsksFor(asset) {
			c.refer(asset.Path, byOpenText)
		}
	}
}

// rendered matches the endings of what Quarto, knitr, nbconvert and Jupytext write beside a lesson.
var rendered = regexp.MustCompile(`(?i)\.(?:(?:nb\.|slides\.)?html|pdf|docx|pptx|tex|py|r|jl)$`)

// whyUnmatched tells why the course's patterns do not reach an asset, or is "".
func (c *Course) whyUnmatched(asset content.Asset) string {
	if by := c.withheld[asset.Target]; by != byOpenText {
		return "only " + string(by) + " refer to it"
	}
	if c.secret[rendered.ReplaceAllString(asset.Target, "")] {
		return "it may have been made from the lesson of that name, which is a draft or withholds its solutions"
	}
	return ""
}

// referToIncluded keeps the course's patterns from publishing a file whose text stands in some ranges of a lesson.
func (c *Course) referToIncluded(lesson *diag.Source, by referrer, ranges ...diag.Range) {
	for _, r := range ranges {
		for source := range lesson.Origins(r) {
			if file := norm.NFC.String(strings.TrimPrefix(source.Path, "content/")); c.assets[file].File != "" {
				c.refer(file, by)
			}
		}
	}
}

// referFromDraft keeps the course's patterns from publishing what a draft links to, shows or includes.
func (l *linker) referFromDraft(draft *content.LessonFile) {
	defer diag.Catch(draft.Source.Path, func(p diag.Problem) { l.Problems = append(l.Problems, p) })
	l.from = &Text{Lang: draft.Lang, dir: path.Dir(draft.File)}
	l.referToIncluded(draft.Source, byDrafts, diag.Range{End: len(draft.Source.Text)})
	for _, link := range lesson.Parse(draft, lesson.Env{Config: l.Config}).Links {
		name := strings.ReplaceAll(urlPath(strings.TrimSpace(link.Destination)), `\`, "/")
		file, _ := l.findFile(name)
		if n, ok := l.findByName(name); ok && link.ByName {
			file = n.path
		}
		if l.assets[file].File != "" {
			l.refer(file, byDrafts)
		}
	}
}

// fileAt is the path in the site that a link leads to, also if it spells out the site's own address.
func (c *Course) fileAt(to Destination) string {
	if rest, ok := strings.CutPrefix(to.URL, c.Config.BaseURL); ok && c.Config.BaseURL != "" {
		return urlPath(rest)
	}
	return to.Path
}

// refer publishes a file that a text refers to, and the files that it needs in turn, as a page of HTML does.
func (c *Course) refer(file string, by referrer) {
	asset, isAsset := c.assets[file]
	published, seen := c.published[file]
	if published || seen && by != byOpenText || isAsset && c.whyForbidden(asset) != "" {
		return
	}
	target := cmp.Or(asset.Target, file)
	c.withheld[target] = cmp.Or(c.withheld[target], by)
	c.published[file] = by == byOpenText || by == bySolutions && c.Options.MarkWithheld
	if isAsset && asset.Data == nil && LoadsResources(file) {
		text, _ := fs.ReadFile(c.FS, asset.File) // copying it reports the error
		for _, url := range Resources(file, string(text)) {
			c.referFrom(path.Dir(file), url, by)
		}
	}
}

func (c *Course) referFrom(dir, url string, by referrer) {
	file := path.Join(dir, urlPath(url))
	if strings.HasPrefix(url, "/") || externalURL.MatchString(url) {
		file = strings.TrimPrefix(c.fileAt(Destination{URL: url, Path: c.withoutBasePath(urlPath(url))}), "/")
	}
	for _, candidate := range []string{file, path.Join(file, "index.html")} {
		if _, ok := c.assets[candidate]; ok {
			c.refer(candidate, by)
		}
	}
}

// withoutBasePath takes the site's own folder on its host off a path from the host's root.
func (c *Course) withoutBasePath(file string) string {
	_, onHost, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(c.Config.BaseURL, "https://"), "http://"), "/")
	return strings.TrimPrefix(file, "/"+decode(onHost))
}

// urlPath is a URL without its query and fragment, unescaped.
func urlPath(url string) string {
	url, _, _ = strings.Cut(url, "#")
	url, _, _ = strings.Cut(url, "?")
	return decode(url)
}
