// Package translation compares the twins of a lesson: its texts in Russian and in Chinese.
//
// Drift is a difference in what no translation may change: sections, display formulas, and what directives compute.
// A note is a difference in prose that is probably a slip. A twin is stale when the other has changed since the pair
// was accepted, which the lock file records.
//
// A side is 0 or 1: the place of a language in locale.Langs. A row holds an index for each side,
// of two things that correspond, with none (-1) on a side that has no such thing.
package translation

import (
	"strconv"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/content"
	"urok/generator/internal/course/lesson"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/markdown"
)

// Pair is a lesson in all its languages.
type Pair struct {
	Path    string   // without language or ".md"; "index" or "a/index" for a folder's page
	Aliases []string // its former paths
	Twins   map[locale.Lang]*Twin
}

// Twin is a lesson in one language. It must not change once it has been compared.
type Twin struct {
	*content.LessonFile
	Sections []Section // the first is the text before any heading, at level 0

	doc *markdown.Document
	// These are computed once, as each page that shows a lesson aligns it and asks whether it is stale.
	features func() []features
	hashes   func() []sectionHash
}

// field is a value of the front matter. Its text is "" if the lesson gives none.
type field struct {
	Offset int
	Text   string
}

// fieldNames are the keys of the front matter that are translated, in the order of [Twin.fields].
var fieldNames = [...]string{"title", "description"}

func (t *Twin) fields() [len(fieldNames)]field {
	return [...]field{{t.TitleOffset, t.Title}, {t.DescriptionOffset, t.Description}}
}

// Section is a heading and the text up to the next one. Its lists are in reading order.
type Section struct {
	Level  int
	Title  string
	ID     string // as the author gave it, if at all
	Slug   string // the id that it has in the page
	Offset int
	Text   string // Markdown source, the heading included

	Items              []Item
	Values             []Quantity
	Tasks              []markdown.Task
	Callouts           []*markdown.Anchor // what is numbered, but for equations and computed figures
	SolutionsAndProofs []*markdown.Anchor // they have no numbers
	InlineFormulas     []Formula
	Paragraphs         []Paragraph

	lines []sourceLine // see withFootnotes
}

// Formula is a formula as an [Item].
type Formula struct{ *lesson.Formula }

// standsAlone reports a display formula outside a caption.
func (f Formula) standsAlone() bool { return f.Source.Display && f.Source.Caption == nil }

// Figure is a figure as an [Item].
type Figure struct {
	*lesson.Figure
	Arguments []directive.Argument // in canonical spelling, without captions and labels
	Data      lesson.DataFile      // zero if it reads none
}

// Quantity is a <<value>> or an <<answer>>.
type Quantity struct {
	Offset    int
	Answer    bool
	InDisplay bool   // it stands in a display formula
	Typed     string // what it reads, in canonical spelling
	Shown     string // its number to the digits shown, with a decimal point; "" if it failed
}

// Paragraph is the prose of a paragraph, heading, cell or caption, without its code, formulas and markup.
type Paragraph struct {
	Text   string
	Offset func(i int) int // where Text[i] stands in the file
	Title  bool            // it names something: a section, a callout, a figure or a part of one
	Cited  bool            // it is in a list, a table or a plain quote, where the other language may be cited
}

// both returns the twins by side, if there are two.
func (p Pair) both() (twins [2]*Twin, ok bool) {
	twins = [2]*Twin{p.Twins[locale.Langs[0]], p.Twins[locale.Langs[1]]}
	return twins, twins[0] != nil && twins[1] != nil
}

func sectionName(title string) string {
	if title == "" {
		return "the opening text"
	}
	return "section " + strconv.Quote(title)
}
