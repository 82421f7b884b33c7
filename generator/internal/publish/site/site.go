// Package site makes the web site of a course: its pages, search index, figure files and assets.
//
// Builder.Load links the course, which is cheap and runs no TeX. It returns a Site: a list of files, each made when
// it is asked for. Where the files then go is the caller's business.
package site

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/output"
	"urok/generator/internal/publish/render"
	"urok/generator/internal/publish/theme"
	"urok/generator/internal/tex"
)

// Options are the choices of one run.
type Options struct {
	Drafts, NoSolutions, MarkWithheld bool                    // see linked.Options
	Progress                          func(file, step string) // likewise

	BaseURL string // replaces that of course.yaml; from course.ParseBaseURL
	// Printed says which books stand beside the site, and so can be linked to.
	Printed map[address.Root]bool
	// Wrote, if not nil, is told from any goroutine of each file that is written into a folder.
	Wrote func(dir, name string, content output.Content) error
}

// Builder loads sites, and keeps from one to the next what has not changed.
type Builder struct {
	engine *tex.Engine

	mu        sync.Mutex
	overrides theme.Overrides
	theme     *theme.Theme
	loader    linked.Loader
	renderer  *render.Renderer // of the last site
}

// NewBuilder returns a builder whose sites typeset with engine.
func NewBuilder(engine *tex.Engine) *Builder {
	return &Builder{engine: engine, loader: linked.Loader{Engine: engine}}
}

// Site is the files of a course at one moment. It is safe for concurrent use.
type Site struct {
	Course   *linked.Course
	Theme    *theme.Theme
	Renderer *render.Renderer

	options  Options
	files    map[string]*File
	figures  map[string]*File // those of the course's own figures/, by their paths in it
	problems []diag.Problem
}

// Load reads the course at the root of fsys. The site is never nil, and holds whatever could be read.
// If ctx ends first, figures may be missing from it.
func (b *Builder) Load(ctx context.Context, fsys fs.FS, options Options) *Site {
	b.mu.Lock()
	defer b.mu.Unlock()

	overrides, problems := theme.ReadOverrides(fsys)
	if b.theme == nil || !maps.Equal(overrides, b.overrides) {
		b.overrides, b.theme = overrides, theme.Load(overrides)
	}
	course := b.loader.Load(ctx, fsys, b.theme.Strings, linked.Options{
		Drafts:       options.Drafts,
		NoSolutions:  options.NoSolutions,
		MarkWithheld: options.MarkWithheld,
		ThemeURLs:    overrides.URLs(),
		Progress:     options.Progress,
	})
	b.renderer = render.New(course, b.theme, b.engine, b.renderer)

	options.BaseURL = cmp.Or(options.BaseURL, course.Config.BaseURL)
	s := &Site{Course: course, Theme: b.theme, Renderer: b.renderer, options: options}
	s.problems = slices.Concat(course.Problems, problems, b.theme.Problems)
	s.listFiles()
	return s
}

// CourseProblems are those of the course's settings, files and theme, rather than of a lesson's text.
func (s *Site) CourseProblems() []diag.Problem {
	return slices.Clone(s.problems)
}

// Problems are all that can be known without running TeX.
func (s *Site) Problems() []diag.Problem {
	return slices.Concat(s.problems, linked.TextProblems(s.Course.Texts))
}

// BaseURL is the site's public address, or "".
func (s *Site) BaseURL() string { return s.options.BaseURL }
