package lesson

import (
	"context"
	"slices"
	"strings"
	"sync"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/markdown"
	"urok/generator/internal/tex"
)

// Figure is a computed figure directive.
type Figure struct {
	*directive.Figure
	Anchor     *markdown.Anchor   // nil for show=none
	CaptionDoc *markdown.Document // nil if it shows no caption
	Source     *markdown.Directive
}

// Figure returns what a directive computed, or nil if it is no figure or has an error.
// One that waits for a model has its number and its caption, but has failed.
func (l *Compiled) Figure(d *markdown.Directive) *Figure { return l.figures[d] }

// Value returns what a <<value>> or <<answer>> computed, or nil.
func (l *Compiled) Value(d *markdown.Directive) *directive.Quantity { return l.values[d] }

// Failure is the first error of a directive, or "" if the error lies elsewhere.
func (l *Compiled) Failure(d *markdown.Directive) string { return l.failures[d] }

// Awaits reports whether a directive that has no result may have one when the lesson's models are solved.
func (l *Compiled) Awaits(d *markdown.Directive) bool {
	return l.Pending && !d.Broken && l.failures[d] == ""
}

// IsInline reports a <<value>> or an <<answer>>.
func IsInline(d *markdown.Directive) bool {
	name, _ := syntax.Name(d.Text)
	return markdown.IsInlineDirective(name)
}

func (l *Compiled) runFigures(ctx context.Context, env Env) {
	sources := slices.DeleteFunc(slices.Clone(l.Doc.Directives), IsInline)
	texts := make([]string, len(sources))
	for i, d := range sources {
		texts[i] = d.Text
		if d.Broken && syntax.End(d.Text) < 0 {
			texts[i] += syntax.Close // to learn its id, so that the values that read it raise no more errors
		}
	}
	readData := func(name string) (*dataset.File, error) {
		file, err := env.ReadData(name)
		l.data[name] = newDataFile(file, err)
		return file, err
	}
	computed, byID := directive.RunAll(ctx, texts, directive.Surroundings{
		Locale: env.Locale, ReadData: readData, Typeset: l.labelTypesetter(env), Cache: env.Cache, Source: l.Source.Text,
		Withholds: env.Solutions != markdown.SolutionsShown, Variant: env.Variant, First: l.computed,
	})
	l.computed, l.byID = computed, byID
	l.Pending = slices.ContainsFunc(computed, func(f *directive.Figure) bool { return f.Pending })
	for i, d := range sources {
		if d.Broken {
			continue
		}
		l.fail(d, computed[i].Faults)
		if !computed[i].Failed() || l.Awaits(d) {
			l.addFigure(d, computed[i])
		}
	}
}

// labelTypesetter sets the formulas of the figures' labels, which may use all that the lesson's text defines.
func (l *Compiled) labelTypesetter(env Env) bind.Typeset {
	preamble := sync.OnceValue(func() string {
		var definitions strings.Builder
		for _, formula := range l.Doc.Formulas {
			definitions.WriteString(tex.Scan(formula.Text).Definitions)
		}
		return definitions.String()
	})
	return func(source string) (string, *diag.Fault) {
		result := env.Typeset([]tex.Formula{{TeX: source, Preamble: preamble()}})[0]
		return result.HTML, result.Err
	}
}

func (l *Compiled) addFigure(d *markdown.Directive, computed *directive.Figure) {
	f := &Figure{Figure: computed, Source: d}
	l.figures[d] = f
	if !f.Failed() {
		l.Figures = append(l.Figures, f)
	}
	if f.Show == directive.ShowNone {
		return
	}
	f.Anchor = &markdown.Anchor{Kind: markdown.KindFigure, Name: f.ID, Offset: d.Offset(0)}
	if f.IsTable() {
		f.Anchor.Kind = markdown.KindTable
	}
	if f.Caption != "" {
		f.CaptionDoc = l.Doc.ParseCaption(d, f.Caption, f.CaptionOffset)
		l.Docs = append(l.Docs, f.CaptionDoc)
	}
}

func (l *Compiled) runValues(doc *markdown.Document) {
	for _, d := range doc.Directives {
		switch {
		case d.Broken:
		case IsInline(d):
			value, errs := directive.Inline(d.Text, l.byID, l.Locale)
			l.fail(d, errs)
			if value != nil {
				value.Parenthesised = needsParenthesesInProse(value,
					l.Source.Text[min(d.Offset(len(d.Text)-1)+1, len(l.Source.Text)):])
				l.values[d] = value
			}
		case d.Caption != nil:
			l.fail(d, []*diag.Fault{diag.Faultf(0, "only <<value>> and <<answer>> may stand in a caption")})
		}
	}
}

func (l *Compiled) fail(d *markdown.Directive, errs []*diag.Fault) {
	if i := slices.IndexFunc(errs, func(f *diag.Fault) bool { return f.Severity == diag.Error }); i >= 0 {
		l.failures[d] = errs[i].Message
	}
	l.report(d.Span, 0, errs)
}

// report adds the errors of the directive that starts at in.Text[at].
func (l *Compiled) report(in markdown.Span, at int, errs []*diag.Fault) {
	for _, e := range errs {
		l.Problems = append(l.Problems, l.Source.Locate(in.Offset(at+e.Offset)-e.Offset, e))
	}
}

// Scripts names the theme's scripts that the lesson's figures and fields need.
func (l *Compiled) Scripts() []string {
	var names []string
	for _, f := range l.Figures {
		names = append(names, f.Scripts()...)
	}
	for _, value := range l.values {
		if value.IsAnswer() {
			names = append(names, "answer.js")
		}
	}
	if l.Doc.HasDiagram {
		names = append(names, "diagram.js")
	}
	slices.Sort(names)
	return slices.Compact(names)
}
