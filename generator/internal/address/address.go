// Package address is the URL scheme of a site. Authors type these addresses in links, so they never change.
//
// Every path here is from the site's root, and that of a folder ends in a slash.
package address

import (
	"net/url"
	"path"
	"strings"

	"urok/generator/internal/locale"
)

// The names that a site reserves.
const (
	Search     = "search" // a page of each language
	SideBySide = "ru-zh"  // the folder of the side-by-side view, beside those of the languages
	Figures    = "figures"
	Index      = "index.html"
)

// Book is the file of a language's book.
func Book(lang locale.Lang) string {
	return "course-" + string(lang) + ".pdf"
}

// Page is the folder of a page under a language or SideBySide: "ru/map/".
func Page[Root ~string](root Root, page string) string {
	return path.Join(string(root), page) + "/"
}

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
