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
	"crypto/sha256"
	"strconv"
	"sync"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
)

// Pair is a lesson in all its languages.
type Pair struct {
	Path    string   // without language or ".md"; "index" or "a/index" for a folder's page
	Aliases []string // its former paths
	Twins   map[locale.Lang]*Twin
}

// Twin is a lesson in one language. It must not change once it has been compared.
type Twin struct {
	Source             *diag.Source
	Draft              bool
	Title, Description Field
	Sections           []Section // the first is the text before any heading, at level 0

	// Each page that shows a lesson aligns it and asks whether it is stale.
	features memo[[]features]
	hashes   memo[[]sectionHash]
}

// memo is a value that is computed on first use.
type memo[T any] struct {
	once  sync.Once
	value T
}

func (m *memo[T]) get(compute func() T) T {
	m.once.Do(func() { m.value = compute() })
	return m.value
}

// Field is a value of the front matter. Its text is "" if the lesson gives none.
type Field struct {
	Offset int
	Text   string
}

// fieldNames are the keys of the front matter that are translated, in the order of [Twin.fields].
var fieldNames = [...]string{"title", "description"}

func (t *Twin) fields() [len(fieldNames)]Field {
	return [...]Field{t.Title, t.Description}
}

// Section is a heading and the text up to the next one. Its lists are in reading order.
type Section struct {
	Level  int
	Title  string
	ID     string // as the author gave it, if at all
	Slug   string // the id that it has in the page
	Offset int
	Text   string // Markdown source, the heading included

	Items          []Item
	Values         []Value
	Callouts       []Callout
	Workings       []Callout // solutions and proofs, which have no numbers
	InlineFormulas []*Formula
	Paragraphs     []Paragraph
}

// Formula is a piece of TeX.
type Formula struct {
	Offset int
	TeX    string // as typed
	Filled string // with each <<value>> replaced by its number
}

// Figure is a figure directive.
type Figure struct {
	Offset        int
	Directive, ID string
	Hidden        bool       // it only computes, so its place does not matter
	Arguments     []Argument // in canonical spelling, without captions and labels
	Data          DataFile   // zero if it reads none
	// Results lists every number that the figure shows, draws or offers as a value.
	Results func() []Result
}

// Argument is one argument of a directive. Its value is cut into names, numbers, strings and punctuation.
type Argument struct {
	Name   string
	Tokens []string
	Code   bool // it is a model, which twins may write differently if it computes the same
}

// DataFile is a table that a figure reads.
type DataFile struct {
	Path string
	Sum  [sha256.Size]byte
}

// Result is some of the numbers that a figure computes.
type Result struct {
	Name    string
	Numbers []float64
}

// Value is a <<value>> or an <<answer>>.
type Value struct {
	Offset    int
	Answer    bool
	InDisplay bool   // it stands in a display formula
	Typed     string // what it reads, in canonical spelling
	Shown     string // its number to the digits shown, with a decimal point; "" if it failed
}

// Callout is something that a lesson numbers, besides equations and computed figures: an exercise, a theorem, a picture.
type Callout struct {
	Offset   int
	Kind, ID string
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
