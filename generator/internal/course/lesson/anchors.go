package lesson

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"urok/generator/internal/markdown"
)

// Anchor finds what a link's fragment names, or returns nil.
func (l *Compiled) Anchor(name string) *markdown.Anchor {
	if anchor := l.anchors[name]; anchor != nil {
		return anchor
	}
	// Typora and Obsidian link to a heading by its words.
	if anchor := l.anchors[strings.ToLower(strings.ReplaceAll(name, " ", "-"))]; anchor != nil {
		return anchor
	}
	return cmp.Or(l.byWords[wordsOf(name)], l.byWords[wordsOf(markdown.Slug(name))])
}

// wordsOf drops letter case and punctuation, in which the ids that Jupyter, MkDocs and others give a heading differ.
func wordsOf(text string) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), isGap), " ")
}

// indexHeading lets a heading be found by its words. A long id is left out, as each short link would copy it.
func (l *Compiled) indexHeading(h *markdown.Heading, slug string) {
	const longestID = 1024
	for _, words := range []string{wordsOf(l.HeadingText(h)), wordsOf(slug)} {
		if words != "" && words != wordsOf(markdown.Slug("")) && l.byWords[words] == nil &&
			len(l.ids[h.Anchor]) <= longestID {
			l.byWords[words] = h.Anchor
		}
	}
}

// ID is the id of an anchor in the lesson's page, or "" if it has none.
func (l *Compiled) ID(anchor *markdown.Anchor) string { return l.ids[anchor] }

// AnchorNames lists what Anchor finds, in no order.
func (l *Compiled) AnchorNames() []string {
	return slices.Collect(maps.Keys(l.anchors))
}

// Labels are the equations, figures and callouts that have both a name and a number, in reading order.
func (l *Compiled) Labels() []*markdown.Anchor { return l.labels }

// Number is how an anchor is numbered in the lesson with the given number: "2.1", or "1" if that is 0.
// It is "" for an anchor that has none.
func (l *Compiled) Number(anchor *markdown.Anchor, lesson int) string {
	ordinal := l.ordinals[anchor]
	switch {
	case anchor.PartOf != nil:
		return l.Number(anchor.PartOf, lesson) + "\u00a0" + l.PartLabel(anchor)
	case ordinal == 0:
		return l.tags[anchor]
	case lesson == 0:
		return strconv.Itoa(ordinal)
	}
	return strconv.Itoa(lesson) + "." + strconv.Itoa(ordinal)
}

// PartLabel is the letter of a figure that is a part of another: "(б)". Past the alphabet it is a number.
func (l *Compiled) PartLabel(anchor *markdown.Anchor) string {
	if letters := []rune(l.Locale.T("figure.letters")); anchor.Part < len(letters) {
		return "(" + string(letters[anchor.Part]) + ")"
	}
	return "(" + strconv.Itoa(anchor.Part+1) + ")"
}

// listAnchors returns the anchors of the text, its figures, their captions and its formulas, in reading order.
func (l *Compiled) listAnchors() []*markdown.Anchor {
	var anchors []*markdown.Anchor
	for _, doc := range l.Docs {
		anchors = append(anchors, doc.Anchors...)
	}
	for _, figure := range l.figures {
		if figure.Anchor != nil {
			anchors = append(anchors, figure.Anchor)
		}
	}
	for _, formula := range l.Formulas {
		anchors = append(anchors, formula.Labels...)
	}
	slices.SortStableFunc(anchors, func(a, b *markdown.Anchor) int { return cmp.Compare(a.Offset, b.Offset) })
	return anchors
}

func hyphenated(name string) string { return strings.Join(strings.Fields(name), "-") }

// nameAnchors gives every anchor an id that is unique in the page. The author's own ids come first.
func (l *Compiled) nameAnchors() {
	counts := map[string]int{}
	var repeated []*markdown.Anchor
	for _, anchor := range l.listAnchors() {
		numbered := anchor.Kind != markdown.KindHeading && anchor.Kind != markdown.KindPlace
		if numbered && l.tags[anchor] == "" && anchor.PartOf == nil {
			counts[anchor.Kind]++
			l.ordinals[anchor] = counts[anchor.Kind]
		}
		if anchor.Name == "" {
			continue
		}
		if numbered {
			l.labels = append(l.labels, anchor)
		}
		if first := l.anchors[anchor.Name]; first != nil {
			l.Problems = append(l.Problems, l.Source.Warningf(anchor.Offset, "the label %q is repeated; it is first at %s",
				anchor.Name, l.Source.Place(first.Offset)).WithFix("rename one of them"))
			repeated = append(repeated, anchor)
			continue
		}
		if id := hyphenated(anchor.Name); l.anchors[id] != nil {
			repeated = append(repeated, anchor)
		} else {
			l.anchors[id], l.ids[anchor] = anchor, id
		}
		l.anchors[anchor.Name] = anchor
	}

	suffixes := map[string]int{}
	unique := func(anchor *markdown.Anchor, base string) {
		id := base
		for l.anchors[id] != nil {
			suffixes[base]++
			id = base + "-" + strconv.Itoa(suffixes[base])
		}
		l.anchors[id], l.ids[anchor] = anchor, id
	}
	for _, anchor := range repeated {
		unique(anchor, hyphenated(anchor.Name))
	}
	headings := l.Doc.Headings
	if title := l.Doc.Title; title != nil && title.InBody() {
		headings = append([]*markdown.Heading{title}, headings...)
	}
	for _, h := range headings {
		slug := h.Slug(l)
		if l.ids[h.Anchor] == "" {
			unique(h.Anchor, slug)
		}
		l.indexHeading(h, slug)
	}
	for _, h := range headings {
		if h.Literal != nil && l.anchors[h.Literal.Name] == nil {
			l.anchors[h.Literal.Name], l.ids[h.Literal] = h.Anchor, h.Literal.Name
		}
	}
}
