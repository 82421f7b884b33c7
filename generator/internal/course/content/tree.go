package content

import (
	"path"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
)

// reserved are the paths of the pages that every language has.
var reserved = []string{"search", "glossary"}

// pagePath is the URL path of a lesson's file, and whether the file is its folder's page.
func pagePath(file string) (urlPath string, folderPage bool) {
	urlPath = strings.TrimSuffix(file, path.Ext(file))
	switch strings.ToLower(path.Base(urlPath)) {
	case "index", "_index", "readme":
		return parentPath(urlPath), true
	}
	return urlPath, false
}

func parentPath(urlPath string) string {
	return urlPath[:max(strings.LastIndexByte(urlPath, '/'), 0)]
}

// folded is the form in which paths clash: macOS and Windows do not tell letter case apart.
func folded(urlPath string) string {
	return strings.ToLower(urlPath)
}

// tree places lessons by their paths.
type tree struct {
	*loader
	entries     map[string]*Entry      // by folded path
	firstLesson map[*Entry]*LessonFile // at or under an entry
}

func (l *loader) buildTree(lessons []*LessonFile) *Entry {
	root := &Entry{Folder: true, Lessons: map[locale.Lang]*LessonFile{}}
	t := &tree{loader: l, entries: map[string]*Entry{"": root}, firstLesson: map[*Entry]*LessonFile{}}
	for _, lesson := range lessons {
		t.add(lesson)
	}
	return root
}

func (t *tree) add(lesson *LessonFile) {
	urlPath, folderPage := pagePath(lesson.File)
	entry := t.entry(urlPath, lesson)
	if entry == nil {
		return
	}
	if other := entry.Lessons[lesson.Lang]; other != nil {
		problem := diag.FileError(lesson.Source.Path, "this file and %s would share the URL %s", other.Source.Path,
			pageURL(lesson.Lang, urlPath))
		if other.File == lesson.File {
			problem.Message += ": their names differ only in Unicode normalisation"
		}
		t.report(problem.WithFix("rename or remove one of them"))
		// A build may go on, and the one that stays must not publish what this one keeps back.
		other.add(lesson.marks)
		other.cascade.add(lesson.cascade)
		return
	}
	entry.Folder = entry.Folder || folderPage
	entry.Lessons[lesson.Lang], lesson.Entry = lesson, entry
}

// entry finds or makes the entry at urlPath on behalf of lesson. It is nil if the path cannot be had.
func (t *tree) entry(urlPath string, lesson *LessonFile) *Entry {
	if entry := t.entries[folded(urlPath)]; entry != nil {
		if entry.Path == urlPath {
			return entry
		}
		t.report(diag.FileError(lesson.Source.Path,
			"%q differs only in letter case from %q of %s, so they would share a URL on macOS and Windows",
			urlPath, entry.Path, t.firstLesson[entry].Source.Path).
			WithFix("spell twins and folders alike, and give other lessons different names"))
		return nil
	}
	if slices.Contains(reserved, folded(urlPath)) {
		t.report(diag.FileError(lesson.Source.Path, "the URL %s is reserved for the %s page", pageURL(lesson.Lang, urlPath),
			folded(urlPath)).
			WithFix("rename the file or its folder"))
		return nil
	}
	if path.Base(folded(urlPath)) == "index.html" {
		t.report(diag.FileError(lesson.Source.Path, "the URL %s is taken by the file of the page above it",
			pageURL(lesson.Lang, urlPath)).
			WithFix("rename the file or its folder"))
		return nil
	}
	parent := t.entry(parentPath(urlPath), lesson)
	if parent == nil {
		return nil
	}
	entry := &Entry{Path: urlPath, Parent: parent, Lessons: map[locale.Lang]*LessonFile{}}
	parent.Folder, parent.Children = true, append(parent.Children, entry)
	t.entries[folded(urlPath)], t.firstLesson[entry] = entry, lesson
	return entry
}

func pageURL(lang locale.Lang, urlPath string) string {
	return "/" + address.Page(lang, urlPath)
}

func flatten(entry *Entry) []*Entry {
	entries := []*Entry{entry}
	for _, child := range entry.Children {
		entries = append(entries, flatten(child)...)
	}
	return entries
}

// removeDrafts also removes the folders that it leaves empty.
func (c *Course) removeDrafts(entry *Entry) {
	for lang, lesson := range entry.Lessons {
		if lesson.Draft {
			c.drafts[lessonKey{lang, Stem(lesson.File)}] = lesson
			c.LeftOut = append(c.LeftOut, LeftOut{lesson.Source.Path, lesson.draft})
			delete(entry.Lessons, lang)
			// The preview has the draft, and so shows the twin's solutions as withheld.
			if twin := entry.Lessons[lang.Other()]; twin != nil && lesson.NoSolutions {
				twin.NoSolutions = true
			}
		}
	}
	for _, child := range entry.Children {
		c.removeDrafts(child)
	}
	entry.Children = slices.DeleteFunc(entry.Children, func(e *Entry) bool { return len(e.Lessons)+len(e.Children) == 0 })
}

// checkAssets returns the assets that overwrite neither a page nor one another.
func (l *loader) checkAssets(assets []Asset, entries []*Entry) []Asset {
	taken := map[string]string{}
	for _, entry := range entries {
		for _, lang := range locale.Langs {
			folder := folded(path.Join(string(lang), entry.Path))
			taken[folder] = "the page " + pageURL(lang, entry.Path)
			taken[folder+"/index.html"] = taken[folder]
		}
	}
	files := map[string]string{}
	return slices.DeleteFunc(assets, func(asset Asset) bool {
		other, clash := taken[folded(asset.Path)]
		if !clash {
			other, clash = files[asset.Path]
		}
		if clash {
			l.report(diag.FileError(asset.File, "this file would share its URL with %s", other).WithFix("rename it"))
		}
		files[asset.Path] = asset.File
		return clash
	})
}
