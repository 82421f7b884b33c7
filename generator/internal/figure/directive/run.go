package directive

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/base/typed"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/result"
	"urok/generator/internal/tex"
)

// Surroundings is what a directive needs from its lesson.
type Surroundings struct {
	Locale *locale.Locale
	// ReadData finds the file that data= names. The text of its error is shown as it is.
	ReadData func(name string) (*dataset.File, error)
	Typeset  bind.Typeset
	Cache    *cache.Cache // for costly results; may be nil
	// Source is the text of the lesson, in which its inline directives are found. It is empty outside a lesson.
	Source string
	// Withholds is set in a lesson that withholds its solutions. Its figures give out nothing that they do not show.
	Withholds bool
	// Variant is the number, from 1, of a homework's variant, each of which has random numbers of its own. It may be 0.
	Variant int
	// First are the figures of the first variant, or nil. Those that do not vary are not computed again.
	First []*Figure

	texts []string // of the figure directives
}

// PlainTeX typesets the labels of directives that belong to no course, and so have no macros.
func PlainTeX(ctx context.Context, engine *tex.Engine) bind.Typeset {
	return func(source string) (string, *diag.Fault) {
		results, err := engine.Typeset(ctx, nil, []tex.Formula{{TeX: source}}, tex.Urgent)
		if err != nil {
			return "", diag.Faultf(0, "%v", err)
		}
		return results[0].HTML, results[0].Err
	}
}

// RunAll computes the figure directives of a lesson, each after those that it reads. It returns a figure for each text.
func RunAll(ctx context.Context, texts []string, lesson Surroundings) ([]*Figure, Figures) {
	lesson.texts = texts
	all, byID := make([]*Figure, len(texts)), Figures{}
	var waiting []*Figure // each reads the next
	for i, text := range texts {
		parsed, _ := syntax.Parse(text) // compute reports the errors
		f := &Figure{Directive: parsed.Name, spec: findSpec(parsed.Name, catalogue.Specs), loc: lesson.Locale}
		f.text, f.withholds = text, lesson.Withholds
		f.identify(parsed)
		f.run = func() error {
			if i := slices.Index(waiting, f); i >= 0 {
				return circle(waiting[i:])
			}
			if lesson.First != nil && !lesson.First[i].varies && !lesson.First[i].Failed() {
				*f = *lesson.First[i]
				return nil
			}
			waiting = append(waiting, f)
			f.compute(ctx, lesson, byID)
			waiting, f.run = waiting[:len(waiting)-1], nil
			return nil
		}
		all[i] = f
	}
	byID.add(all)
	if lesson.Variant > 0 {
		byID[bind.LessonID] = variantFigure(lesson.Variant)
	}
	first := slices.IndexFunc(all, func(f *Figure) bool { return f.Directive == "simulate" })
	for i, f := range all {
		f.stream.Variant = lesson.Variant
		if i != first {
			f.stream.Name = f.ID
		}
	}
	for _, f := range all {
		if f.run != nil {
			_ = f.run() // nothing is waiting, so there is no circle
		}
	}
	return all, byID
}

// Run computes a figure directive that stands alone, and also returns its faults.
func Run(ctx context.Context, text string, lesson Surroundings) (*Figure, []*diag.Fault) {
	all, _ := RunAll(ctx, []string{text}, lesson)
	return all[0], all[0].Faults
}

func circle(figures []*Figure) error {
	if len(figures) == 1 {
		return fmt.Errorf("%s reads its own value", figures[0].ID)
	}
	var ids []string
	for _, f := range figures {
		ids = append(ids, f.ID)
	}
	return fmt.Errorf("these figures read each other in a circle: %s → %s", strings.Join(ids, " → "), ids[0])
}

// identify finds the id before any argument is read, since arguments may refer to other figures.
func (f *Figure) identify(parsed syntax.Directive) {
	for _, argument := range parsed.Arguments {
		if n := argument.Value; argument.Name == "id" && n.Kind != syntax.Call && isID(n.Text) {
			f.ID, f.idOffset = norm.NFC.String(n.Text), n.Offset
			return
		}
	}
}

func (f *Figure) compute(ctx context.Context, lesson Surroundings, figures Figures) {
	parsed, syntaxErrors := syntax.Parse(f.text)
	if f.spec == nil {
		f.Faults = append(f.Faults, misplaced(parsed.Name, syntaxErrors)...)
		return
	}
	computeIn := func(figures bind.Figures) (*bind.Arguments, []frame) {
		around := bind.Surroundings{ReadData: lesson.ReadData, Figures: figures, Typeset: lesson.Typeset}
		a := bind.New(signature(f.spec), parsed, slices.Concat(f.Faults, syntaxErrors), around)
		bind.RejectUnnamed(a)
		bind.Fill(a, common{f})
		return a, f.computeFrames(ctx, a, lesson)
	}
	a, frames := computeIn(figures)
	f.varies = f.spec.Random || slices.ContainsFunc(a.References, func(r bind.Reference) bool {
		return figures[r.ID].varies
	})
	if !a.Failed() && !f.Pending {
		frames = f.withErrors(a, frames, figures, computeIn)
	}
	if !a.Failed() && !f.Pending {
		f.frames = frames
	}
	f.checkShown(a)
	f.Faults = a.Faults()
	if a.Failed() {
		f.frames = nil
	}
	f.charts, f.body, f.csv = sync.OnceValue(f.draw), sync.OnceValue(f.newView), sync.OnceValue(f.newCSV)
}

func (f *Figure) computeFrames(ctx context.Context, a *bind.Arguments, lesson Surroundings) (frames []frame) {
	all := bind.Frames(a, commonParameters)
	options := catalogue.Options{Locale: f.loc, Stream: f.stream, Digits: f.digits, Cache: lesson.Cache}
	options.Demand = demand{f, lesson}
	directives := make([]catalogue.Directive, len(all))
	for i, arguments := range all {
		directives[i] = f.spec.New()
		bind.Fill(arguments, directives[i])
	}
	if !a.Failed() {
		f.checkOutlines(a, all[0].Inputs, directives, options)
	}
	for i, arguments := range all {
		if a.Failed() || bind.Refuse(a, ctx.Err()) {
			break
		}
		computed, err := directives[i].Compute(ctx, options)
		if errors.Is(err, cache.ErrPending) {
			f.Pending = true
			continue
		}
		bind.Refuse(a, err)
		for _, note := range computed.Notes {
			a.Add(note)
		}
		next := frame{computed, arguments.Frame}
		next.Inputs = arguments.Inputs
		if len(frames) > 0 {
			next.Inputs = slices.Concat(next.Inputs, frames[0].Inputs) // what the frames share is read only once
		}
		frames = append(frames, next)
	}
	return frames
}

// checkOutlines finds, before a slow directive is computed, a wrong name in values= and a sweep that leaves its range.
func (f *Figure) checkOutlines(
	a *bind.Arguments,
	inputs []result.Value,
	directives []catalogue.Directive,
	options catalogue.Options,
) {
	first, isSlow := directives[0].(catalogue.Outliner)
	if last, ok := directives[len(directives)-1].(catalogue.Outliner); ok && len(directives) > 1 {
		_, err := last.Outline(options)
		bind.Refuse(a, err)
	}
	if !isSlow || f.rows == nil || a.Failed() {
		return
	}
	outline, err := first.Outline(options)
	outline.Inputs = inputs
	if bind.Refuse(a, err) {
		return
	}
	outlined := Figure{Directive: f.Directive, spec: f.spec, rows: f.rows, frames: []frame{{Result: outline}}}
	outlined.checkShown(a)
}

// checkShown holds show= and values= to what was computed.
func (f *Figure) checkShown(a *bind.Arguments) {
	if f.Show == ShowFigure && f.IsTable() {
		a.Fail(a.Node("show").Offset, "write show=table", "%s draws no figure", f.Directive)
	}
	if f.listing() != nil && len(f.frames) > 1 && f.Show != ShowNone {
		a.Warn(f.sweeps()[0].Numbers[0].Offset, "write a directive for each number",
			"a table of rows has no slider, so it shows only the first frame of the sweep")
	}
	for _, row := range f.rows {
		_, isInput := a.Parameters.Find(typed.Keyword(row.Text))
		switch {
		case !f.Failed() && len(pick(f.frames[0].Result, row.Text)) == 0,
			f.Failed() && !f.spec.OpenEnded && !isInput && !slices.Contains(f.spec.Values, typed.Keyword(row.Text)):
			a.Add(f.missing(row.Text, row.Offset))
		}
	}
}
