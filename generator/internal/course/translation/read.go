package translation

import (
	"cmp"
	"slices"
	"sort"
	"sync"

	"urok/generator/internal/course/content"
	"urok/generator/internal/course/lesson"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/markdown"
)

// Outline is a twin with only its front matter and the Markdown of its sections. It runs no directive.
func Outline(file *content.LessonFile, config content.Config) *Twin {
	return outline(file, lesson.Parse(file, lesson.Env{Config: config}))
}

func outline(file *content.LessonFile, doc *markdown.Document) *Twin {
	t := &Twin{LessonFile: file, doc: doc}
	for _, s := range doc.Sections {
		t.Sections = append(t.Sections, Section{Offset: s.Start, Text: file.Source.Text[s.Start:s.End]})
	}
	t.gatherFootnotes()
	t.features, t.hashes = sync.OnceValue(t.sectionFeatures), sync.OnceValue(t.sectionHashes)
	return t
}

// NewTwin sorts what a compiled lesson holds into its sections, of which it has one for each of Doc.Sections.
func NewTwin(file *content.LessonFile, l *lesson.Compiled) *Twin {
	t := outline(file, l.Doc)
	for i, s := range l.Doc.Sections {
		if h, section := s.Heading, &t.Sections[i]; h != nil {
			section.Level, section.Title = h.Level, l.HeadingText(h)
			section.ID, section.Slug = h.Anchor.Name, l.ID(h.Anchor)
		}
	}
	for _, anchor := range l.Doc.Anchors {
		switch section := t.sectionAt(anchor.Offset); {
		case anchor.Role != "":
			section.SolutionsAndProofs = append(section.SolutionsAndProofs, anchor)
		case anchor.Kind != markdown.KindHeading && anchor.Kind != markdown.KindPlace:
			section.Callouts = append(section.Callouts, anchor)
		}
	}
	for _, task := range l.Doc.Tasks() {
		section := t.sectionAt(task.Offset)
		section.Tasks = append(section.Tasks, task)
	}
	t.addItems(l)
	t.addValues(l)
	t.addProse(l)
	return t
}

func (t *Twin) sectionAt(offset int) *Section { return &t.Sections[t.sectionIndex(offset)] }

func (t *Twin) sectionIndex(offset int) int {
	next := sort.Search(len(t.Sections), func(i int) bool { return t.Sections[i].Offset > offset })
	return max(next-1, 0)
}

// sectionReading is the section in which a reader meets an offset: for a footnote, the one that refers to it.
func (t *Twin) sectionReading(offset int) *Section { return t.sectionAt(t.doc.ReadAt(offset)) }

func (t *Twin) addItems(l *lesson.Compiled) {
	var items []Item
	for _, f := range l.Formulas {
		if formula := (Formula{f}); formula.standsAlone() {
			items = append(items, formula)
		} else if formula.offset() >= t.Sections[0].Offset { // else it is the title's
			section := t.sectionReading(formula.offset())
			section.InlineFormulas = append(section.InlineFormulas, formula)
		}
	}
	for _, f := range l.Figures {
		items = append(items, &Figure{f, directive.Canonical(f.Source.Text), l.DataOf(f)})
	}
	slices.SortFunc(items, func(a, b Item) int { return cmp.Compare(a.offset(), b.offset()) })
	for _, item := range items {
		section := t.sectionAt(item.offset())
		section.Items = append(section.Items, item)
	}
}

func (t *Twin) addValues(l *lesson.Compiled) {
	var values []Quantity
	add := func(offset int, text string, quantity *directive.Quantity, inDisplay bool) {
		value := Quantity{Offset: offset, InDisplay: inDisplay}
		value.Typed, value.Answer = directive.Reads(text)
		if quantity != nil {
			value.Shown = quantity.Rounded()
		}
		values = append(values, value)
	}
	for _, doc := range l.Docs {
		for _, d := range doc.Directives {
			if lesson.IsInline(d) {
				add(d.Offset(0), d.Text, l.Value(d), false)
			}
		}
	}
	for _, f := range l.Formulas {
		i := 0
		for start, end := range f.Source.Values() {
			add(f.Source.Offset(start), f.Source.Text[start:end], f.Values[i], Formula{f}.standsAlone())
			i++
		}
	}
	slices.SortFunc(values, func(a, b Quantity) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, value := range values {
		section := t.sectionReading(value.Offset)
		section.Values = append(section.Values, value)
	}
}

// addProse adds each paragraph, caption and label of a figure.
func (t *Twin) addProse(l *lesson.Compiled) {
	for _, doc := range l.Docs {
		for _, p := range doc.Paragraphs() {
			section, isCaption := t.sectionReading(p.Offset(0)), doc != l.Doc
			section.Paragraphs = append(section.Paragraphs, Paragraph{p.Text, p.Offset, p.Title || isCaption, p.Cited})
		}
	}
	for _, f := range l.Figures {
		section := t.sectionReading(f.Source.Offset(0))
		for _, label := range directive.Labels(f.Source.Text) {
			offset := func(i int) int { return f.Source.Offset(cmp.Or(label.Start, label.Offset) + i) }
			section.Paragraphs = append(section.Paragraphs, Paragraph{Text: label.Text, Offset: offset, Title: true})
		}
	}
}
