package linked

import (
	"urok/generator/internal/base/locale"
	"urok/generator/internal/markdown"
)

// Kind says what a link leads to.
type Kind int

// The kinds of destination, each with the fields that it sets.
const (
	Nowhere    Kind = iota // a broken link, or one to a draft or into an omitted solution
	ToURL                  // URL
	ToFile                 // Path and Suffix: an asset, a figure's file, a book or a page of the side-by-side view
	ToSearch               // Lang and Suffix
	ToEntry                // Entry; Text and Anchor if it has a lesson, else Lang
	ToAppendix             // Appendix; Item, or the Text and Anchor of a link within an item
)

// Destination is where a link leads.
type Destination struct {
	Kind      Kind
	Label     string // fills an empty link
	Missing   bool   // there is no lesson, file or label of that name
	NoPicture bool   // the link is an image, and its file is a PDF or the like

	URL      string
	Path     string // from the site's root
	Suffix   string // the query and the fragment, as written
	Entry    *Entry
	Lang     locale.Lang // of the search, or of a folder in a language other than the link's own
	Appendix *Appendix
	Item     string
	Text     *Text
	Anchor   *markdown.Anchor
}

// AnchorID is the id of the anchor, or "" without one.
func (d Destination) AnchorID() string {
	if d.Anchor == nil {
		return ""
	}
	return d.Text.ID(d.Anchor)
}
