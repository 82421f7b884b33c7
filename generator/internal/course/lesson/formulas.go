package lesson

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"urok/generator/internal/figure/directive"
	"urok/generator/internal/markdown"
	"urok/generator/internal/tex"
)

// endsInSign matches TeX after which a number needs no braces. Anything else may take its first digit as an argument.
var endsInSign = regexp.MustCompile(`[-+=<>(\[{,;:/&]\s*$`)

// Formula is a formula ready to be typeset, but for the numbers of its labels and the destinations of its references.
type Formula struct {
	Source   *markdown.Formula
	TeX      string // with each <<value>> replaced by its number
	Preamble string
	Labels   []*markdown.Anchor
	Refs     []*markdown.Link
	Values   []*directive.Quantity // one for each of Source.Values; nil if it failed
	// Starting is set if it shows a value of the widget in whose caption it stands, and cannot follow that widget.
	Starting bool

	tags   []string
	shifts []shift
}

// shift says that TeX[at:] continues at Source.Text[from:].
type shift struct{ at, from int }

// Offset is where TeX[i] stands in the file.
func (f *Formula) Offset(i int) int {
	from := i
	for _, s := range f.shifts {
		if s.at <= i {
			from = s.from + i - s.at
		}
	}
	return f.Source.Offset(min(from, len(f.Source.Text)))
}

// FormulaIndex is the place in Formulas of a formula of the text or of a caption.
func (l *Compiled) FormulaIndex(source *markdown.Formula) int { return l.formulaIndex[source] }

func (l *Compiled) outlineFormulas() {
	var sources []*markdown.Formula
	for _, doc := range l.Docs {
		sources = append(sources, doc.Formulas...)
	}
	slices.SortStableFunc(sources, func(a, b *markdown.Formula) int { return cmp.Compare(a.Offset(0), b.Offset(0)) })

	// The preambles share the builder's bytes, so that many definitions do not cost quadratic memory.
	var definitions strings.Builder
	for i, source := range sources {
		l.formulaIndex[source] = i
		f := l.fillValues(source)
		if at, found := tex.StrayPercent(f.TeX); found {
			l.Problems = append(l.Problems, l.Source.Warningf(f.Offset(at),
				"%% starts a comment in TeX, so it and the rest of its line do not show").WithFix(`write \%`))
		}
		outline := tex.Scan(f.TeX)
		f.tags = outline.Tags
		for _, label := range outline.Labels {
			anchor := &markdown.Anchor{
				Kind: markdown.KindEquation, Name: norm.NFC.String(label.Name), Offset: f.Offset(label.Offset),
			}
			if label.Tag != "" {
				l.tags[anchor] = label.Tag
			}
			f.Labels = append(f.Labels, anchor)
		}
		for _, ref := range outline.Refs {
			link := &markdown.Link{
				Kind: markdown.EquationRef, Destination: norm.NFC.String(ref.Name), Offset: f.Offset(ref.Offset), Empty: true,
			}
			if ref.Bare {
				link.Kind = markdown.BareRef
			}
			f.Refs = append(f.Refs, link)
		}
		l.Links = append(l.Links, f.Refs...)
		l.Formulas = append(l.Formulas, f)
		f.Preamble = definitions.String()
		definitions.WriteString(outline.Definitions)
	}
}

func (l *Compiled) fillValues(source *markdown.Formula) *Formula {
	f := &Formula{Source: source, TeX: source.Text}
	var filled strings.Builder
	done := 0
	for start, end := range source.Values() {
		value, errs := directive.InFormula(source.Text[start:end], l.byID, l.Locale)
		l.report(source.Span, start, errs)
		f.Values = append(f.Values, value)
		before, after := source.Text[done:start], strings.TrimLeft(source.Text[end:], " ")
		number := `\text{??}`
		if l.Pending && errs == nil {
			number = `\text{` + l.Locale.T("pending.value") + `}`
		}
		if value != nil {
			number = value.TeX()
			if needsParentheses(value, before, after) {
				number = "(" + number + ")"
			}
			if figure := l.figures[source.Caption]; figure != nil && value.Follows(figure.Figure) {
				f.Starting = true
			}
		}
		if start > 0 && !endsInSign.MatchString(before) || strings.IndexAny(after, "^_'") == 0 {
			number = "{" + number + "}"
		}
		filled.WriteString(before + number)
		f.shifts = append(f.shifts, shift{filled.Len(), end})
		done = end
	}
	if done > 0 {
		f.TeX = filled.String() + source.Text[done:]
	}
	return f
}
