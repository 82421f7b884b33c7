// Package content reads a course's folder: its configuration, lessons, glossary and assets.
// It turns each lesson into one text of Markdown, pairs twins, puts lessons in reading order and numbers them.
package content

import (
	"io/fs"
	"iter"
	"maps"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/notebook"
)

const (
	contentDir   = "content"
	configPath   = "content/course.yaml"
	glossaryPath = "content/glossary.yaml"
	lockPath     = "content/translations.lock"
	bibTeXPath   = "content/references.bib"
)

// Course is everything under content/.
type Course struct {
	Config   Config
	Langs    []locale.Lang // those with lessons, the source first
	Entries  []*Entry      // in reading order: the root first, a folder before its children
	Glossary []Term
	BibTeX   *diag.Source // of references.bib, or nil
	Assets   []Asset

	// LeftOut are the drafts that this build leaves out, and the files of their formats that are no lessons.
	LeftOut []LeftOut

	drafts     map[lessonKey]*LessonFile // those that are left out
	folders    map[string]marks          // by their paths from content/
	lessons    map[string]*LessonFile    // by their paths from the course's folder, with the drafts
	draftLists []draftList
	files      *loader
}

// LeftOut is a file that could have been a lesson.
type LeftOut struct{ File, Reason string }

// lessonKey is the same for the files of a lesson in all formats.
type lessonKey struct {
	lang locale.Lang
	stem string
}

// Entry is one place in the course, shared by twins.
type Entry struct {
	Path     string // URL path in NFC, without slashes at its ends: "", "map", "a/b"
	Folder   bool   // also true of a lesson a.md that stands beside a folder a/
	Number   int    // 0 for folder pages, drafts and lessons with number: false
	Variants int    // how many the twins ask for; 0 if they say nothing
	Parent   *Entry
	Children []*Entry
	Lessons  map[locale.Lang]*LessonFile // empty for a folder with no page
}

// twins lists the entry's lessons, Russian first.
func (e *Entry) twins() []*LessonFile { return e.lessonsIn(locale.Langs) }

func (e *Entry) lessonsIn(langs []locale.Lang) (lessons []*LessonFile) {
	for _, lang := range langs {
		if lesson := e.Lessons[lang]; lesson != nil {
			lessons = append(lessons, lesson)
		}
	}
	return lessons
}

// LessonFile is one file of Markdown, Quarto or R Markdown, or a notebook.
type LessonFile struct {
	Lang              locale.Lang
	Entry             *Entry
	File              string       // in NFC, from the language's root: "a/b.md"
	Source            *diag.Source // its Markdown, with what it includes; empty if the file cannot be read
	Body              int          // offset after the front matter
	Title             string       // from the front matter, or ""
	Description       string
	TitleOffset       int
	DescriptionOffset int
	Draft             bool // by a mark of its own, or of a folder that it lies in
	NoSolutions       bool // "solutions: false", likewise
	Aliases           []Alias
	Metadata          []string // the _metadata.yml and _quarto.yml of its folders, the nearest first
	OtherNames        []string // its aliases as they are written, for wiki links

	weight, number *setting // a number of 0 stands for false
	variants       *setting
	marks
	slides  slideSettings
	cascade marks // for the lessons in its folder

	otherFormats []string           // the files of its name that it was preferred to, and may have been rendered from
	hugoValues   map[string]any     // of front matter in TOML or JSON
	notebook     *notebook.Notebook // nil for the other formats
	includable   *includable
}

// setting is a number of the front matter, with its place.
type setting struct {
	value   float64
	written string
	source  *diag.Source
	offset  int
}

// Load reads the course at the root of fsys, with its drafts or without.
// The course is never nil, and holds whatever could be read despite the problems.
func Load(fsys fs.FS, drafts bool) (*Course, []diag.Problem) {
	l := &loader{fsys: fsys}
	c := &Course{files: l.quiet(), drafts: map[lessonKey]*LessonFile{}}
	var found contents
	var files []string
	if l.isCourse() {
		files = l.listFiles()
		if slices.Contains(files, configPath) {
			c.Config = l.readConfig()
		}
		if slices.Contains(files, glossaryPath) {
			c.Glossary = l.readGlossary()
		}
		if slices.Contains(files, bibTeXPath) {
			c.BibTeX = l.readBibTeX()
		}
		found = l.classify(files, c.Config.Exclude)
	}
	c.Assets, c.LeftOut = found.assets, found.others
	metadata := l.metadataFiles(files)
	l.shareMetadata(metadata, found.lessons)
	l.readLessons(found.lessons)
	l.readStatedDrafts(c, files, found.lessons)

	// Drafts take part in ordering, so that showing them moves no other lesson.
	root := l.buildTree(found.lessons)
	l.spreadMarks(c, flatten(root), l.readMetadata(metadata))
	l.langs = c.Config.precedence()
	l.expandIncludes(c, files, found.lessons, drafts)
	l.order(root, l.statedOrder(files, flatten(root)))
	l.number(flatten(root))
	l.countVariants(flatten(root))
	if !drafts {
		c.removeDrafts(root)
	}
	c.Entries = flatten(root)
	l.checkAliases(c.Entries)
	c.Assets = l.checkAssets(append(c.Assets, cellImages(c.Entries)...), c.Entries)

	for _, lang := range l.langs {
		if slices.ContainsFunc(c.Entries, func(e *Entry) bool { return e.Lessons[lang] != nil }) {
			c.Langs = append(c.Langs, lang)
		}
	}
	l.requireLessons(c)
	return c, diag.Sorted(l.problems)
}

// IsDraft reports whether file, a path from the root of lang, is a draft that this build leaves out.
// The extension of any format will do.
func (c *Course) IsDraft(lang locale.Lang, file string) bool {
	return HasLessonExtension(file) && c.drafts[lessonKey{lang, Stem(norm.NFC.String(file))}] != nil
}

// Drafts yields each draft that this build leaves out.
func (c *Course) Drafts() iter.Seq[*LessonFile] { return maps.Values(c.drafts) }

// loader gathers the problems of one Load.
type loader struct {
	fsys     fs.FS
	langs    []locale.Lang // the source first
	problems []diag.Problem
	targets  map[string]string // of the files that symbolic links lead to
}

// failedSince reports whether there is an error among the problems after the first count.
func (l *loader) failedSince(count int) bool { return diag.HasErrors(l.problems[count:]) }

// quiet reads the same files, and keeps its problems to itself.
func (l *loader) quiet() *loader { return &loader{fsys: l.fsys} }

func (l *loader) report(p diag.Problem) {
	l.problems = append(l.problems, p)
}

// readLessons shares the lessons among the cores.
func (l *loader) readLessons(lessons []*LessonFile) {
	workers := make([]loader, runtime.GOMAXPROCS(0))
	var group sync.WaitGroup
	for w := range workers {
		workers[w].fsys = l.fsys
		group.Go(func() {
			for i := w; i < len(lessons); i += len(workers) {
				workers[w].readLesson(lessons[i])
			}
		})
	}
	group.Wait()
	for _, worker := range workers {
		l.problems = append(l.problems, worker.problems...)
	}
}

func (l *loader) requireLessons(c *Course) {
	switch {
	case len(c.Langs) > 0 || diag.HasErrors(l.problems):
	case len(c.drafts) > 0:
		l.report(diag.FileError(contentDir, "every lesson of the course is a draft").
			WithFix(`remove "draft: true" from a lesson, or build with --drafts`))
	default:
		l.report(diag.FileError(contentDir, "the course has no lessons").
			WithFix("add a .md, .qmd, .Rmd or .ipynb file to content/ru or content/zh"))
	}
}
