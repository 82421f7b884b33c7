package site

import (
	"context"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/theme"
	"urok/generator/internal/tex"
)

// NoSolutionsMark is a file of a site that was built without solutions, so that its books are printed without them too.
const NoSolutionsMark = ".urok-no-solutions"

// File is a file of the site, which is made only when it is asked for.
type File struct {
	// Open is set for a file of the course that is published as it is, and may be large.
	Open func() (fs.File, error)

	make  func(context.Context) ([]byte, error)
	texts []*linked.Text // shown in it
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
	problems := slices.Concat(s.problems, linked.TextProblems(f.texts))
	for _, t := range f.texts {
		formulas, err := s.Renderer.CheckText(ctx, t, tex.Urgent)
		if err != nil {
			return nil, err
		}
		problems = append(problems, formulas...)
	}
	return diag.Sorted(problems), nil
}

func (s *Site) add(name string, build func(context.Context) ([]byte, error), shows ...*linked.Text) {
	s.files[name] = &File{make: build, texts: shows}
}

func (s *Site) addLazy(name string, content func() []byte) {
	s.files[name] = lazy(content)
}

func lazy(content func() []byte) *File {
	return &File{make: func(context.Context) ([]byte, error) { return content(), nil }}
}

func (s *Site) listFiles() {
	s.files, s.figures = map[string]*File{}, map[string]*File{}
	if len(s.Course.Langs) == 0 {
		return
	}
	for _, root := range s.Course.Roots() {
		s.addPages(root)
		s.addSearch(root)
	}
	hasSlides := s.addSlides()
	s.addFrontPages()
	s.addRedirects()
	s.addSitemap()
	s.addFigures()
	s.addNotebooks()
	s.addMermaid()
	s.addLazy(".nojekyll", func() []byte { return nil })
	for name, content := range s.Theme.Files {
		if !hasSlides && theme.IsForSlides(name) {
			continue
		}
		s.addLazy(name, func() []byte { return content })
	}
	if s.options.NoSolutions {
		s.addLazy(NoSolutionsMark, func() []byte { return nil })
	}
	s.addAssets()
	s.noteReservedNames()
}

func (s *Site) addFigures() {
	for _, t := range s.Course.AllLessons() {
		for _, figure := range t.Figures {
			for suffix, content := range figure.Files() {
				name := t.FigurePath(figure) + suffix
				if !s.Course.Publishes(name) {
					continue
				}
				if t.Entry.Variant <= 1 {
					s.figures[strings.TrimPrefix(name, address.Figures+"/")] = lazy(content)
				}
				if suffix == ".csv" {
					content = func() []byte { return forExcel(figure.CSV()) }
				}
				s.addLazy(name, content)
			}
			if stem := t.FigurePath(figure); s.Course.Publishes(stem + ".svg") {
				s.addFrames(figure.Figure, stem)
			}
		}
	}
}

func (s *Site) addNotebooks() {
	for _, l := range s.Course.Lessons {
		if l.File.IsNotebook() {
			s.addLazy(notebookPath(l), l.Download)
		}
	}
}

// notebookPath keeps the notebook's place among the course's files, so the paths of its pictures hold.
func notebookPath(l *linked.Lesson) string { return path.Join(string(l.Lang), l.File.File) }

// forExcel starts a CSV file with a byte order mark if it is not all ASCII. Excel would read it in a local code page.
func forExcel(csv []byte) []byte {
	if utf8.RuneCount(csv) == len(csv) {
		return csv
	}
	return append([]byte("\ufeff"), csv...)
}

// FigurePaths lists the files that belong in the course's own figures/, from that folder.
func (s *Site) FigurePaths() []string {
	return slices.Sorted(maps.Keys(s.figures))
}

func (s *Site) addAssets() {
	folders := map[string]bool{}
	for name := range s.files {
		for dir := path.Dir(name); dir != "." && !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	for _, asset := range s.Course.Assets {
		if !s.Course.Publishes(asset.Path) {
			continue
		}
		taken := folders[asset.Path]
		for name := asset.Path; name != "."; name = path.Dir(name) {
			taken = taken || s.files[name] != nil
		}
		if taken {
			s.problems = append(s.problems, diag.FileError(asset.File,
				"this file would take the place of one that urok makes, /%s", asset.Path).WithFix("rename it"))
			continue
		}
		if asset.Data != nil {
			s.addLazy(asset.Path, func() []byte { return asset.Data })
		} else {
			s.files[asset.Path] = &File{Open: func() (fs.File, error) { return s.Course.FS.Open(asset.File) }}
		}
	}
}
