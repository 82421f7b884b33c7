package site

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/locale"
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
	return []string{path.Join(string(lang), l.from.dir(), name), path.Join(string(lang), name), path.Clean(name)}
}

func (l *linker) findPage(name string) (destination, bool) {
	for _, candidate := range l.candidates(l.from.lang, name) {
		first, file, _ := strings.Cut(candidate, "/")
		lang := locale.Lang(first)
		if !slices.Contains(l.Course.Langs, lang) {
			continue
		}
		if l.Course.IsDraft(lang, file) {
			return destination{text: strings.TrimSuffix(path.Base(file), path.Ext(file))}, true
		}
		if file == searchPath || file == glossaryPath && len(l.glossary[lang]) > 0 {
			return destination{file: candidate + "/", text: l.locales[lang].T(file + ".title")}, true
		}
		page := strings.TrimSuffix(file, ".md")
		for _, e := range []*entry{l.byFile[file], l.entries[page], l.aliases[page]} {
			if e != nil && e.shown(lang) == nil && lang != l.from.lang {
				return destination{file: pageDir(lang, e.Path), text: l.title(e, lang)}, true
			} else if e != nil {
				return destination{entry: e, lesson: e.shown(lang)}, true
			}
		}
		if l.Course.IsDraft(lang.Other(), file) || l.Course.IsDraft(lang, page+".md") || l.Course.IsDraft(lang.Other(), page+".md") {
			return destination{text: path.Base(page)}, true
		}
	}
	return destination{}, false
}

func (l *linker) findFile(name string) (string, bool) {
	for _, lang := range locale.Langs {
		if l.Course.Config.PDF && path.Base(name) == BookName(lang) {
			return BookName(lang), true
		}
	}
	candidates := slices.Concat(l.candidates(l.from.lang, name), l.candidates(l.from.lang.Other(), name))
	if asset, ok := l.firstAsset(candidates...); ok {
		return asset.Path, true
	}
	// What urok makes can be linked to as well: a figure's files, also where the course keeps them, and twins side by side.
	for _, candidate := range candidates {
		if file := strings.TrimPrefix(candidate, "../"); strings.HasPrefix(file, FiguresDir+"/") && l.files[file] != nil {
			return file, true
		}
		if dir := candidate + "/"; strings.HasPrefix(dir, pairRoot+"/") && l.files[dir+indexFile] != nil {
			return dir, true
		}
	}
	return "", false
}

func (l *linker) broken(link *markdown.Link, name string) destination {
	isLesson := link.Kind == markdown.PageLink && (path.Ext(name) == ".md" || path.Ext(name) == "")
	fix := l.suggest(path.Base(name), func() (names []string) {
		if isLesson {
			return baseNames(slices.Collect(maps.Keys(l.byFile)), name)
		}
		return baseNames(slices.Collect(maps.Keys(l.assets)), name)
	})
	switch {
	case link.Kind == markdown.ImageLink:
		l.warn(link.Offset, fix, "missing image: there is no file %q beside the lesson or its twin", name)
		// A browser shows the description of an image that it cannot load, so the tag stays.
		return destination{url: "./" + escapePath(strings.TrimLeft(name, "/"))}
	case isLesson:
		l.warn(link.Offset, fix, "broken link: there is no lesson %q", name)
	default:
		l.warn(link.Offset, fix, "broken link: there is no file %q", name)
	}
	return destination{text: name}
}

// baseNames are the last parts of paths, but for the one that was already tried.
func baseNames(paths []string, tried string) []string {
	for i, p := range paths {
		paths[i] = path.Base(p)
	}
	return slices.DeleteFunc(paths, func(name string) bool { return name == path.Base(tried) })
}
