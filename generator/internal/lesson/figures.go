package lesson

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/diag"
	"urok/generator/internal/directive"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/markdown"
)

// Figure is a computed figure directive.
type Figure struct {
	*directive.Figure
	Anchor     *markdown.Anchor   // nil for show=none
	CaptionDoc *markdown.Document // nil if it shows no caption

	source *markdown.Directive
}

// Figure returns what a directive computed, or nil if it is no figure or failed.
func (l *Lesson) Figure(d *markdown.Directive) *Figure { return l.figures[d] }

// Value returns what a <<value>> or <<answer>> computed, or nil.
func (l *Lesson) Value(d *markdown.Directive) *directive.Quantity { return l.values[d] }

// Failure is the first error of a directive, or "" if the error lies elsewhere.
func (l *Lesson) Failure(d *markdown.Directive) string { return l.failures[d] }

// isInline reports a <<value>> or an <<answer>>.
func isInline(d *markdown.Directive) bool {
	name, _ := syntax.Name(d.Text)
	return markdown.IsInlineDirective(name)
}

func (l *Lesson) runFigures(ctx context.Context, env Env) {
	run := directive.Env{Locale: env.Locale, ReadData: func(name string) (string, []byte, error) {
		path, raw, err := env.ReadData(name)
		l.data[name] = newDataFile(path, raw, err)
		return path, raw, err
	}}
	var unnamed []*directive.Figure
	files := map[string]string{} // an id names two files, and some systems ignore their letter case
	for _, d := range l.Doc.Directives {
		if isInline(d) {
			continue
		}
		text := d.Text
		if d.Broken && syntax.End(text) < 0 {
			text += syntax.Close // to learn its id, so that the values that read it raise no more errors
		}
		figure, errs := directive.Run(ctx, text, run)
		if !d.Broken {
			l.fail(d, errs)
		}
		switch {
		case figure == nil:
			continue
		case figure.ID == "":
			unnamed = append(unnamed, figure)
		case l.byID[figure.ID] != nil:
			l.fail(d, []*diag.Fault{diag.Faultf(figure.IDOffset, "%s", "another figure of this lesson already has the id "+strconv.Quote(figure.ID)).WithFix("give each figure an id of its own")})
			continue
		default:
			l.byID[figure.ID] = figure
			if other := files[strings.ToLower(figure.ID)]; other != "" {
				l.fail(d, []*diag.Fault{diag.Faultf(figure.IDOffset, "%s", "this id differs from "+strconv.Quote(other)+" only in letter case, so on macOS and Windows the figures would share their files").WithFix("rename one of them")})
				continue
			}
			files[strings.ToLower(figure.ID)] = figure.ID
		}
		if len(errs) == 0 && !d.Broken {
			l.addFigure(d, figure)
		}
	}
	l.nameFigures(unnamed)

	for _, f := range l.Figures {
		if f.Anchor != nil && f.Caption != "" {
			f.CaptionDoc = l.Doc.ParseCaption(f.source, f.Caption, f.CaptionOffset)
			l.docs = append(l.docs, f.CaptionDoc)
		}
	}
}

func (l *Lesson) addFigure(d *markdown.Directive, computed *directive.Figure) {
	f := &Figure{Figure: computed, source: d}
	if f.Show != directive.ShowNone {
		f.Anchor = &markdown.Anchor{Kind: markdown.KindFigure, Offset: d.Offset(0)}
	}
	l.figures[d] = f
	l.Figures = append(l.Figures, f)
}

// nameFigures gives the figures without an id theirs: map-1, map-2…
func (l *Lesson) nameFigures(unnamed []*directive.Figure) {
	counts := map[string]int{}
	for _, figure := range unnamed {
		for figure.ID == "" || l.byID[figure.ID] != nil {
			counts[figure.Directive]++
			figure.ID = figure.Directive + "-" + strconv.Itoa(counts[figure.Directive])
		}
		l.byID[figure.ID] = figure
	}
	for _, f := range l.Figures {
		if f.Anchor != nil {
			f.Anchor.Name = f.ID
		}
	}
}

func (l *Lesson) runValues(doc *markdown.Document) {
	for _, d := range doc.Directives {
		switch {
		case d.Broken:
		case isInline(d):
			value, errs := directive.Inline(d.Text, l.byID, l.Locale)
			l.fail(d, errs)
			if value != nil && len(errs) == 0 {
				l.values[d] = value
			}
		case d.Caption != nil:
			l.fail(d, []*diag.Fault{diag.Faultf(0, "only <<value>> and <<answer>> may stand in a caption")})
		}
	}
}

func (l *Lesson) fail(d *markdown.Directive, errs []*diag.Fault) {
	if len(errs) > 0 {
		l.failures[d] = errs[0].Message
	}
	l.report(d.Span, 0, errs)
}

// report adds the errors of the directive that starts at in.Text[at].
func (l *Lesson) report(in markdown.Span, at int, errs []*diag.Fault) {
	for _, e := range errs {
		l.Problems = append(l.Problems, l.Source.Locate(in.Offset(at+e.Offset)-e.Offset, e))
	}
}

// Scripts names the theme's scripts that the lesson's figures and fields need.
func (l *Lesson) Scripts() []string {
	var names []string
	for _, f := range l.Figures {
		names = append(names, f.Scripts()...)
	}
	for _, value := range l.values {
		if value.IsAnswer() {
			names = append(names, "answer.js")
		}
	}
	slices.SortFunc(names, strings.Compare)
	return slices.Compact(names)
}
