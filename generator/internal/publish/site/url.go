package site

import (
	"cmp"
	"net/url"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/markdown"
	"urok/generator/internal/publish/render"
)

// pageURLs are the URLs on a page in the folder dir, which lies under root.
type pageURLs struct {
	dir  string
	root address.Root
}

// target shows a text in lang on the page.
func (u pageURLs) target(lang locale.Lang) render.Target {
	target := render.Target{URLs: u, IDPrefix: u.root.IDPrefix(lang)}
	if u.root != address.SideBySide {
		target.Readers = locale.Lang(u.root)
	}
	return target
}

func (u pageURLs) Download(path string) string { return address.Relative(u.dir, path) }

func (u pageURLs) Link(from *linked.Text, to linked.Destination) string {
	switch to.Kind {
	case linked.ToSearch:
		return u.page(to.Lang, address.Search, "") + to.Suffix
	case linked.ToAppendix:
		return u.page(to.Appendix.Lang, to.Appendix.Name, to.Item)
	case linked.ToEntry:
		return u.page(u.language(from, to), to.Entry.Path, to.AnchorID())
	default:
		return address.Relative(u.dir, to.Path) + to.Suffix
	}
}

// page leads to an id in a page of a language. The side-by-side view has every page, so no link leaves it.
func (u pageURLs) page(lang locale.Lang, page, id string) string {
	root := address.Root(lang)
	if u.root == address.SideBySide {
		root = u.root
	}
	return address.Relative(u.dir, address.Page(root, page)) + root.Fragment(lang, id)
}

// language keeps readers in theirs, unless the link names the other twin or a place in it.
func (u pageURLs) language(from *linked.Text, to linked.Destination) locale.Lang {
	own := locale.Lang(u.root)
	if to.Text == nil {
		return cmp.Or(to.Lang, own)
	}
	namesTwin := to.AnchorID() != "" || to.Text.Lang != from.Lang
	if u.root == address.SideBySide || to.Entry.Shown(own).Text != to.Text && namesTwin {
		return to.Text.Lang
	}
	return own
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
	if repository == "" || t.Solutions != markdown.SolutionsShown { // the source has the solutions
		return ""
	}
	home, branch, ok := strings.Cut(repository, "/tree/")
	if !ok {
		branch = "main"
	}
	return home + "/edit/" + branch + "/" + address.Escape(t.Source.Path)
}
