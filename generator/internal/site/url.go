package site

import (
	"html/template"
	"net/url"
	"path"
	"strings"

	"urok/generator/internal/locale"
)

// The pages that every language has besides its lessons, and the folder of the side-by-side view.
const (
	searchPath   = "search"
	glossaryPath = "glossary"
	pairRoot     = "ru-zh"
	indexFile    = "index.html"
)

// BookName is the file of a language's book, at the root of the site.
func BookName(lang locale.Lang) string {
	return "course-" + string(lang) + ".pdf"
}

// pageDir is the folder of a page, from the site's root and with a final slash: "ru/map/".
func pageDir[Root ~string](root Root, page string) string {
	return path.Join(string(root), page) + "/"
}

// relative is the URL of target as seen from the folder dir. Both are from the site's root, and folders end in a slash.
func relative(dir, target string) string {
	common := 0
	for i := 0; i < len(dir) && i < len(target) && dir[i] == target[i]; i++ {
		if dir[i] == '/' {
			common = i + 1
		}
	}
	link := strings.Repeat("../", strings.Count(dir[common:], "/")) + escapePath(target[common:])
	if link == "" {
		return "./"
	}
	return link
}

// escapePath also escapes colons, lest a first segment read as a scheme.
func escapePath(p string) string {
	return strings.ReplaceAll((&url.URL{Path: p}).EscapedPath(), ":", "%3A")
}

func fragmentOf(id string) string {
	if id == "" {
		return ""
	}
	return "#" + (&url.URL{Fragment: id}).EscapedFragment()
}

// fragmentURL is fragmentOf for a template, which would take the start of "#sec:intro" for a scheme and refuse it.
func fragmentURL(id string) template.URL {
	return template.URL(fragmentOf(id))
}

// absolute is the public URL of a path, or "" without a base URL.
func (s *Site) absolute(target string) string {
	if s.options.BaseURL == "" {
		return ""
	}
	return s.options.BaseURL + escapePath(target)
}

// basePath is the path of the site on its host, with a slash at each end.
func (s *Site) basePath() string {
	base, err := url.Parse(s.options.BaseURL)
	if err != nil || base.Path == "" {
		return "/"
	}
	return base.EscapedPath()
}

// editURL leads to a lesson's source in the repository's editor. A repository's URL may end in /tree/BRANCH/FOLDER.
func (s *Site) editURL(t *text) string {
	repository := s.Course.Config.Repository
	if repository == "" {
		return ""
	}
	home, branch, ok := strings.Cut(repository, "/tree/")
	if !ok {
		branch = "main"
	}
	return home + "/edit/" + branch + "/" + escapePath(t.Source.Path)
}
