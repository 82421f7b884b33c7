package lesson

import (
	"slices"
	"strings"

	"urok/generator/internal/markdown"
)

// DirectiveText is what a directive shows where there can be only text: a value's number, or a figure's caption.
func (l *Compiled) DirectiveText(d *markdown.Directive) string {
	if value := l.values[d]; value != nil && !value.IsAnswer() {
		return value.Text()
	}
	if figure := l.figures[d]; figure != nil && figure.CaptionDoc != nil {
		return figure.CaptionDoc.SectionText(0, l, nil)
	}
	return ""
}

// HeadingText is a heading, or the title, as plain text.
func (l *Compiled) HeadingText(h *markdown.Heading) string { return h.Plain(l) }

// SectionText is the prose of one of Doc.Sections, with the labels that it has in the lesson of a number.
func (l *Compiled) SectionText(i, number int) string {
	l.plain.brief.Do(l.convertBriefFormulas)
	return l.Doc.SectionText(i, l, labeller{l, number})
}

// labeller labels things as the page of a numbered lesson does.
type labeller struct {
	*Compiled
	number int
}

func (l labeller) AnchorLabel(anchor *markdown.Anchor) string {
	if anchor == nil || anchor.PartOf != nil || l.Number(anchor, l.number) == "" {
		return ""
	}
	return l.Locale.T(anchor.Kind+".title", l.Number(anchor, l.number))
}

func (l labeller) FigureLabel(d *markdown.Directive) string {
	if figure := l.figures[d]; figure != nil {
		return l.AnchorLabel(figure.Anchor)
	}
	return ""
}

// FormulaLabel leaves out a tag that is not plain text.
func (l labeller) FormulaLabel(source *markdown.Formula) string {
	if !source.Display {
		return ""
	}
	f := l.Formulas[l.FormulaIndex(source)]
	numbers := slices.Clone(f.tags)
	for _, anchor := range f.Labels {
		if l.tags[anchor] == "" {
			numbers = append(numbers, l.Number(anchor, l.number))
		}
	}
	var labels []string
	for _, number := range numbers {
		if number != "" && !strings.ContainsAny(number, `$\`) {
			labels = append(labels, l.Locale.T(markdown.KindEquation+".link", number))
		}
	}
	return strings.Join(labels, " ")
}

// Lead is the text of the first paragraph with prose in it, or "".
func (l *Compiled) Lead() string { return l.Doc.Lead(l) }
