package site

import (
	"cmp"
	"net/url"
	"strings"

	"urok/generator/internal/address"
	"urok/generator/internal/linked"
	"urok/generator/internal/locale"
)

// pageURLs are the URLs on a page in the folder dir, for readers of lang.
type pageURLs struct {
	dir  string
	lang locale.Lang
}

func (u pageURLs) Download(path string) string { return address.Relative(u.dir, path) }

func (u pageURLs) Link(from *linked.Text, to linked.Destination) string {
	switch to.Kind {
	case linked.ToAppendix:
		return address.Relative(u.dir, address.Page(to.Appendix.Lang, to.Appendix.Name)) + address.Fragment(to.Item)
	case linked.ToNode:
		// Readers stay in their language, unless the link names the other twin or a place in it.
		lang := cmp.Or(to.Lang, u.lang)
		if to.Text != nil && to.Node.Shown(lang).Text != to.Text && (to.AnchorID() != "" || to.Text.Lang != from.Lang) {
			lang = to.Text.Lang
		}
		return address.Relative(u.dir, address.Page(lang, to.Node.Path)) + address.Fragment(to.AnchorID())
	default:
		return address.Relative(u.dir, to.Path) + to.Suffix
	}
}

// absolute is the public URL of a path, or "" without a base URL.
func (s *Site) absolute(target string) string {
	if s.options.BaseURL == "" {
		return ""
	}
	return s.options.BaseURL + address.Escape(target)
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
func (s *Site) editURL(t *linked.Lesson) string {
	repository := s.Course.Config.Repository
	if repository == "" {
		return ""
	}
	home, branch, ok := strings.Cut(repository, "/tree/")
	if !ok {
		branch = "main"
	}
	return home + "/edit/" + branch + "/" + address.Escape(t.Source.Path)
}
