package linked

import (
	"path"
	"strconv"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/portable"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/lesson"
	"urok/generator/internal/markdown"
)

// Text is compiled Markdown with its links resolved.
type Text struct {
	*compiled
	Lang         locale.Lang
	Solutions    markdown.Solutions // what becomes of its solutions, and of the numbers of its answers
	Destinations map[*markdown.Link]Destination

	origin       origin
	key          compileKey
	home         Destination // the page that shows it
	dir          string      // what its relative links start from, under its language's root
	lessonNumber int
	variant      int
	problems     []diag.Problem // the compiled Problems, and then those that the rest of the course brings
	cited        []string       // the keys of works
}

// Lesson is the text of one lesson's file.
type Lesson struct {
	*Text
	File  *content.LessonFile
	Entry *Entry
}

// newLesson adds a text that is yet to be compiled. first is nil but for a later variant.
func (c *Course) newLesson(file *content.LessonFile, n *Entry, first *compiled) *Lesson {
	t := &Text{
		Lang: file.Lang, Solutions: c.solutions(file.Entry.Lessons),
		origin: origin{source: file.Source, file: file, first: first},
		dir:    path.Dir(file.File), lessonNumber: n.Number, variant: n.Variant,
	}
	t.key = compileKey{
		lang: t.Lang, file: file.Source.Path, text: file.Source.Text, metadata: strings.Join(file.Metadata, "\n"),
		solutions: t.Solutions, variant: t.variant, first: first,
	}
	t.home = Destination{Kind: ToEntry, Entry: n, Text: t}
	c.Texts = append(c.Texts, t)
	return &Lesson{t, file, n}
}

// IsLesson tells a lesson from an item of an appendix.
func (t *Text) IsLesson() bool { return t.home.Kind == ToEntry }

// Number is how an equation, a figure or a callout of the text is numbered, or "".
func (t *Text) Number(anchor *markdown.Anchor) string {
	return t.Compiled.Number(anchor, t.lessonNumber)
}

// SectionText is the prose of one of Doc.Sections, with its labels.
func (t *Text) SectionText(i int) string { return t.Compiled.SectionText(i, t.lessonNumber) }

// FigurePath is the address of a figure's files, without their extension.
func (t *Text) FigurePath(figure *lesson.Figure) string {
	dir := path.Join(address.Figures, string(t.Lang), t.home.Entry.Name())
	if t.variant > 1 && figure.Varies() {
		dir = path.Join(dir, strconv.Itoa(t.variant))
	}
	return portable.Escape(path.Join(dir, figure.FileName()))
}

// at is the destination of one of the text's anchors.
func (t *Text) at(anchor *markdown.Anchor) Destination {
	d := t.home
	d.Anchor = anchor
	return d
}
