package linked

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/markdown"
)

func decode(part string) string {
	if decoded, err := url.PathUnescape(part); err == nil {
		part = decoded
	}
	return norm.NFC.String(part)
}

// candidates are the places that a name may mean, from content/: beside the lesson, then from its language's root, then as it is.
func (l *linker) candidates(lang locale.Lang, name string) []string {
	if path.IsAbs(name) {
		return []string{path.Join(string(lang), name), path.Join(".", name)}
	}
	return []string{path.Join(string(lang), l.from.dir, name), path.Join(string(lang), name), path.Clean(name)}
}

func (l *linker) findPage(name string) (Destination, bool) {
	for _, candidate := range l.candidates(l.from.Lang, name) {
		first, file, _ := strings.Cut(candidate, "/")
		lang := locale.Lang(first)
		if !slices.Contains(l.Langs, lang) {
			continue
		}
		if l.IsDraft(lang, file) {
			return Destination{Label: strings.TrimSuffix(path.Base(file), path.Ext(file))}, true
		}
		if file == address.Search {
			return Destination{Kind: ToSearch, Lang: lang, Label: l.Locales[lang].T("search.title")}, true
		}
		if a := l.Appendix(lang, file); a != nil {
			return Destination{Kind: ToAppendix, Appendix: a, Label: a.Title}, true
		}
		page := strings.TrimSuffix(file, ".md")
		switch n := l.inOwnVariant(cmp.Or(l.byFile[file], l.ByPath[page], l.aliases[page], l.variantAt(page))); {
		case n == nil:
		case n.Shown(lang) != nil:
			return n.Shown(lang).home, true
		case lang != l.from.Lang:
			return Destination{Kind: ToEntry, Entry: n, Lang: lang, Label: l.TitleOf(n, lang)}, true
		default:
			return Destination{Kind: ToEntry, Entry: n}, true
		}
		if l.IsDraft(lang.Other(), file) || l.IsDraft(lang, page+".md") || l.IsDraft(lang.Other(), page+".md") {
			return Destination{Label: path.Base(page)}, true
		}
	}
	return Destination{}, false
}

func (l *linker) findFile(name string) (string, bool) {
	for _, root := range address.Roots {
		if book := address.Book(root); l.Config.PDF && path.Base(name) == book {
			return book, true
		}
	}
	candidates := slices.Concat(l.candidates(l.from.Lang, name), l.candidates(l.from.Lang.Other(), name))
	if asset, ok := l.firstAsset(candidates...); ok {
		return asset.Path, true
	}
	for _, candidate := range candidates {
		// "../figures/" is where the course keeps its own copies of the figures' files.
		if file := strings.TrimPrefix(candidate, "../"); l.isFigureFile(file) {
			return file, true
		}
		if deck, ok := l.findSlides(candidate); ok {
			return deck, true
		}
		if root, page, _ := strings.Cut(candidate, "/"); address.Root(root) == address.SideBySide && l.isSideBySide(page) {
			return address.Page(root, page), true
		}
	}
	return "", false
}

func (l *linker) isFigureFile(file string) bool {
	if !strings.HasPrefix(file, address.Figures+"/") {
		return false
	}
	if _, ok := l.assets[file]; ok {
		return true
	}
	for _, lesson := range l.Lessons {
		for _, figure := range lesson.Figures {
			if suffix, ok := strings.CutPrefix(file, lesson.FigurePath(figure)); ok && figure.Files()[suffix] != nil {
				return true
			}
		}
	}
	return false
}

func (l *linker) isSideBySide(page string) bool {
	isAppendix := slices.ContainsFunc(l.Langs, func(lang locale.Lang) bool { return l.Appendix(lang, page) != nil })
	return l.Bilingual() && (l.ByPath[page] != nil || l.aliases[page] != nil || page == address.Search || isAppendix)
}

func (l *linker) broken(link *markdown.Link, name string) Destination {
	isLesson := link.Kind == markdown.PageLink && (path.Ext(name) == ".md" || path.Ext(name) == "")
	fix := l.hint(link, name, isLesson)
	switch {
	case link.Kind == markdown.ImageLink:
		where := "beside the lesson or its twin"
		if link.ByName {
			where = "in the course"
		}
		confidence := link.Confidence
		if confidence == markdown.Probable {
			confidence = markdown.Certain // however it was written, readers lose a picture
		}
		l.report(confidence, link.Offset, fix, "missing image: there is no file %q %s", name, where)
		// A browser shows the description of an image that it cannot load, so the tag stays.
		return Destination{Kind: ToURL, URL: "./" + address.Escape(strings.TrimLeft(name, "/"))}
	case isLesson:
		l.warn(link, fix, "broken link: there is no lesson %q", name)
	default:
		l.warn(link, fix, "broken link: there is no file %q", name)
	}
	return Destination{Label: name, Missing: true}
}
