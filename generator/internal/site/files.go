package site

import (
	"context"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"urok/generator/internal/diag"
	"urok/generator/internal/directive"
	"urok/generator/internal/lesson"
	"urok/generator/internal/tex"
)

// FiguresDir holds each figure's SVG and CSV, both in the course and in the site.
const FiguresDir = "figures"

// File is a file of the site, which is made only when it is asked for.
type File struct {
	// Open is set for a file of the course that is published as it is, and may be large.
	Open func() (io.ReadCloser, error)

	make  func(context.Context) ([]byte, error)
	texts []*text // shown in it
}

// Bytes makes the file. A template that fails gives a *theme.Error.
func (f *File) Bytes(ctx context.Context) ([]byte, error) {
	if f.Open == nil {
		return f.make(ctx)
	}
	file, err := f.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// Paths lists the site's files, from its root.
func (s *Site) Paths() []string {
	return slices.Sorted(maps.Keys(s.files))
}

// File returns the file at one of Paths, or nil.
func (s *Site) File(name string) *File {
	return s.files[name]
}

// ProblemsOf returns the problems that bear on one file: those of the lessons in it, and those of the whole course.
func (s *Site) ProblemsOf(ctx context.Context, f *File) ([]diag.Problem, error) {
	problems := slices.Clone(s.problems)
	for _, t := range f.texts {
		set, err := s.typesetOn(ctx, s.ownStage(t), t, tex.Urgent)
		if err != nil {
			return nil, err
		}
		problems = slices.Concat(problems, t.problems(), set.problems)
	}
	return diag.Sorted(problems), nil
}

func (s *Site) add(name string, build func(context.Context) ([]byte, error), shows ...*text) {
	s.files[name] = &File{make: build, texts: shows}
}

func (s *Site) addLazy(name string, content func() []byte) {
	s.add(name, func(context.Context) ([]byte, error) { return content(), nil })
}

func (s *Site) listFiles() {
	s.files = map[string]*File{}
	if len(s.Course.Langs) == 0 {
		return
	}
	s.addPages()
	s.addPairs()
	s.addGlossaries()
	s.addSearch()
	s.addFrontPages()
	s.addRedirects()
	s.addSitemap()
	s.addFigures()
	s.addLazy(".nojekyll", func() []byte { return nil })
	for name, content := range s.Theme.Files {
		s.addLazy(name, func() []byte { return content })
	}
	s.addAssets()
}

// figurePath is LANG/LESSON/ID.
func figurePath(t *text, figure *lesson.Figure) string {
	return path.Join(string(t.lang), lessonName(t.entry), figure.ID)
}

// lessonName is an entry's path without language or ".md": "map", "index", "a/index".
func lessonName(e *entry) string {
	for _, t := range e.twins {
		if file := strings.TrimSuffix(t.file.File, path.Ext(t.file.File)); file == e.Path {
			return file
		}
	}
	return path.Join(e.Path, "index")
}

func (s *Site) addFigures() {
	for _, t := range s.texts {
		for _, figure := range t.Figures {
			if figure.Show != directive.ShowNone {
				name := FiguresDir + "/" + figurePath(t, figure)
				s.addLazy(name+".svg", figure.SVG)
				s.addLazy(name+".csv", figure.CSV)
			}
		}
	}
}

// FigurePaths lists those of Paths that also belong in the course's own figures/.
func (s *Site) FigurePaths() []string {
	return slices.DeleteFunc(s.Paths(), func(name string) bool {
		return !strings.HasPrefix(name, FiguresDir+"/") || s.files[name].Open != nil
	})
}

func (s *Site) addAssets() {
	folders := map[string]bool{}
	for name := range s.files {
		for dir := path.Dir(name); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	for _, asset := range s.Course.Assets {
		taken := folders[asset.Path]
		for name := asset.Path; name != "."; name = path.Dir(name) {
			taken = taken || s.files[name] != nil
		}
		if taken {
			s.problems = append(s.problems, diag.FileError(asset.File, "this file would take the place of one that urok makes, /%s", asset.Path).WithFix("rename it"))
			continue
		}
		s.files[asset.Path] = &File{Open: func() (io.ReadCloser, error) { return s.fsys.Open(asset.File) }}
	}
}
