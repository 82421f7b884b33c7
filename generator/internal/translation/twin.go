// Package translation compares the twins of a lesson. Drift is a difference in what no translation
// may change: sections, display formulas and directives. Staleness is a change to one twin since
// the pair was accepted, which the lock file records.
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

// both returns the twins in the order of locale.Langs, if there are two.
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
