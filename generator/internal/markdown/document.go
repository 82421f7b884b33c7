package markdown

import (
	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// Document is a parsed lesson. All offsets are bytes into its source file.
// It never changes, so it may be rendered concurrently. Package lesson keeps the ids and values that go with it.
type Document struct {
	Title      *Heading // nil for a caption or another text without blocks
	Sections   []*Section
	Headings   []*Heading
	Formulas   []*Formula
	Directives []*Directive
	Links      []*Link
	Anchors    []*Anchor
	Problems   []diag.Problem
	// Hides is set if the source holds what readers must never see: a comment, a hidden block or a speaker's notes.
	// For solutions, see HasWithheld.
	Hides bool
	// HasDiagram is set if what is shown has a block for Mermaid to draw.
	HasDiagram bool

	parser    *Parser
	source    *diag.Source
	options   Options
	origin    Span // where text stands in the file
	root      ast.Node
	text      []byte // what the segments of the tree point into
	footnotes []*footnote
	// definitions are the footnotes that have a [^name]: of their own, in the order of the file.
	definitions    []*footnote
	withheld       []extent
	unpublished    []diag.Range
	diagrams       []int // their offsets
	tasks          []Task
	withholdsTicks bool       // of a list of choices
	standIns       []*Heading // for the headings of omitted solutions
}

// Span is text that knows where it stands in its file.
type Span = scan.Span

// Formula is a piece of TeX, without its delimiters.
type Formula struct {
	Span
	Display bool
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
}

// LinkKind says what a link is for.
type LinkKind int

// The kinds of link.
const (
	PageLink       LinkKind = iota
	ImageLink               // or any other file that the page loads
	EquationRef             // \eqref
	BareRef                 // \ref
	Citation                // its Destination is the key of a work
	SilentCitation          // \nocite, which lists a work and shows nothing
	BareKey                 // @key outside brackets, which stays text
)

// Link is a destination as the author wrote it, or the label of an equation.
type Link struct {
	Kind        LinkKind
	Destination string
	Offset      int
	Empty       bool // it has no text, and asks to be filled in
	ByName      bool // a wiki link, whose file may lie anywhere in the course
	Picture     bool // an <img> shows it
	AnyLesson   bool // its #name may be that of a label in another lesson
	Confidence  Confidence
}

// Confidence says how sure it is that the author meant a link, and so what to say if it leads nowhere.
type Confidence int

// From the surest.
const (
	Certain  Confidence = iota // a warning
	Probable                   // a note: its words show well, and it may name a note that is yet to be written
	Possible                   // nothing: it is a link only if it leads somewhere
)

// IsCitation reports whether the link is to a work of the bibliography.
func (l *Link) IsCitation() bool { return l.Kind == Citation || l.Kind == SilentCitation }

// Kinds of anchor, besides the numbered callouts. Each numbered kind has strings named KIND.title and KIND.link.
const (
	KindHeading  = "heading"
	KindFigure   = "figure"
	KindTable    = "table"
	KindEquation = "equation"
	KindPlace    = "place" // anything else with an id
)

// Anchor is something that can be linked to or numbered.
type Anchor struct {
	Kind    string
	Name    string // the id that the author gave, in NFC; may be empty
	Offset  int
	Heading *Heading // the one that it stands for, if any
	Role    string   // "solution" or "proof", if it is one
	Global  bool     // a link from any lesson finds it by its name alone
	// PartOf is the figure or table in which this one is lettered, and Part is its place there, from 0.
	PartOf *Anchor
	Part   int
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
	for _, n := range tree.Children(d.root) {
		if h, ok := n.(*Heading); ok {
			section.End = h.Anchor.Offset
			section = &Section{Heading: h, Start: h.Anchor.Offset}
			d.Sections = append(d.Sections, section)
		}
		section.nodes = append(section.nodes, n)
	}
	section.End = len(d.source.Text)
}
