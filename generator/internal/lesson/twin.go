package lesson

import (
	"cmp"
	"slices"

	"urok/generator/internal/directive"
	"urok/generator/internal/translation"
)

// Twin is the lesson as translations are compared. It has a section for each of Doc.Sections.
func (l *Lesson) Twin() *translation.Twin {
	var items []translation.Item
	for _, f := range l.Doc.Formulas {
		if f.Display {
			items = append(items, translation.Item{Offset: f.Offset(0), TeX: f.Text})
		}
	}
	for _, f := range l.Figures {
		item := translation.Item{Offset: f.source.Offset(0), Directive: f.Directive}
		for _, argument := range directive.Canonical(f.source.Text) {
			item.Arguments = append(item.Arguments, translation.Argument(argument))
		}
		items = append(items, item)
	}
	slices.SortFunc(items, func(a, b translation.Item) int { return cmp.Compare(a.Offset, b.Offset) })

	twin := &translation.Twin{Source: l.Source}
	for _, s := range l.Doc.Sections {
		section := translation.Section{Offset: s.Start, Text: l.Source.Text[s.Start:s.End]}
		if h := s.Heading; h != nil {
			section.Level, section.Title, section.ID = h.Level, l.HeadingText(h), h.Anchor.Name
		}
		for len(items) > 0 && items[0].Offset < s.End {
			section.Items, items = append(section.Items, items[0]), items[1:]
		}
		twin.Sections = append(twin.Sections, section)
	}
	return twin
}
