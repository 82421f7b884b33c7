package markdown_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"urok/generator/internal/markdown"
	"urok/generator/internal/testkit/markdowntest"
)

func slideBlocks(doc *markdown.Document) string {
	view, out := echoView, ""
	view.OnSlide = true
	names := map[markdown.BlockKind]string{
		markdown.ProseBlock: "prose ", markdown.RuleBlock: "rule ",
		markdown.UnseenBlock: "unseen ",
	}
	for _, section := range doc.Sections {
		for _, b := range section.Blocks() {
			if shown := strings.ReplaceAll(doc.BlockHTML(view, b), "\n", ""); shown != "" {
				out += fmt.Sprintf("[%s%s]", names[b.Kind], shown)
			}
		}
	}
	return out
}

func TestSlideBlocks(t *testing.T) {
	const wait = "[unseen " + markdown.PauseHTML + "]"
	for _, tc := range []struct {
		name, source string
		slides       markdown.Slides
		want         string
	}{
		{"forced on", "a\n\n::: slide\nb\n:::\n\nc\n", markdown.SlidesFromProse,
			"[prose <p>a</p>][<p>b</p>][prose <p>c</p>]"},
		{"kept off", "::: no-slide\n- a\n\n> b\n:::\n\nc\n", markdown.SlidesFromProse, "[prose <p>c</p>]"},
		{"kept off inside", "> a\n>\n> ::: no-slide\n> b\n> :::\n", markdown.SlidesFromProse,
			"[<blockquote><p>a</p></blockquote>]"},
		{"an empty box", "::: slide\n:::\n", markdown.SlidesFromProse, ""},
		{"a pause", "a\n\n. . .\n\n---\n", markdown.QuartoDeck, "[prose <p>a</p>]" + wait + "[rule <hr>]"},
		{"dots in prose", ". . .\n", markdown.SlidesFromProse, "[prose <p>. . .</p>]"},
		{"a fragment", "::: {.fragment}\na\n:::\n", markdown.QuartoDeck, wait + "[prose <p>a</p>]"},
		{"steps", "::: incremental\n- a\n:::\n", markdown.QuartoDeck,
			"[<ul><li>" + markdown.PauseHTML + "a</li></ul>]"},
		{"notes", "::: notes\na $x$\n:::\n", markdown.QuartoDeck,
			`[unseen <aside class="notes"><p>a <m>x</m></p></aside>]`},
		{"Quarto's comments", "<!-- a -->\n", markdown.QuartoDeck, ""},
	} {
		got := slideBlocks(markdowntest.Parse(tc.source, markdown.Options{Slides: tc.slides, SpeakerNotes: true}))
		if got != tc.want {
			t.Errorf("%s: got\n%s\nwant\n%s", tc.name, got, tc.want)
		}
	}
}

func TestIncrementalDeck(t *testing.T) {
	const source = "- a\n  - b\n\n::: nonincremental\n- c\n:::\n\n1. d\n\n::: notes\n- e\n:::\n"
	for setting, want := range map[string]string{
		"format: {revealjs: {incremental: true}}": "|a|bc|de",
		"incremental: true":                       "|a|bc|de",
		"incremental: false":                      "abcde",
	} {
		options := markdown.Options{Slides: markdown.QuartoDeck, SpeakerNotes: true, Metadata: []string{setting}}
		shown := strings.ReplaceAll(slideBlocks(markdowntest.Parse(source, options)), markdown.PauseHTML, "|")
		if got := regexp.MustCompile(`<[^>]*>|\[\w* ?|]`).ReplaceAllString(shown, ""); got != want {
			t.Errorf("%s: got %q, want %q", setting, got, want)
		}
	}
}

func TestSlideBoxesLeaveThePageAlone(t *testing.T) {
	plain := markdowntest.Parse("a\n\n## B\n\n- c\n", markdown.Options{})
	boxed := markdowntest.Parse("::: slide\na\n:::\n\n. . .\n\n::: no-slide\n## B\n\n- c\n:::\n",
		markdown.Options{Slides: markdown.QuartoDeck})
	if got, want := boxed.HTML(echoView), plain.HTML(echoView); got != want || len(boxed.Sections) != 2 {
		t.Errorf("got %q in %d sections, want %q in 2", got, len(boxed.Sections), want)
	}
}

func TestSpeakerNotesStayPrivate(t *testing.T) {
	const source = "a\n\n::: notes\nSECRET [b](SECRET.pdf)\n\n$$ SECRET \\label{e} $$\n\n> [!THEOREM]\n> c\n:::\n\n" +
		"<!-- SECRET -->\n"
	published := markdowntest.Parse(source, markdown.Options{Slides: markdown.MarpDeck})
	if all := slideBlocks(published) + published.HTML(echoView); strings.Contains(all, "SECRET") {
		t.Errorf("the notes show in %q", all)
	}
	if len(published.Links)+len(published.Formulas)+len(published.Problems) > 0 {
		t.Errorf("the notes are listed: %v %v %v", published.Links, published.Formulas, published.Problems)
	}

	previewed := markdowntest.Parse(source, markdown.Options{Slides: markdown.MarpDeck, SpeakerNotes: true})
	if page := previewed.HTML(echoView); strings.Contains(page, "SECRET") {
		t.Errorf("the notes show on the page: %q", page)
	}
	if len(previewed.Anchors) > 0 || strings.Contains(previewed.Formulas[0].Text, "label") {
		t.Error("the notes take numbers, so the preview's would differ from the site's")
	}
}
