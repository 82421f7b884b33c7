// Package translation compares the twins of a lesson: its texts in Russian and in Chinese.
//
// Drift is a difference in what no translation may change: sections, display formulas and directives.
// A twin is stale when the other has changed since the pair was accepted, which the lock file records.
//
// A side is 0 or 1: the place of a language in locale.Langs. A row holds an index for each side,
// of two things that correspond, with none (-1) on a side that has no such thing.
package translation

import (
	"strconv"

	"urok/generator/internal/diag"
	"urok/generator/internal/locale"
)

// Pair is a lesson in all its languages.
type Pair struct {
	Path    string   // without language or ".md"; "index" or "a/index" for a folder's page
	Aliases []string // its former paths
	Twins   map[locale.Lang]*Twin
}

// Twin is a lesson in one language.
type Twin struct {
	Source   *diag.Source
	Sections []Section // the first is the text before any heading, at level 0
}

// Section is a heading and the text up to the next one.
type Section struct {
	Level     int
	Title, ID string
	Offset    int
	Text      string // Markdown source, the heading included
	Items     []Item
}

// Item is a display formula or a figure directive.
type Item struct {
	Offset    int
	TeX       string
	Directive string     // its name, or "" for a formula
	Arguments []Argument // canonical, without captions
}

// Argument is one argument of a directive.
type Argument struct{ Name, Value string }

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
