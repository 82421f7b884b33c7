// Package site is the pipeline that build, check, serve and pdf share:
//
//	course → parse → directives → number and link  ⇒  per page: tex → render
//
// Builder.Load runs the whole-course steps, which are cheap and run no TeX. It returns a Site: a list of files,
// each made when it is asked for. Where the files then go is the caller's business.
package site

import (
	"io/fs"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"urok/generator/internal/course"
	"urok/generator/internal/diag"
	"urok/generator/internal/lesson"
	"urok/generator/internal/locale"
	"urok/generator/internal/tex"
	"urok/generator/internal/theme"
	"urok/generator/internal/translation"
)

// Options are the choices of one run.
type Options struct {
	Drafts  bool
	BaseURL string // replaces that of course.yaml; from course.ParseBaseURL
	// Printed says which languages' books stand beside the site, and so can be linked to.
	Printed map[locale.Lang]bool
}

// Builder loads sites, and keeps from one to the next the lessons that have not changed.
type Builder struct {
	engine *tex.Engine

	mu        sync.Mutex
	overrides theme.Overrides
	theme     *theme.Theme
	config    course.Config
	compiled  map[compileKey]*compiled
}

// compileKey is all that a compiled lesson depends on, besides the settings and its data files.
type compileKey struct {
	lang       locale.Lang
	file, text string
	offset     int
}

// NewBuilder returns a builder whose sites typeset with engine.
func NewBuilder(engine *tex.Engine) *Builder {
	return &Builder{engine: engine}
}

// Site is a course at one moment. It is safe for concurrent use.
type Site struct {
	Course *course.Course
	Theme  *theme.Theme

	options  Options
	fsys     fs.FS
	engine   *tex.Engine
	locales  map[locale.Lang]*locale.Locale
	entries  map[string]*entry // by URL path
	reading  []*entry          // those with a lesson, in order
	texts    []*text
	glossary map[locale.Lang][]*term
	assets   map[string]course.Asset
	lock     *translation.Lock
	files    map[string]*File
	problems []diag.Problem
}

// entry is a place in the course, with its compiled lessons.
type entry struct {
	*course.Entry
	twins    map[locale.Lang]*text
	parent   *entry
	children []*entry
	sibling  int // its index among its parent's children
	order    int // its index in Site.reading
}

// shown is the lesson that readers of a language get: their own, else its twin, else nil.
func (e *entry) shown(lang locale.Lang) *text {
	if t := e.twins[lang]; t != nil {
		return t
	}
	return e.twins[lang.Other()]
}

func (e *entry) paired() bool { return len(e.twins) == len(locale.Langs) }

// Load reads the course at the root of fsys. The site is never nil, and holds whatever could be read.
func (b *Builder) Load(fsys fs.FS, options Options) *Site {
	b.mu.Lock()
	defer b.mu.Unlock()

	s := &Site{options: options, fsys: fsys, engine: b.engine, assets: map[string]course.Asset{}, locales: map[locale.Lang]*locale.Locale{}}
	s.Course, s.problems = course.Load(fsys, options.Drafts)
	if s.options.BaseURL == "" {
		s.options.BaseURL = s.Course.Config.BaseURL
	}
	for _, asset := range s.Course.Assets {
		s.assets[asset.Path] = asset
	}
	b.loadSettings(s)
	s.arrange()
	b.compile(s)
	s.readLock()
	s.listFiles()
	s.link()
	return s
}

// loadSettings gives the site its theme and locales, and forgets what was compiled under others.
func (b *Builder) loadSettings(s *Site) {
	overrides, problems := theme.ReadOverrides(s.fsys)
	if b.theme == nil || !maps.Equal(overrides, b.overrides) {
		was := b.theme
		b.overrides, b.theme = overrides, theme.Load(overrides)
		if was != nil && !reflect.DeepEqual(was.Strings, b.theme.Strings) {
			b.compiled = nil
		}
	}
	if !reflect.DeepEqual(b.config, s.Course.Config) {
		b.config, b.compiled = s.Course.Config, nil
	}
	s.Theme = b.theme
	s.problems = slices.Concat(s.problems, problems, s.Theme.Problems)
	for _, lang := range locale.Langs {
		s.locales[lang] = s.Theme.Strings.Locale(lang)
		s.locales[lang].DecimalComma = s.Course.Config.DecimalComma(lang)
	}
}

func (s *Site) arrange() {
	s.entries = make(map[string]*entry, len(s.Course.Entries))
	for _, place := range s.Course.Entries {
		e := &entry{Entry: place, twins: map[locale.Lang]*text{}, order: len(s.reading)}
		s.entries[place.Path] = e
		if place.Parent != nil {
			e.parent = s.entries[place.Parent.Path]
			e.sibling = len(e.parent.children)
			e.parent.children = append(e.parent.children, e)
		}
		for _, lang := range locale.Langs {
			if file := place.Lessons[lang]; file != nil {
				e.twins[lang] = &text{lang: lang, file: file, entry: e}
				s.texts = append(s.texts, e.twins[lang])
			}
		}
		if len(e.twins) > 0 {
			s.reading = append(s.reading, e)
		}
	}
	s.arrangeGlossary()
}

// compile compiles, on all cores, every text that the last site did not have.
func (b *Builder) compile(s *Site) {
	data := s.dataFiles()
	earlier := make(map[string]*compiled, len(b.compiled))
	for key, c := range b.compiled {
		earlier[key.file] = c
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, t := range s.texts {
		group.Go(func() error {
			env := lesson.Env{Config: s.Course.Config, Locale: s.locales[t.lang], ReadData: data.reader(t)}
			if t.compiled = b.compiled[t.key()]; t.compiled == nil || t.DataChanged(env) {
				t.compiled = t.compile(env)
				if was := earlier[t.Source.Path]; was != nil {
					t.inherit(was)
				}
			}
			return nil
		})
	}
	_ = group.Wait() // nothing above fails
	b.compiled = make(map[compileKey]*compiled, len(s.texts))
	for _, t := range s.texts {
		b.compiled[t.key()] = t.compiled
	}
}

// CourseProblems are those of the course's settings, files and theme, rather than of a lesson's text.
func (s *Site) CourseProblems() []diag.Problem {
	return slices.Clone(s.problems)
}

// Problems are all that can be known without running TeX.
func (s *Site) Problems() []diag.Problem {
	problems := s.CourseProblems()
	for _, t := range s.texts {
		problems = append(problems, t.problems()...)
	}
	return problems
}

// Counts sums a site up.
type Counts struct{ Lessons, Formulas, Figures int }

// Counts counts the lessons' files, and what is in them.
func (s *Site) Counts() Counts {
	var counts Counts
	for _, t := range s.texts {
		if t.file != nil {
			counts.Lessons++
			counts.Formulas += len(t.Formulas)
			counts.Figures += len(t.Figures)
		}
	}
	return counts
}

// BaseURL is the site's public address, or "".
func (s *Site) BaseURL() string { return s.options.BaseURL }

func (s *Site) bilingual() bool { return len(s.Course.Langs) > 1 }
