package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"urok/generator/internal/markdown/scan"
	"urok/generator/internal/markdown/tree"
)

// Slides says whether a lesson has slides, and how it is written.
type Slides int

// In a lesson that is written as a deck, ". . ." is a pause. In one for Marp, a comment is a note too.
const (
	NoSlides Slides = iota
	SlidesFromProse
	QuartoDeck
	MarpDeck
)

// IsDeck reports a lesson that was written as slides.
func (s Slides) IsDeck() bool { return s == QuartoDeck || s == MarpDeck }

// PauseHTML is a [Pause] on a slide.
const PauseHTML = `<span class="pause"></span>`

const cueKey = "urok-cue"

// cue is what a box around a block says of its place on a slide.
type cue int

const (
	noCue cue = iota
	onSlide
	offSlide
	afterPause // the box is one step
	inSteps    // each item of its lists is
	atOnce     // no item of its lists is, although the deck's are
)

var cueClasses = map[string]cue{
	"slide": onSlide, "no-slide": offSlide, "fragment": afterPause, "incremental": inSteps, "nonincremental": atOnce,
}

// listCue is that of the innermost box that says how lists appear.
type listCue struct{ cue }

// ListsInSteps reports whether a box around what is being collected makes a step of each item, if any box says.
func ListsInSteps(r *Reading) (steps, said bool) {
	c := StateOf[listCue](r).cue
	return c == inSteps, c != noCue
}

func cueOf(n ast.Node) cue {
	value, _ := n.AttributeString(cueKey)
	c, _ := value.(cue)
	return c
}

// cuedBox is a division that matters only to slides, so that a page is the same with it and without.
type cuedBox struct {
	tree.BlockNode
	division *Division
	cue      cue
}

// withCue wraps a division whose classes give a cue.
func withCue(d *Division, a scan.Attributes) ast.Node {
	for _, class := range a.Classes {
		if c := cueClasses[class]; c != noCue {
			return &cuedBox{division: d, cue: c}
		}
	}
	return d
}

func (n *cuedBox) Collect(r *Reading) {
	parent, before, after := n.Parent(), n.PreviousSibling(), n.NextSibling()
	n.division.SetPos(n.Pos())
	tree.Replace(n, tree.Adopt(n.division, n))
	if lists := StateOf[listCue](r); n.cue == inSteps || n.cue == atOnce {
		defer func(outer cue) { lists.cue = outer }(lists.cue)
		lists.cue = n.cue
	}
	n.division.Collect(r) // which may put its blocks in its place

	first := parent.FirstChild()
	if before != nil {
		first = before.NextSibling()
	}
	for block := first; block != after; block = block.NextSibling() {
		switch {
		case n.cue == afterPause && block == first:
			parent.InsertBefore(parent, block, &Pause{})
		case (n.cue == onSlide || n.cue == offSlide) && cueOf(block) == noCue:
			block.SetAttributeString(cueKey, n.cue)
		}
	}
}

// Pause is where a slide waits for the speaker.
type Pause struct{ tree.BlockNode }

// Render writes nothing on a page.
func (*Pause) Render(w *Renderer) {
	if w.OnSlide {
		w.Write(PauseHTML)
	}
}

// speakerNotes is a box for the speaker alone. Its content is cut from the tree, so that no way of reading the
// document can show it by oversight, and is kept beside it only if Options.SpeakerNotes asks.
type speakerNotes struct {
	tree.BlockNode
	kept []ast.Node
}

var labelCommand = regexp.MustCompile(`\\label\s*\{[^{}]*\}`)

func (n *speakerNotes) Collect(r *Reading) {
	if n.kept != nil { // a comment's words
		return
	}
	if r.Options.Slides == NoSlides {
		r.Note(r.OffsetOf(n), "to publish them, write ::: note", "these are a speaker's notes, so they are left out")
	}
	r.published.markHidden(blockRange(r, n))
	if !r.Options.SpeakerNotes || r.Options.Slides == NoSlides {
		box := tree.Adopt(&Hidden{}, n)
		tree.Replace(n, box)
		box.Collect(r)
		return
	}

	aside := collectAside(r, n)
	n.kept = tree.Children(n)
	n.RemoveChildren(n)

	// Nothing that takes a number is listed, so the preview numbers all else as the site does.
	for _, formula := range aside.Formulas {
		formula.Text = labelCommand.ReplaceAllStringFunc(formula.Text, func(label string) string {
			return strings.Repeat(" ", len(label))
		})
		r.Doc.Formulas = append(r.Doc.Formulas, formula)
	}
	for _, d := range aside.Directives {
		if !d.Figure {
			r.Doc.Directives = append(r.Doc.Directives, d)
		}
	}
	for _, link := range aside.Links {
		if !link.IsCitation() {
			r.Doc.Links = append(r.Doc.Links, link)
		}
	}
}

func (n *speakerNotes) Render(w *Renderer) {
	if w.OnSlide {
		w.Write(`<aside class="notes">`, w.html(w.source, n.kept...), "</aside>\n")
	}
}

// NewSpeakerNotes returns notes whose HTML is ready. Only a reading with Options.SpeakerNotes may have them.
func NewSpeakerNotes(markup string) ast.Node {
	return &speakerNotes{kept: []ast.Node{NewMarkupBlock(markup)}}
}
