package content

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/yamlfile"
	"urok/generator/internal/markdown"
)

// slideKeys are those of front matter that bear on slides. Other tools have them too, so no value is an error.
var slideKeys = []string{"slides", "marp", "format", "output", "subtitle", "author"}

// deckFormat matches the formats of Quarto and R Markdown that are slides, and those that extensions derive from them.
var deckFormat = regexp.MustCompile(`(?:^|[-:])(?:revealjs|beamer|ioslides|slidy)(?:_presentation)?$`)

// slideSettings is what a lesson's front matter says of its slides.
type slideSettings struct {
	wanted, refused  bool
	written          markdown.Slides // as a deck, or else NoSlides
	subtitle, author string
}

// readSlideField reads one of slideKeys from YAML, where it may be malformed.
func (l *loader) readSlideField(lesson *LessonFile, f field) {
	if f.end-f.start > maxFieldBytes {
		return
	}
	onlyNotes := func(p diag.Problem) {
		if p.Severity == diag.Note && f.key == "slides" {
			l.report(p)
		}
	}
	for _, pair := range yamlfile.Parse(lesson.Source, f.start, f.end, slideKeys, onlyNotes).Pairs() {
		lesson.slides.read(f.key, pair.Value)
	}
}

func (s *slideSettings) read(key string, value *yamlfile.Value) {
	on, isSwitch := readBool(value)
	switch key {
	case "slides":
		s.wanted, s.refused = on, isSwitch && !on
		if !isSwitch && !value.IsEmpty() {
			value.Note("write slides: true for a deck of this lesson", `urok reads "slides" only as true or false`)
		}
	case "marp":
		if on {
			s.written = markdown.MarpDeck
		}
	case "format", "output":
		if slices.ContainsFunc(formatNames(value), deckFormat.MatchString) {
			s.written = cmp.Or(s.written, markdown.QuartoDeck)
		}
	case "subtitle":
		s.subtitle = names(value)
	case "author":
		s.author = names(value)
	}
}

// formatNames reads one format, a list of them, or a mapping from each to its options.
func formatNames(node *yamlfile.Value) (formats []string) {
	switch {
	case node.IsList():
		for _, item := range node.Items() {
			formats = append(formats, formatNames(item)...)
		}
	case node.IsMapping():
		for _, pair := range node.Pairs() {
			formats = append(formats, scalar(pair.Key))
		}
	}
	return append(formats, scalar(node))
}

// names reads a line of text, a mapping with a name, or a list of either, as Quarto's authors are written.
func names(node *yamlfile.Value) string {
	var all []string
	switch {
	case node.IsList():
		for _, item := range node.Items() {
			all = append(all, names(item))
		}
	case node.IsMapping():
		for _, pair := range node.Pairs() {
			if scalar(pair.Key) == "name" {
				all = append(all, names(pair.Value))
			}
		}
	default:
		return shownLine(node)
	}
	return strings.Join(slices.DeleteFunc(all, func(name string) bool { return name == "" }), ", ")
}

// Slides says whether the lesson has slides, and how it is written.
func (lesson *LessonFile) Slides(course Config) markdown.Slides {
	switch s := lesson.slides; {
	case s.refused:
		return markdown.NoSlides
	case s.written.IsDeck():
		return s.written
	case s.wanted || course.Slides:
		return markdown.SlidesFromProse
	}
	return markdown.NoSlides
}

// HasSlides reports whether either twin has slides, and neither refuses them. Both then have them.
func (e *Entry) HasSlides(course Config) (has bool) {
	for _, lesson := range e.Lessons {
		if lesson.slides.refused {
			return false
		}
		has = has || lesson.Slides(course) != markdown.NoSlides
	}
	return has
}

// Subtitle is what the title slide says under the title.
func (lesson *LessonFile) Subtitle() string {
	return cmp.Or(lesson.slides.subtitle, lesson.Description)
}

// Author is the one whom the title slide names.
func (lesson *LessonFile) Author(course Config) string {
	return cmp.Or(lesson.slides.author, course.Author.In(lesson.Lang))
}
