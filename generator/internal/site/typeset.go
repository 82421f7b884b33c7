package site

import (
	"context"
	"reflect"
	"runtime"
	"sync"

	"golang.org/x/sync/errgroup"

	"urok/generator/internal/diag"
	"urok/generator/internal/lesson"
	"urok/generator/internal/tex"
)

// typesetting is a text's formulas, as they look on one stage.
type typesetting struct {
	// varying are the formulas with labels or references: all that can differ between two typesettings of a text.
	varying  []tex.Formula
	results  []tex.Result
	problems []diag.Problem
}

// Typeset runs every formula of the site, and returns their errors.
// progress, if not nil, is told from time to time how many are done.
func (s *Site) Typeset(ctx context.Context, priority tex.Priority, progress func(done, total int)) ([]diag.Problem, error) {
	var (
		mu          sync.Mutex
		problems    []diag.Problem
		done, total int
	)
	for _, t := range s.texts {
		total += len(t.Formulas)
	}
	group, ctx := errgroup.WithContext(ctx)
	// More pages than cores keep the engine's queue full while one of them finishes.
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, t := range s.texts {
		group.Go(func() error {
			defer diag.Catch(t.Source.Path, func(p diag.Problem) {
				mu.Lock()
				defer mu.Unlock()
				problems = append(problems, p)
			})
			set, err := s.typesetOn(ctx, s.ownStage(t), t, priority)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			problems = append(problems, set.problems...)
			if done += len(t.Formulas); progress != nil {
				progress(done, total)
			}
			return nil
		})
	}
	err := group.Wait()
	return problems, err
}

// typesetOn typesets a text for a stage. Once that is done for any stage, only formulas with numbers or links are done again.
func (s *Site) typesetOn(ctx context.Context, st stage, t *text, priority tex.Priority) (*typesetting, error) {
	t.mu.Lock()
	last, inherited := t.typeset, t.inherited
	t.mu.Unlock()

	set := &typesetting{results: make([]tex.Result, len(t.Formulas))}
	var (
		wanted []tex.Formula
		places []int
	)
	for i, f := range t.Formulas {
		if last != nil && !varies(f) {
			set.results[i] = last.results[i]
		} else if set.results[i].HTML = inherited[plain(f)]; set.results[i].HTML == "" {
			wanted, places = append(wanted, st.formula(t, f)), append(places, i)
		}
		if varies(f) {
			set.varying = append(set.varying, wanted[len(wanted)-1])
		}
	}
	if last != nil && reflect.DeepEqual(last.varying, set.varying) {
		return last, nil
	}

	results, err := s.engine.Typeset(ctx, s.Course.Config.Macros, wanted, priority)
	if err != nil {
		return nil, err
	}
	for k, i := range places {
		if set.results[i] = results[k]; !wanted[k].Display {
			set.results[i].HTML = inlineFormula(results[k].HTML)
		}
	}
	for i, result := range set.results {
		if e := result.Err; e != nil {
			set.problems = append(set.problems, t.Source.Errorf(t.Formulas[i].Offset(e.Offset), "%s", e.Message).WithFix(e.Fix))
		}
	}
	t.mu.Lock()
	t.typeset, t.inherited = set, nil
	t.mu.Unlock()
	return set, nil
}

func varies(f *lesson.Formula) bool { return len(f.Labels)+len(f.Refs) > 0 }

// plainFormula is all that decides the look of a formula that does not vary, besides the course's macros.
type plainFormula struct {
	tex, preamble string
	display       bool
}

func plain(f *lesson.Formula) plainFormula { return plainFormula{f.TeX, f.Preamble, f.Source.Display} }

// inherit takes over the typeset formulas of the same lesson before an edit, which leaves nearly all as they were.
func (c *compiled) inherit(earlier *compiled) {
	earlier.mu.Lock()
	defer earlier.mu.Unlock()
	if earlier.typeset == nil {
		c.inherited = earlier.inherited
		return
	}
	c.inherited = make(map[plainFormula]string, len(earlier.Formulas))
	for i, f := range earlier.Formulas {
		if result := earlier.typeset.results[i]; !varies(f) && result.Err == nil {
			c.inherited[plain(f)] = result.HTML
		}
	}
}

func (st stage) formula(t *text, f *lesson.Formula) tex.Formula {
	formula := tex.Formula{TeX: f.TeX, Display: f.Source.Display, Preamble: f.Preamble}
	for _, label := range f.Labels {
		formula.Numbers = append(formula.Numbers, t.number(label))
	}
	for _, ref := range f.Refs {
		d := t.links[ref]
		formula.Links = append(formula.Links, tex.Link{Text: d.text, URL: st.url(t, d)})
	}
	return formula
}
