package render_test

import (
	"regexp"
	"strings"
	"testing"

	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/sitetest"
)

var (
	formulaMarkup = regexp.MustCompile(`(?s)<math.*?x-tex">(.*?)</annotation>.*?</math>`)
	visualMarkup  = regexp.MustCompile(`(?s)<span class="katex-html".*?</div>`)
	anyTag        = regexp.MustCompile(`<[^>]*>`)
)

// outline spells a deck as its slides between bars: headings in brackets, notes in parentheses, and ~ for a pause.
func outline(page string) string {
	_, page, _ = strings.Cut(page, "<section")
	page, _, _ = strings.Cut("<"+page, "</article>")
	page = visualMarkup.ReplaceAllString(formulaMarkup.ReplaceAllString(page, "$$$1$$"), " ")
	page = strings.NewReplacer("<section", " | <", "<header>", "[", "</header>", "] ", `<aside class="notes">`, " (",
		"</aside>", ") ", `<span class="pause">`, " ~ ", "</p>", " ").Replace(page)
	page = strings.Join(strings.Fields(anyTag.ReplaceAllString(page, "")), " ")
	return strings.NewReplacer(" )", ")", " ]", "]", "( ", "(").Replace(page)
}

func TestDeck(t *testing.T) {
	const prose, quarto, marp = "slides: true\ntitle: T", "format:\n  revealjs: {theme: x}\ntitle: T", "marp: true"
	for _, tc := range []struct{ name, front, body, want string }{
		{"paragraphs are notes", prose, "a\n\n## B\n\nc\n\n$$x$$\n\nd\n\n- e\n\nf", "[K T] (a) | [B] (c) $x$ (d) e (f)"},
		{"prose alone is shown", prose, "## A\n\nb\n\n<<map s=1 f=1 show=none>>\n\n$$\\def\\a{b}$$", `[K T] | [A] b $\def\a{b}$`},
		{"a lesson of one paragraph", prose, "a", "[K T] | [T] a"},
		{"a formula inside a paragraph", prose, "## A\n\nb $$x$$ c", "[K T] | [A] (b $x$ c) $x$"},
		{"a heading with nothing under it", prose, "## A\n\n### B\n\n- c\n\n## D\n\n## E\n\nf", "[K T] | [A B] c | [E] f"},
		{"on and off", prose, "## A\n\n::: slide\nb\n:::\n\nc\n\n::: no-slide\n- d\n:::", "[K T] | [A] b (c)"},
		{"a section that is all off", prose, "## A\n\n::: no-slide\nb\n:::\n\n## C\n\nd", "[K T] | [C] d"},
		{"an element around headings", prose, "<div>\n\n## A\n\nb\n\n## C\n\nd\n\n</div>", "[K T] | [A] b | [C] d"},
		{"footnotes", prose, "## A\n\n- b[^1]\n\n[^1]: c", "[K T] | [A] b1 | [Примечания] c ↑"},
		{"only the works on show", prose, "## A\n\n[@x]\n\n- [@y]", "[K T] | [A] ([1]) [2] | [Литература] Y."},
		{
			"Quarto", quarto, "a\n\n# B\n\n## C\n\nd\n\n. . .\n\n### E\n\n---\n\nf\n\n---\n\n## G\n\nh\n\n---\n",
			"[K T] | a | [B] | [C] d ~ E | f | [G] h",
		},
		{"Marp", marp, "# T\n## a\n\nb\n\n---\n\n<style>p {}</style>\n\n# C\n## d\n\ne\n\n---\n\n### F\n\ng", "[K T] a b | [C] d e | [F] g"},
		{"a background above a heading", marp, "# T\n\n---\n\n![bg](https://example.org/a.png)\n\n## B\n\nc", "[K T] | [B] c"},
		{"a slide of only a background", quarto, "## {background-color=red}\n\n## A\n\nb", "[K T] | [A] b"},
		{"R Markdown", "output: beamer_presentation\ntitle: T\nauthor: [{name: A}, B]", "## C\n\nd", "[K T] A, B | [C] d"},
	} {
		s := sitetest.Load(t, sitetest.Files{
			"course.yaml": "title: K", "references.bib": "@misc{x, title={X}}\n@misc{y, title={Y}}",
			"ru/index.md": "---\n" + tc.front + "\n---\n" + tc.body + "\n",
		}, site.Options{})
		page := sitetest.Read(t, s, "slides/ru/index.html")
		if got := outline(page); got != tc.want {
			t.Errorf("%s:\ngot  %s\nwant %s", tc.name, got, tc.want)
		}
		for _, slide := range strings.Split(page, "<section")[1:] {
			if strings.Count(slide, "<div") != strings.Count(slide, "</div>") {
				t.Errorf("%s: an element reaches out of the slide %s", tc.name, slide)
			}
		}
	}
}

func TestSpeakerNotesAreOnlyInThePreview(t *testing.T) {
	for front, notes := range map[string]string{
		"slides: true":     "::: notes\nSECRET [a](SECRET.txt) $\\text{SECRET}$\n:::",
		"format: revealjs": "<aside class=\"notes\">\nSECRET <a href=\"SECRET.txt\">a</a>\n</aside>",
		"marp: true":       "<!-- SECRET [a](SECRET.txt) -->",
	} {
		files := sitetest.Files{
			"ru/a.md": "---\n" + front + "\n---\n# T\n\nt\n\n## A\n\n- b\n\n" + notes + "\n", "ru/SECRET.txt": ".",
		}
		s := sitetest.Load(t, files, site.Options{})
		for _, name := range s.Paths() {
			if strings.Contains(name+sitetest.Read(t, s, name), "SECRET") {
				t.Errorf("%s: %s has the notes", front, name)
			}
		}
		preview := sitetest.Load(t, files, site.Options{MarkWithheld: true})
		if deck := outline(sitetest.Read(t, preview, "slides/ru/a/index.html")); !strings.Contains(deck, "[A] b (SECRET") {
			t.Errorf("%s: the preview has %s", front, deck)
		}
	}
}

func TestDeckWithholdsWhatItsLessonDoes(t *testing.T) {
	for _, front := range []string{"slides: true", "format: beamer"} {
		s := sitetest.Load(t, sitetest.Files{"ru/a.md": "---\nsolutions: false\ntitle: T\n" + front + "\n---\n" +
			"## A\n\n- b\n\n> [!SOLUTION]\n> SECRET\n\n## Решение 2\n\nSECRET\n\n## C\n\n- d\n"}, site.Options{})
		if got := outline(sitetest.Read(t, s, "slides/ru/a/index.html")); !strings.HasSuffix(got, "T] | [A] b | [C] d") {
			t.Errorf("%s: got %s", front, got)
		}
	}
}
