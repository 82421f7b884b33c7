package lesson

import (
	"strings"
	"sync"

	"urok/generator/internal/markdown"
	"urok/generator/internal/tex"
	"urok/generator/internal/tex/mathml"
)

// plainFormulas keeps the formulas that were asked for as text. Only the search asks for more than a few,
// so none is typeset for this before it is needed.
type plainFormulas struct {
	typeset func([]tex.Formula) []tex.Result
	brief   sync.Once

	mu    sync.Mutex
	texts map[*Formula]string
}

// FormulaText is a formula in one line of Unicode, or an ellipsis where that cannot be had.
func (l *Compiled) FormulaText(source *markdown.Formula) string {
	f := l.Formulas[l.FormulaIndex(source)]
	l.plain.convert(f)
	l.plain.mu.Lock()
	defer l.plain.mu.Unlock()
	return l.plain.texts[f]
}

// TagText is the text of a \tag, whose math stands between dollars, as prose shows it.
func (l *Compiled) TagText(tag string) string {
	if !strings.ContainsAny(tag, `$\{`) {
		return tag
	}
	formula := tex.Formula{TeX: `\text{` + tag + `}`}
	if len(l.Formulas) > 0 {
		formula.Preamble = l.Formulas[len(l.Formulas)-1].Preamble
	}
	return textOf(l.plain.typeset([]tex.Formula{formula})[0])
}

// convertBriefFormulas lets the engine take a whole lesson at once, on all cores.
func (l *Compiled) convertBriefFormulas() {
	var brief []*Formula
	for _, f := range l.Formulas {
		if f.Source.IsBrief() {
			brief = append(brief, f)
		}
	}
	l.plain.convert(brief...)
}

func (s *plainFormulas) convert(formulas ...*Formula) {
	var (
		wanted []*Formula
		inputs []tex.Formula
	)
	s.mu.Lock()
	for _, f := range formulas {
		switch _, known := s.texts[f]; {
		case known:
		case !strings.ContainsAny(f.TeX, `\^_{}%~&#`):
			s.texts[f] = f.TeX
		case len(f.Labels)+len(f.Refs) > 0: // its numbers are not known here
			s.texts[f] = mathml.Ellipsis
		default:
			wanted = append(wanted, f)
			inputs = append(inputs, tex.Formula{TeX: f.TeX, Display: f.Source.Display, Preamble: f.Preamble})
		}
	}
	s.mu.Unlock()
	if len(inputs) == 0 {
		return
	}
	for i, result := range s.typeset(inputs) {
		text := textOf(result)
		s.mu.Lock()
		s.texts[wanted[i]] = text
		s.mu.Unlock()
	}
}

func textOf(result tex.Result) string {
	if result.Err != nil {
		return mathml.Ellipsis
	}
	return mathml.PlainText(result.HTML)
}
