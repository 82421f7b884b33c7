package book

import (
	"context"
	"errors"
	"slices"

	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/render"
)

// ErrNoSlides says that none of the chosen lessons has slides.
var ErrNoSlides = errors.New(`no lesson here has slides; ` +
	`write "slides: true" in content/course.yaml, or in a lesson's front matter`)

// slidesData is what slides_book.html gets.
type slidesData struct {
	render.Head
	Decks []deck
}

type deck struct {
	render.Deck
	ID, Label string
}

// keepSlides narrows the book down to the lessons that have slides.
func (b *Book) keepSlides() error {
	b.appendices = nil
	b.entries = slices.DeleteFunc(b.entries, func(n *linked.Entry) bool {
		if !b.course.HasSlides(n) {
			delete(b.ids, n)
		}
		return b.ids[n] == ""
	})
	if len(b.entries) == 0 {
		return ErrNoSlides
	}
	return nil
}

func (b *Book) slidesHTML(ctx context.Context) ([]byte, error) {
	title, size := b.course.Locale(b.root).T("slides.title"), 0
	if len(b.entries) == 1 {
		title = b.course.TitleUnder(b.entries[0], b.root) + " · " + title
	}
	data := slidesData{Head: b.renderer.DeckHead(b.root, title, address.Escape)}
	for _, n := range b.entries {
		l := n.ShownUnder(b.root)[0]
		target := b.target(b.ids[n], l.Lang)
		// As on a screen: each deck lists its own works, and a folded box is a step.
		target.OneBibliography, target.Unfolded = false, false
		rendered, err := b.renderer.Deck(ctx, l, target)
		if err != nil {
			return nil, err
		}
		data.Decks = append(data.Decks, deck{rendered, b.ids[n], chapter{Number: n.Number, Title: l.Title}.Label()})
		size += rendered.Size()
		for _, name := range l.Scripts() { // a figure prints as it first shows on a screen
			if script := b.renderer.Theme.Path("js/" + name); !slices.Contains(data.Scripts, script) {
				data.Scripts = append(data.Scripts, script)
			}
		}
	}
	return b.renderer.Page("slides_book.html", data, size)
}
