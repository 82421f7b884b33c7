package render

import (
	"context"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/lesson"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/tex"
)

// Check runs every formula of the course, and returns their errors.
// progress, if not nil, is told from time to time how many are done.
func (r *Renderer) Check(
	ctx context.Context,
	priority tex.Priority,
	progress func(done, total int),
) ([]diag.Problem, error) {
	var (
		mu          sync.Mutex
		problems    []diag.Problem
		done, total int
	)
	for _, t := range r.Course.Texts {
		total += len(t.Formulas)
	}
	finish := func(formulas int, found ...diag.Problem) {
		mu.Lock()
		defer mu.Unlock()
		problems = append(problems, found...)
		done += formulas
		if progress != nil {
			progress(done, total)
		}
	}
	if err := ctx.Err(); err != nil {
		return nil, err // the course may be half compiled
	}
	group, ctx := errgroup.WithContext(ctx)
	// More pages than cores keep the engine's queue full while one of them finishes.
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, t := range r.Course.Texts {
		group.Go(func() error {
			defer diag.Catch(t.Source.Path, func(p diag.Problem) { finish(0, p) })
			found, err := r.CheckText(ctx, t, priority)
			finish(len(t.Formulas), found...)
			return err
		})
	}
	err := group.Wait()
	return problems, err
}

// CheckText runs the formulas of one text, and returns their errors.
func (r *Renderer) CheckText(
	ctx context.Context,
	t *linked.Text,
	priority tex.Priority,
) (problems []diag.Problem, err error) {
	results, err := r.typeset(ctx, t, Target{URLs: noURLs{}}, priority)
	toldShared := false
	for i, result := range results {
		if e := result.Err; e != nil && (!result.Shared || !toldShared) {
			toldShared = toldShared || result.Shared
			problems = append(problems, t.Source.Errorf(t.Formulas[i].Offset(e.Offset), "%s", e.Message).WithFix(e.Fix))
		}
	}
	return problems, err
}

// noURLs serves a check, since no error of a formula depends on where its references lead.
type noURLs struct{}

func (noURLs) Link(*linked.Text, linked.Destination) string { return "" }
func (noURLs) Download(string) string                       { return "" }

// typeset returns a result for each formula of a text. It asks the engine only for those that the text's memo lacks.
func (r *Renderer) typeset(
	ctx context.Context,
	t *linked.Text,
	target Target,
	priority tex.Priority,
) ([]tex.Result, error) {
	m := r.memos[t.Compiled]
	known := m.load()
	results := make([]tex.Result, len(t.Formulas))
	var (
		wanted []tex.Formula
		places []int
	)
	for i, f := range t.Formulas {
		if result, ok := known[keyOf(f)]; ok && !varies(f) {
			results[i] = result
		} else {
			wanted, places = append(wanted, target.formula(t, f)), append(places, i)
		}
	}
	made, err := r.engine.Typeset(ctx, r.Course.Config.Macros, wanted, priority)
	if err != nil {
		return nil, err
	}
	for k, i := range places {
		results[i] = made[k]
		if wanted[k].Display {
			results[i].HTML = displayFormula(made[k].HTML)
		} else {
			results[i].HTML = inlineFormula(made[k].HTML)
		}
	}
	m.store(t.Formulas, results)
	return results, nil
}

func (t Target) formula(text *linked.Text, f *lesson.Formula) tex.Formula {
	formula := tex.Formula{TeX: f.TeX, Display: f.Source.Display, Preamble: f.Preamble}
	for _, label := range f.Labels {
		formula.Numbers = append(formula.Numbers, text.Number(label))
	}
	for _, ref := range f.Refs {
		to := text.Destinations[ref]
		formula.Links = append(formula.Links, tex.Link{Text: to.Label, URL: t.url(text, to)})
	}
	return formula
}
