package content

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/include"
)

// includable is the files of a course, as its lessons may include them.
type includable struct {
	*loader
	course   *Course
	paths    []string          // in NFC, sorted
	files    map[string]string // by path
	included map[string]bool
}

// expandIncludes gives each lesson the text of the files that it includes. It needs to know what is a draft.
func (l *loader) expandIncludes(c *Course, files []string, lessons []*LessonFile, drafts bool) {
	in := &includable{loader: l, course: c, files: map[string]string{}, included: map[string]bool{}}
	for _, file := range files {
		in.files[norm.NFC.String(file)] = file
	}
	in.paths = slices.Sorted(maps.Keys(in.files))
	for _, lesson := range lessons {
		lesson.includable = in
		if lesson.Entry != nil && (drafts || !lesson.Draft) {
			in.expand(lesson, l.report)
		}
	}
	for i, left := range c.LeftOut {
		if in.included[left.File] {
			c.LeftOut[i].Reason = "it has no page, but lessons include its text"
		}
	}
	in.included = nil // revisions of lessons may be read at the same time
	for _, lesson := range c.lessons {
		if !drafts && lesson.Draft && len(c.Config.Files) > 0 { // what it refers to is kept from those patterns
			in.expand(lesson, func(diag.Problem) {})
		}
	}
}

func (in *includable) expand(lesson *LessonFile, report func(diag.Problem)) {
	defer diag.Catch(lesson.Source.Path, report)
	file := include.File{Source: lesson.Source, Body: lesson.Body, IsMarkdown: true, CodeIsLiteral: lesson.IsNotebook()}
	lesson.Source = include.Expand(file, include.Options{
		Paths: in.paths, Withholds: withholds(lesson), Report: report,
		Open: func(name string) (include.File, error) { return in.open(in.files[name], lesson) },
	})
}

// withholds reports whether either twin keeps its solutions back.
func withholds(lesson *LessonFile) bool {
	return slices.ContainsFunc(lesson.Entry.twins(), func(twin *LessonFile) bool { return twin.NoSolutions })
}

// open refuses a file that keeps back more than the lesson that would show it.
func (in *includable) open(name string, by *LessonFile) (include.File, error) {
	if isNotebook(name) {
		return include.File{}, errors.New("it is a notebook")
	}
	target := cmp.Or(in.targets[name], name)
	if IsDotfile(target) {
		return include.File{}, errors.New("it is a link to a dotfile")
	}
	quiet := in.quiet()
	part := &LessonFile{Source: quiet.readText(name, maxLessonBytes)}
	if part.Source == nil {
		return include.File{}, errors.New(quiet.problems[0].Message)
	}
	if HasLessonExtension(name) {
		quiet.readSource(part, part.Source)
	}
	part.add(in.course.marksOf(name, target))
	switch {
	case part.draft != "" && !by.Draft:
		return include.File{}, fmt.Errorf("it is a draft (%s), and this lesson is published", part.draft)
	case part.noSolutions && !withholds(by):
		return include.File{}, errors.New(`it withholds its solutions, and this lesson lacks "solutions: false"`)
	}
	if in.included != nil {
		in.included[name] = true
	}
	return include.File{Source: part.Source, Body: part.Body, IsMarkdown: HasLessonExtension(name)}, nil
}
