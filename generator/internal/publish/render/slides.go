package render

import (
	"context"
	"errors"
	"html"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/markdown"
)

// Deck is a lesson as slides. It is what the template "deck" gets.
type Deck struct {
	Lang                string
	Eyebrow             string // the course, and the lesson's number
	Heading             template.HTML
	Description, Author string
	Opening             template.HTML // what else the title slide holds
	Slides              []Slide
	Outline             []OutlineItem
}

// Slide is what stands under one heading. The browser spreads it over as many slides as it needs.
type Slide struct {
	Heading template.HTML // may be empty
	Part    template.HTML // the heading above it, if that has no slide of its own
	Body    template.HTML
	Divider bool // it only names the part that follows
}

// Size is about the length of the deck's HTML.
func (d Deck) Size() int {
	size := len(d.Opening)
	for _, slide := range d.Slides {
		size += len(slide.Heading) + len(slide.Body)
	}
	return size
}

// DeckHead is Head for a page of slides.
func (r *Renderer) DeckHead(root address.Root, title string, url func(path string) string) Head {
	head := r.Head(root, title, url)
	afterPageStyles := slices.Index(head.Styles, url(r.Theme.Path("style.css"))) + 1
	head.Styles = slices.Insert(head.Styles, afterPageStyles, url(r.Theme.Path("slides.css")))
	head.Scripts = []string{url(r.Theme.Path("js/slides.js"))}
	return head
}

// Deck renders a lesson's slides.
func (r *Renderer) Deck(ctx context.Context, l *linked.Lesson, target Target) (Deck, error) {
	text, err := r.Text(ctx, l.Text, target)
	if err != nil {
		return Deck{}, err
	}
	text.view.OnSlide = true
	deck := Deck{
		Lang: l.Lang.Tag(), Eyebrow: r.Course.Title(l.Lang), Heading: text.Heading(),
		Description: l.File.Subtitle(), Author: l.File.Author(r.Course.Config), Outline: text.Outline(),
	}
	if l.Entry.Number > 0 {
		deck.Eyebrow += " · " + l.Locale.T("lesson.number", strconv.Itoa(l.Entry.Number))
	}

	w := &slideWriter{text: text, drafts: []*draftSlide{{shows: true}}}
	if style := l.File.Slides(r.Course.Config); style.IsDeck() {
		w.copyDeck(style)
	} else {
		w.condenseProse()
	}
	w.addFootnotes()
	err = w.addWorks(r)
	ids := idsIn(string(deck.Heading))
	for _, draft := range w.drafts {
		maps.Copy(ids, idsIn(string(draft.Heading), draft.body.String()))
	}
	page := target.URLs.Link(l.Text, linked.Destination{Kind: linked.ToEntry, Entry: l.Entry, Text: l.Text})
	for i, draft := range w.drafts {
		draft.Body, draft.Divider = template.HTML(redirectLinks(draft.body.String(), ids, page)), !draft.shows
		if i == 0 {
			deck.Opening = draft.Body
		} else if draft.shows || isVisible(string(draft.Heading)) {
			deck.Slides = append(deck.Slides, draft.Slide)
		}
	}
	return deck, errors.Join(err, text.Err())
}

type draftSlide struct {
	Slide
	body  strings.Builder
	shows bool // the audience sees something under its heading
}

// slideWriter deals a lesson's blocks out to slides.
type slideWriter struct {
	text   *Rendition
	drafts []*draftSlide // the title slide first
	open   openElements
	seen   []string // the blocks that the audience sees
}

func (w *slideWriter) current() *draftSlide { return w.drafts[len(w.drafts)-1] }

func (w *slideWriter) hasOnlyHeading() bool {
	if len(w.drafts) == 1 {
		return !slices.ContainsFunc(w.seen, isVisible)
	}
	return w.current().Heading != "" && !w.current().shows
}

func (w *slideWriter) hasOnlyPictures() bool {
	slide := w.current()
	return len(w.drafts) > 1 && slide.Heading == "" && slide.shows && !hasText(slide.body.String())
}

func (w *slideWriter) html(b markdown.Block) string { return w.text.doc.BlockHTML(w.text.view, b) }

// start begins a slide. One that is still blank is used again, with its notes.
func (w *slideWriter) start(heading string) {
	if last := w.current(); last.shows || last.Heading != "" {
		last.body.WriteString(w.open.endTags())
		w.drafts = append(w.drafts, &draftSlide{})
		w.current().body.WriteString(w.open.startTags())
	}
	w.current().Heading = template.HTML(heading)
}

func (w *slideWriter) show(markup string) {
	slide := w.current()
	slide.body.WriteString(markup)
	slide.shows = slide.shows || isVisible(markup)
	w.seen = append(w.seen, markup)
}

func (w *slideWriter) showBlock(b markdown.Block, markup string) {
	if b.Kind == markdown.UnseenBlock {
		w.current().body.WriteString(markup)
		return
	}
	if b.HasHTML {
		w.open.follow(markup)
	}
	w.show(markup)
}

// foreignCode is a style sheet or a script for another tool's slides. A page shows it as text, with a warning.
var foreignCode = regexp.MustCompile(`^(?:<p>)?\s*&lt;(?:style|script)\b`)

// copyDeck shows all of a lesson that was written as slides.
func (w *slideWriter) copyDeck(style markdown.Slides) {
	if !w.text.doc.Title.InBody() { // or else what follows the title belongs on its slide
		w.start("")
	}
	for _, section := range w.text.doc.Sections {
		for _, b := range section.Blocks() {
			// Marp's authors put a subtitle under a title, and a slide's background above its heading.
			underTitle := style == markdown.MarpDeck && w.hasOnlyHeading()
			afterBackground := style == markdown.MarpDeck && w.hasOnlyPictures()
			switch markup := w.html(b); {
			case b.Kind == markdown.HeadingBlock && markup == "": // of a section that is withheld
			case b.HasHTML && foreignCode.MatchString(markup):
			case b.Kind == markdown.RuleBlock:
				w.start("")
			case b.Kind == markdown.HeadingBlock && afterBackground:
				w.current().Heading = template.HTML(markup)
			case b.Kind == markdown.HeadingBlock && section.Heading.TypedLevel <= 2 && !underTitle:
				w.start(markup)
			case b.Kind == markdown.HeadingBlock && w.current().Heading == "" && !w.current().shows:
				w.start(markup)
			default:
				w.showBlock(b, markup)
			}
		}
	}
}

// renderedBlock is a block with its HTML.
type renderedBlock struct {
	markdown.Block
	markup string
}

// isSpoken reports a paragraph that is the speaker's to say.
func (b renderedBlock) isSpoken() bool {
	return b.Kind == markdown.ProseBlock && (!b.HasHTML || !hasMedia(b.markup))
}

func (b renderedBlock) isShown() bool {
	return b.Kind != markdown.UnseenBlock && (!b.isSpoken() || len(b.Displays) > 0) && isVisible(b.markup)
}

// condenseProse shows all of a lesson but its paragraphs, which become notes.
func (w *slideWriter) condenseProse() {
	sections := w.text.doc.Sections
	var part *markdown.Heading // the last heading that had nothing under it
	for i, section := range sections {
		heading, blocks := w.render(section)
		onlyProse := !slices.ContainsFunc(blocks, renderedBlock.isShown)
		// The words that open a lesson are said over its title.
		onlyProse = onlyProse && (i > 0 || len(sections) == 1)
		hasSlide := slices.ContainsFunc(blocks, func(b renderedBlock) bool {
			return b.isShown() || onlyProse && b.isSpoken() && isVisible(b.markup)
		})
		if part != nil && section.Heading.Level <= part.Level {
			part = nil
		}
		if hasSlide {
			if section.Heading == nil {
				heading = "<h2>" + string(w.text.Name()) + "</h2>"
			}
			if w.start(heading); part != nil {
				w.current().Part = template.HTML(part.HTML(w.text.view, true))
			}
		} else if isVisible(heading) {
			part = section.Heading
		}
		for _, b := range blocks {
			if b.isSpoken() && !onlyProse && len(w.open) == 0 {
				w.speak(b)
			} else {
				w.showBlock(b.Block, b.markup)
			}
		}
	}
}

func (w *slideWriter) render(section *markdown.Section) (heading string, blocks []renderedBlock) {
	for _, b := range section.Blocks() {
		switch b.Kind {
		case markdown.HeadingBlock:
			heading = w.html(b)
		case markdown.RuleBlock:
		default:
			blocks = append(blocks, renderedBlock{b, w.html(b)})
		}
	}
	return heading, blocks
}

var labelAnchor = regexp.MustCompile(`<span class="label-anchor" id="[^"]*"></span>`)

// speak makes a paragraph a note, and shows only its display formulas.
func (w *slideWriter) speak(b renderedBlock) {
	if len(b.Displays) > 0 {
		b.markup = labelAnchor.ReplaceAllString(b.markup, "")
	}
	w.note(b.markup)
	for _, formula := range b.Displays {
		w.show(`<div class="equation">` + w.text.resolver.Formula(formula) + "</div>\n")
	}
}

// note leaves only the MathML of each formula, since the speaker's window has none of KaTeX's styles.
func (w *slideWriter) note(markup string) {
	body := &w.current().body
	body.WriteString(`<aside class="notes">`)
	for {
		before, visual, found := strings.Cut(markup, visualHalf)
		if body.WriteString(before); !found {
			break
		}
		_, rest := childSpans(visual)
		markup = strings.TrimPrefix(rest, closeSpan)
	}
	body.WriteString("</aside>\n")
}

func (w *slideWriter) hasShown(markup string) bool {
	return slices.ContainsFunc(w.seen, func(block string) bool { return strings.Contains(block, markup) })
}

func (w *slideWriter) startTitled(title string) { w.start("<h2>" + html.EscapeString(title) + "</h2>") }

// addFootnotes gives the footnotes a slide if the audience has seen a mark of one.
func (w *slideWriter) addFootnotes() {
	switch footnotes := w.text.doc.Footnotes(w.text.view); {
	case footnotes == "":
	case w.hasShown(`class="footnote-ref"`):
		w.startTitled(w.text.view.Locale.T("slides.footnotes"))
		w.show(footnotes)
	default:
		w.note(footnotes)
	}
}

// addWorks lists the works whose numbers the audience has seen.
func (w *slideWriter) addWorks(r *Renderer) error {
	works := slices.DeleteFunc(slices.Clone(w.text.cited), func(work Work) bool {
		return !w.hasShown(`"` + html.EscapeString(string(Target{}.Fragment(work.ID))) + `"`)
	})
	if len(works) == 0 {
		return nil
	}
	list, err := r.Page("works", works, 0)
	w.startTitled(w.text.view.Locale.T("references.title"))
	w.show(string(list))
	return err
}
