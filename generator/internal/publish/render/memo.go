package render

import (
	"maps"
	"sync"

	"urok/generator/internal/course/lesson"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/tex"
)

// memo keeps a text's finished formulas. A build asks for each up to three times, and an edit leaves nearly all
// as they were, while even a hit in the engine's cache has to rewrite and hash the formula.
type memo struct {
	mu      sync.Mutex
	results map[memoKey]tex.Result // never changed, only replaced
	own     bool                   // results are this text's, rather than those of the same file before an edit
}

// memoKey is all that decides the look of a formula that does not vary, besides the course's macros.
type memoKey struct {
	tex, preamble string
	display       bool
}

func keyOf(f *lesson.Formula) memoKey { return memoKey{f.TeX, f.Preamble, f.Source.Display} }

// varies reports a formula whose look depends on the rest of the course or on the target.
func varies(f *lesson.Formula) bool { return len(f.Labels)+len(f.Refs) > 0 }

func newMemos(course *linked.Course, earlier *Renderer) map[*lesson.Compiled]*memo {
	var kept map[*lesson.Compiled]*memo
	if earlier != nil && maps.Equal(earlier.Course.Config.Macros, course.Config.Macros) {
		kept = earlier.memos
	}
	byFile := make(map[string]*memo, len(kept))
	for l, m := range kept {
		byFile[l.Source.Path] = m
	}
	memos := make(map[*lesson.Compiled]*memo, len(course.Texts))
	for _, t := range course.Texts {
		m := kept[t.Compiled]
		if m == nil {
			m = &memo{}
			if edited := byFile[t.Source.Path]; edited != nil {
				m.results = maps.Clone(edited.load())
				maps.DeleteFunc(m.results, func(_ memoKey, result tex.Result) bool { return result.Err != nil })
			}
		}
		memos[t.Compiled] = m
	}
	return memos
}

func (m *memo) load() map[memoKey]tex.Result {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.results
}

func (m *memo) store(formulas []*lesson.Formula, results []tex.Result) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.own {
		return
	}
	m.results, m.own = make(map[memoKey]tex.Result, len(formulas)), true
	for i, f := range formulas {
		if !varies(f) {
			m.results[keyOf(f)] = results[i]
		}
	}
}
