// Package lesson compiles one lesson: it parses the text, runs its directives, and names and counts what can be linked to.
//
// The result depends only on the lesson's text, the course's settings and the data files that it read. It never changes,
// so a preview keeps it until one of those does. Lesson numbers, links and the look of formulas are
// left to packages linked and render.
package lesson

import (
	"cmp"
	"context"
	"crypto/sha256"
	"maps"
	"path"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/course/content"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/dialect"
	"urok/generator/internal/tex"
)

// Env is what a lesson needs from its course.
type Env struct {
	Config    content.Config
	Locale    *locale.Locale
	Solutions markdown.Solutions
	ReadData  func(name string) (*dataset.File, error)
	Cache     *cache.Cache // for costly results; may be nil
	Citations bool         // the course has a bibliography
	Variant   int          // from 1; 0 for a lesson that has none
	// SpeakerNotes keeps them for the slides, which only the preview may do.
	SpeakerNotes bool
	// Typeset runs formulas with the course's macros. A lesson keeps it, to convert its formulas when it is asked for text.
	Typeset func([]tex.Formula) []tex.Result
}

// Compiled is a lesson whose directives have run, or such a piece of text such as a definition in the glossary.
type Compiled struct {
	Doc      *markdown.Document
	Docs     []*markdown.Document // Doc, then the captions of its figures
	Source   *diag.Source
	Locale   *locale.Locale
	Figures  []*Figure        // those that were computed, in reading order
	Formulas []*Formula       // those of the text and of its captions, in reading order
	Links    []*markdown.Link // those of the text, its captions and its formulas
	Problems []diag.Problem
	// Pending is set if a model is still being solved in the background. The lesson must then be compiled again.
	Pending bool

	plain        plainFormulas
	formulaIndex map[*markdown.Formula]int
	ids          map[*markdown.Anchor]string
	figures      map[*markdown.Directive]*Figure
	computed     []*directive.Figure // one for each figure directive, even if it failed
	byID         directive.Figures
	values       map[*markdown.Directive]*directive.Quantity
	failures     map[*markdown.Directive]string
	anchors      map[string]*markdown.Anchor
	byWords      map[string]*markdown.Anchor // headings
	labels       []*markdown.Anchor
	ordinals     map[*markdown.Anchor]int
	tags         map[*markdown.Anchor]string
	data         map[string]DataFile
}

// Compile compiles a lesson of a course.
func Compile(ctx context.Context, file *content.LessonFile, env Env) *Compiled {
	return newLesson(Parse(file, env), file.Source, env).compile(ctx, env)
}

// Parse only parses a lesson.
func Parse(file *content.LessonFile, env Env) *markdown.Document {
	title := markdown.Title{Given: file.Title, Offset: file.TitleOffset, Fallback: fileTitle(file, env)}
	options := env.markdownOptions()
	options.Metadata, options.Slides, options.SpeakerNotes = file.Metadata, file.Slides(env.Config), env.SpeakerNotes
	return dialect.Parser.Parse(file.Source, file.Body, title, options)
}

// CompileInline compiles Markdown without blocks, which stands at an offset of source.
func CompileInline(ctx context.Context, source *diag.Source, text string, offset int, env Env) *Compiled {
	doc := dialect.Parser.ParseInline(source, text, offset, env.markdownOptions())
	return newLesson(doc, source, env).compile(ctx, env)
}

func (env Env) markdownOptions() markdown.Options {
	return markdown.Options{
		Breaks:     env.Config.Breaks,
		UnsafeHTML: env.Config.UnsafeHTML,
		Solutions:  env.Solutions,
		Citations:  env.Citations,
		IsFigure:   directive.IsFigure,
	}
}

// fileTitle names a lesson that has no title. A folder's page takes the name of its folder, or of the course.
func fileTitle(file *content.LessonFile, env Env) string {
	if file.Entry.Path != "" {
		return path.Base(file.Entry.Path)
	}
	return cmp.Or(env.Config.Title.In(file.Lang), content.Stem(file.File))
}

func newLesson(doc *markdown.Document, source *diag.Source, env Env) *Compiled {
	return &Compiled{
		Doc: doc, Source: source, Locale: env.Locale,
		plain:        plainFormulas{typeset: env.Typeset, texts: map[*Formula]string{}},
		Docs:         []*markdown.Document{doc},
		formulaIndex: map[*markdown.Formula]int{},
		ids:          map[*markdown.Anchor]string{},
		figures:      map[*markdown.Directive]*Figure{},
		values:       map[*markdown.Directive]*directive.Quantity{},
		failures:     map[*markdown.Directive]string{},
		anchors:      map[string]*markdown.Anchor{},
		byWords:      map[string]*markdown.Anchor{},
		ordinals:     map[*markdown.Anchor]int{},
		tags:         map[*markdown.Anchor]string{},
		data:         map[string]DataFile{},
	}
}

func (l *Compiled) compile(ctx context.Context, env Env) *Compiled {
	l.runFigures(ctx, env)
	for _, doc := range l.Docs {
		l.runValues(doc)
		l.Links = append(l.Links, doc.Links...)
	}
	l.outlineFormulas()
	l.nameAnchors()
	for _, doc := range l.Docs {
		l.Problems = append(l.Problems, doc.Problems...)
	}
	return l
}

// DataFile is the outcome of reading a data file.
type DataFile struct {
	Path    string
	Sum     [sha256.Size]byte
	failure string
}

func newDataFile(file *dataset.File, err error) DataFile {
	if err != nil {
		return DataFile{failure: err.Error()}
	}
	return DataFile{Path: file.Path, Sum: file.Sum}
}

// DataOf is the data file that a figure reads, or zero.
func (l *Compiled) DataOf(f *Figure) DataFile { return l.data[directive.DataName(f.Source.Text)] }

// DataChanged reports whether any data file that the lesson asked for now reads differently.
func (l *Compiled) DataChanged(env Env) bool {
	for name, was := range l.data {
		if newDataFile(env.ReadData(name)) != was {
			return true
		}
	}
	return false
}

// CompileVariant compiles the variant env.Variant of a lesson. It shares with the first variant the parsed text,
// and each figure that does not vary.
func CompileVariant(ctx context.Context, first *Compiled, env Env) *Compiled {
	l := newLesson(first.Doc, first.Source, env)
	l.computed, l.data = first.computed, maps.Clone(first.data)
	return l.compile(ctx, env)
}

// Answers lists the numbers that the lesson's <<answer>> fields ask for, in reading order.
func (l *Compiled) Answers() (answers []string) {
	for _, d := range l.Doc.Directives {
		if value := l.values[d]; value != nil && value.IsAnswer() {
			answers = append(answers, value.Rounded())
		}
	}
	return answers
}
