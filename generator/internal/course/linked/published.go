package linked

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/content"
	"urok/generator/internal/markdown"
)

// This file decides what readers get. Drafts are never loaded, and package markdown cuts hidden text and omitted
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
	switch reason := c.whyForbidden(asset); {
	case reason != "":
		return reason
	case c.withheld[asset.Path]:
		return "only withheld solutions refer to it"
	}
	return "no published page refers to it"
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

// lessonExtensions are those of the files that a lesson may have been made from.
var lessonExtensions = []string{".md", ".markdown", ".mdx", ".qmd", ".rmd", ".rmarkdown", ".ipynb"}

// whyForbidden tells why neither a link nor a glob may publish an asset, or is "".
func (c *Course) whyForbidden(asset content.Asset) string {
	if content.IsDotfile(asset.Target) {
		return "it is a link to a dotfile"
	}
	if slices.Contains(lessonExtensions, strings.ToLower(path.Ext(asset.Target))) && c.hiding[sourceKey(asset.Target)] {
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
	c.hiding = map[string]bool{}
	for _, left := range c.LeftOut {
		c.hiding[sourceKey(left.File)] = true
	}
	for _, l := range c.Lessons {
		if l.Doc.Hides || l.File.Draft || l.Solutions != markdown.SolutionsShown {
			c.hiding[sourceKey(l.Source.Path)] = true
		}
	}
}

// choosePublished fills in the published files. styled are the URLs that the theme names, from the site's root.
func (c *Course) choosePublished(styled []string) {
	c.published, c.withheld = map[string]bool{}, map[string]bool{}
	for _, l := range c.AllLessons() {
		for _, figure := range l.Figures {
			for suffix := range figure.Files() {
				c.refer(l.FigurePath(figure)+suffix, l.Doc.Withholds(figure.Anchor.Offset))
			}
		}
		c.withholdIncluded(l)
	}
	for _, t := range c.Texts {
		for _, link := range t.Links {
			if file := c.fileAt(t.Destinations[link]); c.assets[file].File != "" {
				c.refer(file, t.Doc.Withholds(link.Offset))
			}
		}
	}
	for _, url := range styled {
		c.referFrom(".", url, false)
	}
	for _, asset := range c.Assets {
		if c.AsksFor(asset) && !c.withheld[asset.Path] {
			c.refer(asset.Path, false)
		}
	}
}

// withholdIncluded keeps the course's patterns from publishing a file whose text stands in a withheld solution.
func (c *Course) withholdIncluded(l *Lesson) {
	if !l.Doc.HasWithheld() {
		return
	}
	for _, cut := range l.Doc.Unpublished() {
		for source := range l.Source.Origins(cut) {
			if file := norm.NFC.String(strings.TrimPrefix(source.Path, "content/")); c.assets[file].File != "" {
				c.refer(file, true)
			}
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
func (c *Course) refer(file string, fromWithheld bool) {
	asset, isAsset := c.assets[file]
	if c.published[file] || fromWithheld && c.withheld[file] || isAsset && c.whyForbidden(asset) != "" {
		return
	}
	if fromWithheld {
		c.withheld[file] = true
	}
	c.published[file] = !fromWithheld || c.Options.MarkWithheld
	if isAsset && asset.Data == nil && LoadsResources(file) {
		text, _ := fs.ReadFile(c.FS, asset.File) // copying it reports the error
		for _, url := range Resources(file, string(text)) {
			c.referFrom(path.Dir(file), url, fromWithheld)
		}
	}
}

func (c *Course) referFrom(dir, url string, fromWithheld bool) {
	file := path.Join(dir, urlPath(url))
	if strings.HasPrefix(url, "/") || externalURL.MatchString(url) {
		file = strings.TrimPrefix(c.fileAt(Destination{URL: url, Path: c.withoutBasePath(urlPath(url))}), "/")
	}
	for _, candidate := range []string{file, path.Join(file, "index.html")} {
		if _, ok := c.assets[candidate]; ok {
			c.refer(candidate, fromWithheld)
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
