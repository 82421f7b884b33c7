package lesson

import (
	"cmp"
	"slices"
	"sort"

	"urok/generator/internal/course/content"
	"urok/generator/internal/course/translation"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/markdown"
)

// Outline is a lesson's front matter and the Markdown of its sections. It runs no directive.
func Outline(file *content.Lesson, config content.Config) *translation.Twin {
	return outline(file, parse(file, Env{Config: config}))
}

func outline(file *content.Lesson, doc *markdown.Document) *translation.Twin {
	twin := &translation.Twin{
		Source: file.Source, Draft: file.Draft,
		Title:       translation.Field{Offset: file.TitleOffset, Text: file.Title},
		Description: translation.Field{Offset: file.DescriptionOffset, Text: file.Description},
	}
	for _, s := range doc.Sections {
		twin.Sections = append(twin.Sections, translation.Section{Offset: s.Start, Text: file.Source.Text[s.Start:s.End]})
	}
	return twin
}

// Twin is the lesson of a file as translations are compared. It has a section for each of Doc.Sections.
func (l *Lesson) Twin(file *content.Lesson) *translation.Twin {
	twin := outline(file, l.Doc)
	for i, s := range l.Doc.Sections {
		if h, section := s.Heading, &twin.Sections[i]; h != nil {
			section.Level, section.Title, section.ID, section.Slug = h.Level, l.HeadingText(h), h.Anchor.Name, l.ID(h.Anchor)
		}
	}
	at := func(offset int) *translation.Section {
		next := sort.Search(len(twin.Sections), func(i int) bool { return twin.Sections[i].Offset > offset })
		return &twin.Sections[max(next-1, 0)]
	}
	// A footnote may be defined anywhere, and is read where the text refers to it.
	readAt := func(offset int) *translation.Section { return at(l.Doc.ReadAt(offset)) }
	l.listItems(at, readAt)
	l.listValues(readAt)
	for _, anchor := range l.Doc.Anchors {
		switch section := at(anchor.Offset); {
		case anchor.Working != "":
			section.Workings = append(section.Workings, translation.Callout{Offset: anchor.Offset, Kind: anchor.Working})
		case anchor.Kind != markdown.KindHeading && anchor.Kind != markdown.KindPlace:
			section.Callouts = append(section.Callouts, translation.Callout{Offset: anchor.Offset, Kind: anchor.Kind, ID: anchor.Name})
		}
	}
	l.listProse(readAt)
	return twin
}

// listProse puts each paragraph, caption and label of a figure into the section at its offset.
func (l *Lesson) listProse(at func(offset int) *translation.Section) {
	for _, doc := range l.docs {
		for _, p := range doc.Paragraphs() {
			section := at(p.Offset(0))
			isCaption := doc != l.Doc
			section.Paragraphs = append(section.Paragraphs, translation.Paragraph{Text: p.Text, Offset: p.Offset, Title: p.Title || isCaption, Cited: p.Cited})
		}
	}
	for _, f := range l.Figures {
		section := at(f.source.Offset(0))
		for _, label := range directive.Labels(f.source.Text) {
			offset := func(i int) int { return f.source.Offset(cmp.Or(label.Start, label.Offset) + i) }
			section.Paragraphs = append(section.Paragraphs, translation.Paragraph{Text: label.Text, Offset: offset, Title: true})
		}
	}
}

// listItems puts each formula and figure into the section at its offset, and an inline formula where it is read.
func (l *Lesson) listItems(at, readAt func(offset int) *translation.Section) {
	type placed struct {
		offset int
		item   translation.Item
	}
	var items []placed
	for _, f := range l.Formulas {
		formula := &translation.Formula{Offset: f.Source.Offset(0), TeX: f.Source.Text, Filled: f.TeX}
		if f.Source.Display && f.Source.Caption == nil {
			items = append(items, placed{formula.Offset, formula})
		} else if formula.Offset >= l.Doc.Sections[0].Start { // else it is the title's
			section := readAt(formula.Offset)
			section.InlineFormulas = append(section.InlineFormulas, formula)
		}
	}
	for _, f := range l.Figures {
		items = append(items, placed{f.source.Offset(0), l.twinFigure(f)})
	}
	slices.SortFunc(items, func(a, b placed) int { return cmp.Compare(a.offset, b.offset) })
	for _, p := range items {
		section := at(p.offset)
		section.Items = append(section.Items, p.item)
	}
}

func (l *Lesson) twinFigure(f *Figure) *translation.Figure {
	figure := &translation.Figure{Offset: f.source.Offset(0), Directive: f.Directive, ID: f.ID, Hidden: f.Show == directive.ShowNone}
	for _, argument := range directive.Canonical(f.source.Text) {
		figure.Arguments = append(figure.Arguments, translation.Argument(argument))
	}
	data := l.data[directive.DataName(f.source.Text)]
	figure.Data = translation.DataFile{Path: data.path, Sum: data.sum}
	figure.Results = func() (results []translation.Result) {
		for _, numbers := range f.Numbers() {
			results = append(results, translation.Result(numbers))
		}
		return results
	}
	return figure
}

// listValues puts each <<value>> and <<answer>> into the section at its offset.
func (l *Lesson) listValues(at func(offset int) *translation.Section) {
	var values []translation.Value
	add := func(offset int, text string, quantity *directive.Quantity, inDisplay bool) {
		value := translation.Value{Offset: offset, InDisplay: inDisplay}
		value.Typed, value.Answer = directive.Reads(text)
		if quantity != nil {
			value.Shown = quantity.Rounded()
		}
		values = append(values, value)
	}
	for _, doc := range l.docs {
		for _, d := range doc.Directives {
			if isInline(d) {
				add(d.Offset(0), d.Text, l.values[d], false)
			}
		}
	}
	for _, f := range l.Formulas {
		i := 0
		for start, end := range f.Source.Values() {
			add(f.Source.Offset(start), f.Source.Text[start:end], f.values[i], f.Source.Display && f.Source.Caption == nil)
			i++
		}
	}
	slices.SortFunc(values, func(a, b translation.Value) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, value := range values {
		section := at(value.Offset)
		section.Values = append(section.Values, value)
	}
}
