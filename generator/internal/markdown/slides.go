package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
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

// PauseHTML stands where a slide waits for the speaker.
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
)

var cueClasses = map[string]cue{"slide": onSlide, "no-slide": offSlide, "fragment": afterPause, "incremental": inSteps}

func cueOf(n ast.Node) cue {
	value, _ := n.AttributeString(cueKey)
	c, _ := value.(cue)
	return c
}

// cuedBox is a division that matters only to slides, so that a page is the same with it and without.
type cuedBox struct {
	blockNode
	division *division
	cue      cue
}

// withCue wraps a division whose classes give a cue.
func withCue(d *division, a attributes) ast.Node {
	for _, class := range a.classes {
		if c := cueClasses[class]; c != noCue {
			return &cuedBox{division: d, cue: c}
		}
	}
	return d
}

func (n *cuedBox) collect(s *state, tags *openTags) {
	parent, before, after := n.Parent(), n.PreviousSibling(), n.NextSibling()
	n.division.SetPos(n.Pos())
	replace(n, adopt(n.division, n))
	n.division.collect(s, tags) // which may put its blocks in its place

	first := parent.FirstChild()
	if before != nil {
		first = before.NextSibling()
	}
	for block := first; block != after; block = block.NextSibling() {
		switch {
		case n.cue == afterPause && block == first:
			parent.InsertBefore(parent, block, &pause{})
		case n.cue == inSteps && is[*ast.List](block):
			for _, item := range children(block) {
				if is[*ast.TextBlock](item.FirstChild()) { // goldmark writes an item otherwise if that is not its first
					item = item.FirstChild()
				}
				item.InsertBefore(item, item.FirstChild(), &pause{})
			}
		case (n.cue == onSlide || n.cue == offSlide) && cueOf(block) == noCue:
			block.SetAttributeString(cueKey, n.cue)
		}
	}
}

type pause struct{ blockNode }

func (*pause) render(r *renderer, entering bool) ast.WalkStatus {
	if entering && r.OnSlide {
		r.write(PauseHTML)
	}
	return ast.WalkContinue
}

// speakerNotes is a box for the speaker alone. Its content is cut from the tree, so that no way of reading the
// document can show it by oversight, and is kept beside it only if Options.SpeakerNotes asks.
type speakerNotes struct {
	blockNode
	kept []ast.Node
}

var labelCommand = regexp.MustCompile(`\\label\s*\{[^{}]*\}`)

func (n *speakerNotes) collect(s *state, tags *openTags) {
	if n.kept != nil { // a comment's words
		return
	}
	if s.doc.options.Slides == NoSlides {
		s.note(s.offsetOf(n), "to publish them, write ::: note", "these are a speaker's notes, so they are left out")
	}
	s.published.markHidden(s.rangeOf(n))
	if !s.doc.options.SpeakerNotes || s.doc.options.Slides == NoSlides {
		box := adopt(&hidden{}, n)
		replace(n, box)
		box.collect(s, tags)
		return
	}

	shown, aside := s.doc, &Document{source: s.doc.source, options: s.doc.options}
	s.doc = aside
	s.collectScope(n)
	s.doc = shown
	n.kept = children(n)
	n.RemoveChildren(n)

	// Nothing that takes a number is listed, so the preview numbers all else as the site does.
	for _, formula := range aside.Formulas {
		formula.Text = labelCommand.ReplaceAllStringFunc(formula.Text, func(label string) string {
			return strings.Repeat(" ", len(label))
		})
		s.doc.Formulas = append(s.doc.Formulas, formula)
	}
	for _, d := range aside.Directives {
		if !d.Figure {
			s.doc.Directives = append(s.doc.Directives, d)
		}
	}
	for _, link := range aside.Links {
		if !link.IsCitation() {
			s.doc.Links = append(s.doc.Links, link)
		}
	}
}

func (n *speakerNotes) render(r *renderer, entering bool) ast.WalkStatus {
	if entering && r.OnSlide {
		r.write(`<aside class="notes">`, r.html(r.source, n.kept...), "</aside>\n")
	}
	return ast.WalkContinue
}

// marpDirective matches a comment that sets how Marp shows slides.
var marpDirective = regexp.MustCompile(`^_?(?:marp|theme|style|headingDivider|lang|size|math|title|author|description|` +
	`keywords|url|image|paginate|header|footer|class|color|transition|background[A-Za-z]*)\s*:`)

var htmlComment = regexp.MustCompile(`(?s)<!--(.*?)-->`)

// readDeck finds the pauses of a lesson that is written as a deck, and its notes in comments.
func (s *state) readDeck(parent ast.Node) {
	if !s.doc.options.Slides.IsDeck() {
		return
	}
	for _, n := range children(parent) {
		if n.Type() != ast.TypeBlock {
			return
		}
		switch n := n.(type) {
		case *ast.Paragraph, *ast.TextBlock:
			if strings.TrimSpace(string(n.Lines().Value(s.source))) == ". . ." {
				replace(n, &pause{})
			}
		case *ast.HTMLBlock:
			if s.doc.options.Slides == MarpDeck && s.doc.options.SpeakerNotes {
				s.keepCommentsAsNotes(n)
			}
		default:
			s.readDeck(n)
		}
	}
}

func (s *state) keepCommentsAsNotes(block *ast.HTMLBlock) {
	content := string(block.Lines().Value(s.source))
	if block.HasClosure() {
		content += string(block.ClosureLine.Value(s.source))
	}
	for _, m := range htmlComment.FindAllStringSubmatch(content, -1) {
		if words := strings.TrimSpace(m[1]); words != "" && !marpDirective.MatchString(words) {
			paragraphs := strings.ReplaceAll(html.EscapeString(words), "\n\n", "</p><p>")
			notes := &speakerNotes{kept: []ast.Node{&insertedHTML{html: "<p>" + paragraphs + "</p>"}}}
			block.Parent().InsertBefore(block.Parent(), block, notes)
		}
	}
}
