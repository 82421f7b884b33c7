package site

import (
	"context"
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/render"
)

// slidesData is what slides.html gets.
type slidesData struct {
	render.Head
	Deck      render.Deck
	Lesson    string          // the URL of its page
	Languages []*languageLink // to the same deck
}

// addSlides reports whether any lesson has them.
func (s *Site) addSlides() (added bool) {
	for _, n := range s.Course.Reading {
		if !s.Course.HasSlides(n) {
			continue
		}
		for _, lang := range s.Course.Langs {
			build := func(ctx context.Context) ([]byte, error) { return s.slidesPage(ctx, n, lang) }
			s.add(address.Slides(lang, n.Path)+address.Index, build, n.Shown(lang).Text)
		}
		added = true
	}
	return added
}

// slidesURL leads from an entry's page to its deck, or is "".
func (s *Site) slidesURL(n *linked.Entry, urls pageURLs) string {
	if urls.root == address.SideBySide || !s.Course.HasSlides(n) {
		return ""
	}
	return address.Relative(urls.dir, address.Slides(locale.Lang(urls.root), n.Path))
}

func (s *Site) slidesPage(ctx context.Context, n *linked.Entry, lang locale.Lang) ([]byte, error) {
	l, urls := n.Shown(lang), pageURLs{address.Slides(lang, n.Path), address.Root(lang)}
	url := func(target string) string { return address.Relative(urls.dir, target) }
	deck, err := s.Renderer.Deck(ctx, l, urls.target(l.Lang))
	if err != nil {
		return nil, err
	}
	data := slidesData{
		Head: s.Renderer.DeckHead(urls.root, l.Title, url), Deck: deck, Lesson: url(address.Page(lang, n.Path)),
	}
	data.NoIndex = true // it repeats the lesson

	scripts := []string{"third_party/reveal/reveal.js", "third_party/reveal/plugin/notes.js", "js/page.js"}
	for _, name := range l.Scripts() {
		scripts = append(scripts, "js/"+name)
	}
	for i, name := range scripts {
		data.Scripts = slices.Insert(data.Scripts, i, url(s.Theme.Path(name)))
	}
	data.ScreenStyle = url(s.Theme.Path("third_party/reveal/reveal.css"))
	if s.Course.Bilingual() {
		link := s.languageLink(urls.root, address.Root(lang.Other()), n.Path, sectionPlaces(n))
		link.URL = url(address.Slides(lang.Other(), n.Path))
		data.Languages = append(data.Languages, link)
	}
	return s.Renderer.Page("slides.html", data, deck.Size())
}
