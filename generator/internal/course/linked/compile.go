package linked

import (
	"context"
	"io/fs"
	"reflect"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/lesson"
	"urok/generator/internal/course/translation"
	"urok/generator/internal/markdown"
	"urok/generator/internal/tex"
)

// Options choose what a course shows.
type Options struct {
	Drafts      bool
	NoSolutions bool // every lesson withholds its solutions and answers, as if it said "solutions: false"
	// MarkWithheld keeps what is withheld, marked, and the speaker's notes, for the author's eyes.
	MarkWithheld bool
	// ThemeURLs are those in the course's own styles and templates, from the site's root. They publish files as links do.
	ThemeURLs []string
	// Progress, if not nil, is told from any goroutine when a file's compiling starts, and with no step when it ends.
	Progress func(file, step string)
}

// Loader loads a course again and again, and compiles only the texts that have changed.
type Loader struct {
	// Engine typesets the formulas that are needed as text, such as those of titles. Directives share its cache.
	Engine *tex.Engine

	config   content.Config
	strings  locale.Strings
	compiled map[compileKey]*compiled
	library  *library
}

// compileKey is all that a compiled text depends on, besides the settings and its data files.
type compileKey struct {
	lang       locale.Lang
	file, text string
	metadata   string // of its folders
	offset     int
	solutions  markdown.Solutions
	variant    int
	first      *compiled // of a later variant
}

// compiled is the part of a Text that is kept from one load to the next.
type compiled struct {
	*lesson.Compiled
	Title string // of a lesson, as plain text
	twin  func() *translation.Twin
}

// origin is where a text was written: in a lesson's file, or as a snippet inside another kind of file.
type origin struct {
	source *diag.Source
	file   *content.LessonFile // nil for a snippet
	first  *compiled           // of a later variant, which shares with the first all that does not vary

	snippet string // Markdown without blocks
	offset  int    // of the snippet
}

// Load reads the course at the root of fsys. The result is never nil, and holds whatever could be read.
func (ld *Loader) Load(ctx context.Context, fsys fs.FS, strings locale.Strings, options Options) *Course {
	c := &Course{FS: fsys, Options: options, assets: map[string]content.Asset{}, Locales: map[locale.Lang]*locale.Locale{}}
	c.Course, c.Problems = content.Load(fsys, options.Drafts)
	for _, asset := range c.Assets {
		c.assets[asset.Path] = asset
	}
	for _, lang := range locale.Langs {
		c.Locales[lang] = strings.Locale(lang)
		c.Locales[lang].DecimalComma = c.Config.DecimalComma(lang)
	}
	if c.Bilingual() {
		c.both = strings.Both(c.Langs[0])
	}
	hadLibrary := ld.library != nil
	c.library = ld.readLibrary(ctx, c)
	if !reflect.DeepEqual(ld.config, c.Config) || !reflect.DeepEqual(ld.strings, strings) ||
		hadLibrary != (c.library != nil) {
		ld.config, ld.strings, ld.compiled = c.Config, strings, nil
	}
	c.arrange()
	c.Appendices = map[locale.Lang][]*Appendix{}
	c.addGlossary()
	earlier, written := ld.compiled, len(c.Texts)
	ld.compiled = make(map[compileKey]*compiled, written)
	ld.compile(ctx, c, c.Texts, earlier)
	c.addVariants()
	ld.compile(ctx, c, c.Texts[written:], earlier)
	written = len(c.Texts)
	c.addBibliographies()
	ld.compile(ctx, c, c.Texts[written:], earlier)
	c.readLock()
	c.link()
	c.findHiding()
	c.choosePublished(options.ThemeURLs)
	c.cutLinksToWithheld()
	c.noteNothingWithheld()
	c.checkVariants()
	return c
}

// compile compiles, on all cores, those of the texts that are not among the last load's.
func (ld *Loader) compile(ctx context.Context, c *Course, texts []*Text, earlier map[compileKey]*compiled) {
	data := c.dataFiles()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	interrupted := make([]bool, len(texts))
	for i, t := range texts {
		group.Go(func() error {
			env := lesson.Env{
				Config: c.Config, Locale: c.Locales[t.Lang], Solutions: t.Solutions, ReadData: data.reader(t),
				Citations: c.library != nil, Cache: ld.Engine.Cache(), Typeset: typesetter(ld.Engine, c.Config.Macros),
				SpeakerNotes: c.Options.MarkWithheld, Variant: t.variant,
			}
			t.compiled = earlier[t.key]
			if t.compiled == nil || t.Pending || t.DataChanged(env) {
				if tell := c.Options.Progress; tell != nil {
					tell(t.key.file, "computing")
					defer tell(t.key.file, "")
				}
				t.compiled = t.origin.compileSafely(ctx, env)
				interrupted[i] = ctx.Err() != nil
			}
			return nil
		})
	}
	_ = group.Wait() // nothing above fails
	for i, t := range texts {
		t.problems = slices.Clone(t.Problems)
		if !interrupted[i] {
			ld.compiled[t.key] = t.compiled
		}
	}
}

// typesetter takes no context, as a compiled lesson outlives the load that made it. Closing the engine ends its work.
func typesetter(engine *tex.Engine, macros tex.Macros) func([]tex.Formula) []tex.Result {
	return func(formulas []tex.Formula) []tex.Result {
		results, err := engine.Typeset(context.Background(), macros, formulas, tex.Urgent)
		if err != nil {
			return slices.Repeat([]tex.Result{{Err: diag.Faultf(0, "%v", err)}}, len(formulas))
		}
		return results
	}
}

// compileSafely turns a panic into an empty text that has the panic as its problem.
func (o origin) compileSafely(ctx context.Context, env lesson.Env) (c *compiled) {
	defer diag.Catch(o.source.Path, func(p diag.Problem) {
		empty := origin{source: o.source}
		if o.file != nil {
			empty.file = new(*o.file)
			empty.file.Body, empty.file.Title = len(o.source.Text), ""
		}
		c = empty.compile(ctx, env)
		c.Problems = append(c.Problems, p)
	})
	return o.compile(ctx, env)
}

func (o origin) compile(ctx context.Context, env lesson.Env) *compiled {
	var l *lesson.Compiled
	switch {
	case o.file == nil:
		return &compiled{Compiled: lesson.CompileInline(ctx, o.source, o.snippet, o.offset, env)}
	case o.first != nil:
		l = lesson.CompileVariant(ctx, o.first.Compiled, env)
	default:
		l = lesson.Compile(ctx, o.file, env)
	}
	twin := sync.OnceValue(func() *translation.Twin { return translation.NewTwin(o.file, l) })
	return &compiled{Compiled: l, Title: shortened(l.HeadingText(l.Doc.Title)), twin: twin}
}
