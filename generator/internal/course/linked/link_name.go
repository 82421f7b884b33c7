package linked

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/content"
	"urok/generator/internal/markdown"
)

// named is a lesson or a file that can be found by its name alone.
type named struct {
	path  string // from content/
	entry *Entry // nil for a file that is published as it is, and for a draft
	file  bool
}

// nameKey is the form in which names are compared. A lesson's name has no extension.
func nameKey(name string) string {
	return content.Stem(strings.ToLower(norm.NFC.String(strings.TrimSpace(name))))
}

// indexNames lists the course's files by the last part of their paths, and its lessons also by their other names.
func (l *linker) indexNames() {
	l.byName, l.byTitle = map[string][]named{}, map[string][]named{}
	add := func(index map[string][]named, name string, n named) {
		index[nameKey(name)] = append(index[nameKey(name)], n)
	}
	for _, lesson := range l.Lessons {
		n := named{path: path.Join(string(lesson.Lang), lesson.File.File), entry: lesson.Entry}
		add(l.byName, path.Base(n.path), n)
		for _, name := range slices.Concat(lesson.File.OtherNames, []string{lesson.Title, path.Base(lesson.Entry.Path)}) {
			add(l.byTitle, name, n)
		}
	}
	for _, asset := range l.Assets {
		add(l.byName, path.Base(asset.Path), named{path: asset.Path, file: true})
	}
	for draft := range l.Drafts() {
		add(l.byName, path.Base(draft.File), named{path: path.Join(string(draft.Lang), draft.File)})
	}
}

// findByName finds what a wiki link names. Of several, the nearest to the link's own lesson wins.
func (l *linker) findByName(name string) (named, bool) {
	name = strings.ReplaceAll(name, `\`, "/")
	here := path.Join(string(l.from.Lang), l.from.dir)
	ending := "/" + nameKey(strings.TrimLeft(name, "/"))
	if strings.HasPrefix(name, "./") || strings.HasPrefix(name, "../") {
		ending = "/" + nameKey(path.Join(here, name))
	}
	var found []named
	for _, n := range l.byName[nameKey(path.Base(name))] {
		if !strings.Contains(name, "/") || strings.HasSuffix("/"+nameKey(n.path), ending) {
			found = append(found, n)
		}
	}
	if len(found) == 0 {
		found = l.byTitle[nameKey(name)]
	}
	if len(found) == 0 {
		return named{}, false
	}
	beside := path.Join(string(l.from.Lang.Other()), l.from.dir)
	return slices.MinFunc(found, func(a, b named) int {
		return cmp.Or(
			cmp.Compare(sharedFolders(b.path, here), sharedFolders(a.path, here)),
			cmp.Compare(sharedFolders(b.path, beside), sharedFolders(a.path, beside)),
			cmp.Compare(strings.Count(a.path, "/"), strings.Count(b.path, "/")),
			cmp.Compare(a.path, b.path))
	}), true
}

// sharedFolders counts the folders on the way to dir that file lies in.
func sharedFolders(file, dir string) int {
	shared := 0
	for folder := range strings.SplitSeq(dir, "/") {
		var inside bool
		if file, inside = strings.CutPrefix(file, folder+"/"); !inside {
			break
		}
		shared++
	}
	return shared
}

// resolveName resolves [[name#heading]].
func (l *linker) resolveName(link *markdown.Link) Destination {
	name, fragment := link.Destination, ""
	n, ok := l.findByName(name) // a name may hold a #, as C# does
	if !ok {
		name, fragment, _ = strings.Cut(name, "#")
		n, ok = l.findByName(name)
	}
	heading := norm.NFC.String(strings.TrimSpace(fragment[strings.LastIndexByte(fragment, '#')+1:]))
	switch {
	case name == "":
		return l.resolveFragment(link, l.from.home, heading)
	case !ok:
		return l.broken(link, name)
	case n.file:
		return l.toFile(link, n.path, strings.TrimPrefix(link.Destination, name))
	case n.entry == nil:
		return Destination{Label: name}
	}
	lang := l.from.Lang
	if first, _, isPath := strings.Cut(name, "/"); isPath && slices.Contains(locale.Langs, locale.Lang(first)) {
		lang = locale.Lang(first)
	}
	return l.resolveFragment(link, n.entry.Shown(lang).home, heading)
}
