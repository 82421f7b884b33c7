// Package address is the URL scheme of a site. Authors type these addresses in links, so they never change.
//
// Every path here is from the site's root, and that of a folder ends in a slash.
package address

import (
	"net/url"
	"path"
	"strings"

	"urok/generator/internal/base/locale"
)

// The names that a site reserves.
const (
	Search    = "search" // a page of each language
	Figures   = "figures"
	SlidesDir = "slides/"
	Index     = "index.html"
)

// Root is the folder of one way to read the course: a language, or SideBySide.
type Root string

// SideBySide shows both languages at once.
const SideBySide Root = "ru-zh"

// Roots are all that a site may have.
var Roots = []Root{Root(locale.Russian), Root(locale.Chinese), SideBySide}

// Langs are the languages shown under the root, in the order of their columns.
func (r Root) Langs() []locale.Lang {
	if r == SideBySide {
		return locale.Langs
	}
	return []locale.Lang{locale.Lang(r)}
}

// IDPrefix starts the ids of a text in lang under the root.
func (r Root) IDPrefix(lang locale.Lang) string {
	if r == SideBySide {
		return string(lang) + ":"
	}
	return ""
}

// Fragment leads to an id of a text in lang under the root, or is "" for no id.
func (r Root) Fragment(lang locale.Lang, id string) string {
	if id == "" {
		return ""
	}
	return Fragment(r.IDPrefix(lang) + id)
}

// Book is the file of the book of a language or a Root.
func Book[R ~string](root R) string {
	return "course-" + string(root) + ".pdf"
}

// Page is the folder of a page under a language or a Root: "ru/map/".
func Page[R ~string](root R, page string) string {
	return path.Join(string(root), page) + "/"
}

// Slides is the folder of a lesson's deck: "slides/ru/map/".
func Slides(lang locale.Lang, page string) string { return SlidesDir + Page(lang, page) }

// Relative is the URL of target as seen from the folder dir.
func Relative(dir, target string) string {
	common := 0
	for i := 0; i < len(dir) && i < len(target) && dir[i] == target[i]; i++ {
		if dir[i] == '/' {
			common = i + 1
		}
	}
	link := strings.Repeat("../", strings.Count(dir[common:], "/")) + Escape(target[common:])
	if link == "" {
		return "./"
	}
	return link
}

// Escape makes a path a URL. It also escapes colons, so that a first segment does not read as a scheme.
func Escape(p string) string {
	return strings.ReplaceAll((&url.URL{Path: p}).EscapedPath(), ":", "%3A")
}

// Fragment is "#id", escaped, or "" for no id.
func Fragment(id string) string {
	if id == "" {
		return ""
	}
	return "#" + (&url.URL{Fragment: id}).EscapedFragment()
}
