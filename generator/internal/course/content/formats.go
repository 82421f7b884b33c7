package content

import (
	"path"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/notebook"
)

// lessonExtensions are those of lessons, in lower case. Of files that share a name, the first in this order wins.
var lessonExtensions = []string{".md", ".markdown", ".qmd", ".rmd", ".ipynb"}

func formatRank(name string) int { return slices.Index(lessonExtensions, folded(path.Ext(name))) }

// HasLessonExtension reports whether a file is of a format that lessons have.
func HasLessonExtension(name string) bool { return formatRank(name) >= 0 }

// IsSource reports whether a file is of a format that a lesson may have been made from.
func IsSource(name string) bool {
	return HasLessonExtension(name) || slices.Contains([]string{".mdx", ".rmarkdown"}, folded(path.Ext(name)))
}

// Stem is a name without the extension of a lesson. Other extensions stay.
func Stem(name string) string {
	if HasLessonExtension(name) {
		return strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

func isMarkdown(name string) bool { return formatRank(name) == 0 || formatRank(name) == 1 }

func isNotebook(name string) bool { return folded(path.Ext(name)) == ".ipynb" }

// dropOtherFormats leaves out each lesson that shares its name with one of a preferred format.
// Two Markdown files stay, and clash.
func (found *contents) dropOtherFormats() {
	best := map[lessonKey]*LessonFile{}
	key := func(lesson *LessonFile) lessonKey { return lessonKey{lesson.Lang, Stem(lesson.File)} }
	for _, lesson := range found.lessons {
		if other := best[key(lesson)]; other == nil || formatRank(lesson.File) < formatRank(other.File) {
			best[key(lesson)] = lesson
		}
	}
	found.lessons = slices.DeleteFunc(found.lessons, func(lesson *LessonFile) bool {
		winner := best[key(lesson)]
		if winner == lesson || isMarkdown(lesson.File) {
			return false
		}
		found.others = append(found.others, LeftOut{lesson.Source.Path, winner.Source.Path + " has the same name"})
		winner.otherFormats = append(winner.otherFormats, lesson.Source.Path)
		return true
	})
}

// shareMetadata gives each lesson the settings that Quarto would, which may hide its code. A language that has none
// in a folder takes the other's, as a translation's lessons are the same.
func (l *loader) shareMetadata(files []string, lessons []*LessonFile) {
	quiet, byFolder := l.quiet(), map[string][]string{}
	for _, name := range files {
		if source := quiet.readText(name, maxYAMLBytes); source != nil {
			byFolder[path.Dir(name)] = append(byFolder[path.Dir(name)], source.Text)
		}
	}
	for _, lesson := range lessons {
		for own, twin := lesson.Source.Path, lesson.TwinPath(); own != "."; {
			own, twin = path.Dir(own), path.Dir(twin)
			settings, ok := byFolder[own]
			if !ok {
				settings = byFolder[twin]
			}
			lesson.Metadata = append(lesson.Metadata, settings...)
		}
	}
}

// readNotebook gives a lesson the Markdown of the notebook in a file, unless that is damaged.
func (l *loader) readNotebook(lesson *LessonFile, file *diag.Source) {
	lesson.Source = diag.NewSource(file.Path, "")
	n := notebook.Read(file, isOurKey, lesson.Metadata, l.report)
	switch {
	case n == nil:
		lesson.marks = unreadableMarks
	case len(n.Markdown.Text) > maxLessonBytes:
		l.report(diag.FileError(file.Path, "the notebook has more than %d MB of text", maxLessonBytes/megabyte).
			WithFix(`clear its longest outputs, or tag their cells "remove-output"`))
		lesson.marks = unreadableMarks
	default:
		lesson.Source, lesson.notebook = n.Markdown, n
		if n.MayShowHidden { // a build may go on despite the error
			lesson.draft = "it has an END that closes nothing"
		}
	}
}

// cellImages lists the pictures that the notebooks hold, as files beside them. Two notebooks may hold the same.
func cellImages(entries []*Entry) (assets []Asset) {
	for _, entry := range entries {
		for _, lesson := range entry.twins() {
			if lesson.notebook == nil {
				continue
			}
			for name, data := range lesson.notebook.Images {
				file := path.Join(string(lesson.Lang), path.Dir(lesson.File), name)
				assets = append(assets, Asset{Path: file, File: lesson.Source.Path, Data: data})
			}
		}
	}
	slices.SortStableFunc(assets, func(a, b Asset) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(assets, func(a, b Asset) bool { return a.Path == b.Path })
}

// IsNotebook reports whether the lesson is a notebook that could be read.
func (lesson *LessonFile) IsNotebook() bool { return lesson.notebook != nil }

// Download is the lesson's notebook without its front matter, some ranges of Source and, if asked, its solutions.
func (lesson *LessonFile) Download(cuts []diag.Range, withholds bool) []byte {
	own := []diag.Range{{End: lesson.Body}}
	if lesson.Source == lesson.notebook.Markdown {
		return lesson.notebook.Download(append(own, cuts...), withholds)
	}
	for _, cut := range cuts {
		for source, r := range lesson.Source.Origins(cut) {
			if source == lesson.notebook.Markdown { // and not a file that it includes
				own = append(own, r)
			}
		}
	}
	return lesson.notebook.Download(own, withholds)
}
