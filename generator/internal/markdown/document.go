package markdown

import (
	"cmp"
	"slices"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/diag"
)

// Document is a parsed lesson. All offsets are bytes into its source file.
// Once its owner has filled in ids and values it never changes, and may be rendered concurrently.
type Document struct {
	Title      *Heading // nil until SetTitle
	Sections   []*Section
	Headings   []*Heading
	Formulas   []*Formula
	Directives []*Directive
	Links      []*Link
	Anchors    []*Anchor
	Problems   []diag.Problem

	source    *diag.Source
	options   Options
	body      fragment
	footnotes []*footnote
}

// Formula is a piece of TeX, without its delimiters.
type Formula struct {
	Span
	Display bool
	Index   int // in Document.Formulas, once the captions are parsed
	// Caption is the figure whose caption holds the formula, if any.
	Caption *Directive
}

// Directive is a <<…>>, with its delimiters.
type Directive struct {
	Span
	Figure bool // it stands on its own lines
	Broken bool // its problem is already reported
	// Caption is the figure whose caption holds this directive, if any.
	Caption *Directive
	// Plain is set by the owner: the text of a value, for titles and search.
	Plain string

	caption fragment
}

// LinkKind says what a link is for.
type LinkKind int

// The kinds of link.
const (
	PageLink    LinkKind = iota
	ImageLink            // or any other file that the page loads
	EquationRef          // \eqref
	BareRef              // \ref
)

// Link is a destination as the author wrote it, or the label of an equation.
type Link struct {
	Kind        LinkKind
	Destination string
	Offset      int
	Empty       bool // it has no text, and asks to be filled in
}

// Kinds of anchor, besides the numbered callouts. Each numbered kind has strings named KIND.title and KIND.link.
const (
	KindHeading  = "heading"
	KindFigure   = "figure"
	KindEquation = "equation"
	KindPlace    = "place" // anything else with an id
)

// Anchor is something that can be linked to or numbered.
type Anchor struct {
	Kind   string
	Name   string // the id that the author gave, in NFC; may be empty
	Offset int
	// ID is set by the owner: the id in the page, or "" for none.
	ID string
}

// ParseCaptions reads the caption of each figure. caption returns its Markdown, and where that starts in the directive.
func (d *Document) ParseCaptions(caption func(*Directive) (text string, at int)) {
	for _, figure := range slices.Clone(d.Directives) {
		text, at := caption(figure)
		if text == "" {
			continue
		}
		formulas, directives := len(d.Formulas), len(d.Directives)
		origin := figure.slice(at, len(figure.Text))
		origin.Text = text
		figure.caption = d.parseInline(origin)
		for _, f := range d.Formulas[formulas:] {
			f.Caption = figure
		}
		for _, inner := range d.Directives[directives:] {
			inner.Caption = figure
		}
	}
	slices.SortStableFunc(d.Formulas, func(a, b *Formula) int { return cmp.Compare(a.Offset(0), b.Offset(0)) })
	for i, f := range d.Formulas {
		f.Index = i
	}
}

// Section is a heading at the top level of a lesson, with all that follows up to the next one.
type Section struct {
	Heading    *Heading // nil for the text before the first heading
	Start, End int

	nodes []ast.Node
}

func (d *Document) splitSections(start int) {
	section := &Section{Start: start}
	d.Sections = []*Section{section}
	for _, n := range children(d.body.root) {
		if h, ok := n.(*Heading); ok {
			section.End = h.Anchor.Offset
			section = &Section{Heading: h, Start: h.Anchor.Offset}
			d.Sections = append(d.Sections, section)
		}
		section.nodes = append(section.nodes, n)
	}
	section.End = len(d.source.Text)
}
