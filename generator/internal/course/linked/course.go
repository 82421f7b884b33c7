// Package linked is a course with its lessons compiled and every link resolved. It runs TeX only for titles, and knows nothing
// of the site or the book that will show it: a link resolves to a Destination, which each of them turns into a URL.
//
// An Entry is a place in the tree of the course, shared by a lesson and its twin. An Appendix is a page that urok
// generates from a list, such as the glossary. A Text is compiled Markdown: a Lesson, or an item of an appendix.
package linked

import (
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/translation"
)

// Course is a course at one moment. It never changes, and is safe for concurrent use.
type Course struct {
	*content.Course
	Options        Options
	FS             fs.FS
	Locales        map[locale.Lang]*locale.Locale
	ByPath         map[string]*Entry // by Path; the root's is ""
	Reading        []*Entry          // those with a lesson, in reading order
	Lessons        []*Lesson         // in reading order
	Appendices     map[locale.Lang][]*Appendix
	Bibliographies map[locale.Lang]*Bibliography // empty if nothing is cited
	Texts          []*Text                       // of the lessons and the appendices
	Lock           *translation.Lock
	Problems       []diag.Problem // of the settings and files; a text has its own

	both    *locale.Locale
	assets  map[string]content.Asset
	library *library // nil without references.bib

	published map[string]bool     // files, by their paths in the site
	withheld  map[string]referrer // the files that unpublished text refers to, by a link's target
	hiding    map[string]bool     // by sourceKey
	secret    map[string]bool     // the drafts and the lessons that withhold, by their files without the extension
}

// Entry is a lesson with its twin, or a folder, or a folder with a lesson as its page.
type Entry struct {
	Path     string // as content.Entry.Path
	Number   int    // 0 for folder pages and drafts
	Twins    map[locale.Lang]*Lesson
	Parent   *Entry
	Children []*Entry
	Sibling  int // its index among its parent's children
	Order    int // the index in Course.Reading of the first entry that is not before it
	Variant  int // from 1; 0 for a lesson that has none

	variants []*Entry
}

// Shown is the lesson that readers of a language get: their own, else its twin, else nil.
func (n *Entry) Shown(lang locale.Lang) *Lesson {
	if l := n.Twins[lang]; l != nil {
		return l
	}
	return n.Twins[lang.Other()]
}

// ShownUnder lists the lessons that readers get under a root, each once.
func (n *Entry) ShownUnder(root address.Root) (lessons []*Lesson) {
	for _, lang := range root.Langs() {
		if l := n.Shown(lang); l != nil && !slices.Contains(lessons, l) {
			lessons = append(lessons, l)
		}
	}
	return lessons
}

// Row is a section of a lesson with its counterpart in the twin: an index into Doc.Sections for each that has it.
type Row map[locale.Lang]int

// Rows lists each section of the entry's lessons once, in order.
func (n *Entry) Rows() (rows []Row) {
	if n.Paired() {
		for _, sections := range translation.Align(n.Twins[locale.Russian].twin(), n.Twins[locale.Chinese].twin()) {
			row := Row{locale.Russian: sections[0], locale.Chinese: sections[1]}
			maps.DeleteFunc(row, func(_ locale.Lang, i int) bool { return i < 0 })
			rows = append(rows, row)
		}
		return rows
	}
	for lang, l := range n.Twins {
		for i := range l.Doc.Sections {
			rows = append(rows, Row{lang: i})
		}
	}
	return rows
}

// Paired reports whether the entry has a lesson in each language.
func (n *Entry) Paired() bool { return len(n.Twins) == len(locale.Langs) }

// Name is how commands and the lock name the entry's lesson: "map", "index", "a/index".
func (n *Entry) Name() string {
	n = n.First()
	for _, l := range n.Twins {
		if strings.TrimSuffix(l.File.File, path.Ext(l.File.File)) == n.Path {
			return n.Path
		}
	}
	return path.Join(n.Path, "index")
}

// arrange builds the tree of entries, with lessons that are yet to be compiled.
func (c *Course) arrange() {
	c.ByPath = make(map[string]*Entry, len(c.Entries))
	for _, entry := range c.Entries {
		n := &Entry{Path: entry.Path, Number: entry.Number, Twins: map[locale.Lang]*Lesson{}, Order: len(c.Reading)}
		c.ByPath[n.Path], n.Variant = n, min(entry.Variants, 1)
		if entry.Parent != nil {
			n.Parent = c.ByPath[entry.Parent.Path]
			n.Sibling = len(n.Parent.Children)
			n.Parent.Children = append(n.Parent.Children, n)
		}
		for _, lang := range locale.Langs {
			if file := entry.Lessons[lang]; file != nil {
				n.Twins[lang] = c.newLesson(file, n, nil)
				c.Lessons = append(c.Lessons, n.Twins[lang])
			}
		}
		if len(n.Twins) > 0 {
			c.Reading = append(c.Reading, n)
		}
	}
}

// Bilingual reports whether both languages have lessons.
func (c *Course) Bilingual() bool { return len(c.Langs) > 1 }

// Roots are the ways to read the course: each language, and both side by side.
func (c *Course) Roots() (roots []address.Root) {
	for _, lang := range c.Langs {
		roots = append(roots, address.Root(lang))
	}
	if c.Bilingual() {
		roots = append(roots, address.SideBySide)
	}
	return roots
}

// Locale words the interface under a root.
func (c *Course) Locale(root address.Root) *locale.Locale {
	if root == address.SideBySide {
		return c.both
	}
	return c.Locales[locale.Lang(root)]
}

// TitleUnder is the name of an entry in each language of a root.
func (c *Course) TitleUnder(n *Entry, root address.Root) string {
	return locale.Join(root.Langs(), func(lang locale.Lang) string { return c.TitleOf(n, lang) })
}

// Title is that of course.yaml, else that of the front page.
func (c *Course) Title(lang locale.Lang) string {
	if title := c.Config.Title.In(lang); title != "" {
		return title
	}
	if front := c.ByPath[""].Shown(lang); front != nil {
		return front.Title
	}
	return c.Locales[lang].T("course.untitled")
}

// TitleOf is the name of an entry for readers of a language.
func (c *Course) TitleOf(n *Entry, lang locale.Lang) string {
	switch {
	case n.Shown(lang) != nil:
		return n.Shown(lang).Title
	case n.Parent == nil:
		return c.Title(lang)
	}
	return path.Base(n.Path)
}

// TextProblems are all that can be known of the texts without running TeX.
func TextProblems(texts []*Text) (problems []diag.Problem) {
	for _, t := range texts {
		problems = append(problems, t.problems...)
	}
	return problems
}

// Counts sums a course up.
type Counts struct{ Lessons, Formulas, Figures int }

// Counts counts the lessons' files, and what is in them.
func (c *Course) Counts() Counts {
	counts := Counts{Lessons: len(c.Lessons)}
	for _, l := range c.Lessons {
		counts.Formulas += len(l.Formulas)
		counts.Figures += len(l.Figures)
	}
	return counts
}
