package site

import (
	"path"
	"slices"
	"sync"

	"urok/generator/internal/course"
	"urok/generator/internal/diag"
	"urok/generator/internal/lesson"
	"urok/generator/internal/locale"
	"urok/generator/internal/markdown"
	"urok/generator/internal/translation"
)

// text is a lesson, or a definition in the glossary, in its place in one site.
type text struct {
	*compiled
	lang  locale.Lang
	file  *course.Lesson // nil for a definition
	entry *entry         // nil for a definition
	term  *course.Term   // nil for a lesson

	links        map[*markdown.Link]destination
	linkProblems []diag.Problem
}

// compiled is what outlives a site, for as long as its source stays the same.
type compiled struct {
	*lesson.Lesson
	title string // as plain text
	twin  func() *translation.Twin

	mu        sync.Mutex
	typeset   *typesetting            // the last one made
	inherited map[plainFormula]string // until the first is made
}

func (t *text) key() compileKey {
	if t.file == nil {
		return compileKey{t.lang, t.term.Source.Path, t.term.Source.Text, t.term.DefinitionOffset[t.lang]}
	}
	return compileKey{t.lang, t.file.Source.Path, t.file.Source.Text, 0}
}

// compile leaves a text on which urok itself fails empty, with that as its problem.
func (t *text) compile(env lesson.Env) (c *compiled) {
	defer diag.Catch(t.key().file, func(p diag.Problem) {
		if t.file == nil {
			c = &compiled{Lesson: lesson.CompileInline(t.term.Source, "", 0, env)}
		} else {
			empty := *t.file
			empty.Body, empty.Title = len(empty.Source.Text), ""
			c = compileFile(&empty, env)
		}
		c.Problems = append(c.Problems, p)
	})
	if t.file == nil {
		return &compiled{Lesson: lesson.CompileInline(t.term.Source, t.term.Definition[t.lang], t.term.DefinitionOffset[t.lang], env)}
	}
	return compileFile(t.file, env)
}

func compileFile(file *course.Lesson, env lesson.Env) *compiled {
	l := lesson.Compile(file, env)
	return &compiled{Lesson: l, title: l.HeadingText(l.Doc.Title), twin: sync.OnceValue(l.Twin)}
}

// dir is the folder of the text's file, from its language's root.
func (t *text) dir() string {
	if t.file == nil {
		return "."
	}
	return path.Dir(t.file.File)
}

// number is how an equation, a figure or a callout of the text is numbered, or "".
func (t *text) number(anchor *markdown.Anchor) string {
	if t.entry == nil {
		return t.Number(anchor, 0)
	}
	return t.Number(anchor, t.entry.Number)
}

func (t *text) problems() []diag.Problem {
	return slices.Concat(t.Problems, t.linkProblems)
}
