package marp_test

import (
	"strings"
	"testing"

	"urok/generator/internal/markdown"
	"urok/generator/internal/testkit/markdowntest"
)

func TestCommentsAreNotesOnlyForTheSpeaker(t *testing.T) {
	view := markdowntest.EchoView
	view.OnSlide = true
	for speaker, want := range map[bool]string{true: `<aside class="notes"><p>a &lt; b</p></aside>`, false: ""} {
		options := markdown.Options{Slides: markdown.MarpDeck, SpeakerNotes: speaker}
		doc := markdowntest.Parse("<!-- _class: lead -->\n\n<!--\na < b\n-->\n", options)
		if got := strings.TrimSpace(doc.HTML(view)); got != want {
			t.Errorf("for the speaker: %v: got %q, want %q", speaker, got, want)
		}
	}
}
