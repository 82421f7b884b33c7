package render_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/net/html"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/sitetest"
)

const library = `@book{гмурман2003, author={Гмурман, В. Е.}, title={Теория <b>& \(практика}, year=2003}
@book{zhou, author={周志华}, title={机器学习}, year=2016}
@article{tib:96, author={Tibshirani, Robert}, title={The $\ell_1$ penalty}, journal={JRSS}, year=1996, doi={10.1/a_b}}
@book{uncited, title={Никем не читано}}
`

func citingCourse(files map[string]string) fstest.MapFS {
	course := fstest.MapFS{"content/references.bib": {Data: []byte(library)}}
	for name, content := range files {
		course["content/"+name] = &fstest.MapFile{Data: []byte(content)}
	}
	return course
}

// textsOf lists the text of each element of a kind in a page's article, and of an item its number first.
func textsOf(t *testing.T, page []byte, name string) (texts []string) {
	t.Helper()
	_, article, _ := strings.Cut(string(page), "<article")
	article, _, _ = strings.Cut(article, "</article>")
	parsed, err := html.Parse(strings.NewReader("<article" + article))
	if err != nil {
		t.Fatal(err)
	}
	for node := range parsed.Descendants() {
		if node.Type != html.ElementNode || node.Data != name {
			continue
		}
		text := ""
		if i := slices.IndexFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "value" }); i >= 0 {
			text = node.Attr[i].Val
		}
		for inner := range node.Descendants() {
			if inner.Type == html.TextNode {
				text += inner.Data
			}
		}
		texts = append(texts, strings.ReplaceAll(text, "\u00a0", " "))
	}
	return texts
}

func TestCitationSyntax(t *testing.T) {
	for source, want := range map[string]string{
		"[@zhou].":                       "[1].",
		"[*см.* @zhou, с. 12;\n@tib:96]": "[см. 1, с. 12;\n2]",
		"[-@{tib:96}][@гмурман2003]":     "[1][2]",
		"见[@zhou，第3页；@tib:96]":           "见[1，第3页; 2]",

		`\nocite{*}[@uncited; @гмурман2003; @zhou]`:        "[1; 2; 4]",
		`\nocite{*}[@uncited; @zhou; @tib:96; @zhou]`:      "[2–4]",
		`\nocite{*}\cite{tib:96,uncited,zhou,гмурман2003}`: "[1–4]",
		`\nocite{*}[@uncited; @tib:96, с. 5; @zhou]`:       "[2; 3, с. 5; 4]",
		`\nocite{*}[@tib:96; @zhou; ср. @гмурман2003]`:     "[2; 3; ср. 1]",
		`\nocite{*}[@tib:96; @zhou, с. 5 *и др.*]`:         "[3; 2, с. 5 и др.]",
		`\nocite{*}[@none; @zhou]`:                         "[2; ??]",

		`так~\cite[с.~5--7]{zhou, tib:96}`:   "так [1; 2, с. 5–7]",
		`\citep[см.][]{zhou}\nocite{tib:96}`: "[см. 1]",

		"@zhou, [a@zhou.org], `[@zhou]`, \\[@zhou]": "@zhou, [a@zhou.org], [@zhou], [@zhou]",
		"[@zhou](https://example.org) [@ 5]":        "@zhou [@ 5]",
		"[@zhou]\n\n[@zhou]: https://example.org":   "@zhou",
	} {
		s := site.NewBuilder(sitetest.Engine).Load(t.Context(), citingCourse(map[string]string{"ru/a.md": source}),
			site.Options{})
		page, err := s.File("ru/a/index.html").Bytes(t.Context())
		if got := textsOf(t, page, "p"); err != nil || got[0] != want {
			t.Errorf("%s shows %q, want %q (%v)", source, got, want, err)
		}
	}
}

func TestALocatorStaysWithItsNumber(t *testing.T) {
	s := site.NewBuilder(sitetest.Engine).Load(t.Context(),
		citingCourse(map[string]string{"ru/a.md": `[@zhou, гл. 2] \cite[гл. 2]{zhou}`}), site.Options{})
	if page, err := s.File("ru/a/index.html").Bytes(t.Context()); err != nil ||
		strings.Count(string(page), "</a>, гл.\u00a02]") != 2 {
		t.Errorf("got %s (%v)", page, err)
	}
}

func TestAKeyOutsideBracketsGetsANote(t *testing.T) {
	s := site.NewBuilder(sitetest.Engine).Load(t.Context(),
		citingCourse(
			map[string]string{"ru/a.md": "Как пишет @zhou, а не @ivan или a@zhou.\n\n::: {.hidden}\n@zhou\n:::"},
		), site.Options{})
	if p := s.Problems(); len(p) != 1 || p[0].Column != 11 || p[0].Message != "a citation outside brackets shows as text" {
		t.Errorf("got %v", p)
	}
}

func TestWorksHaveOneNumberInALanguage(t *testing.T) {
	s := site.NewBuilder(sitetest.Engine).Load(t.Context(), citingCourse(map[string]string{
		"ru/a.md": "Раз [@гмурман2003; @tib:96].", "zh/a.md": "一[@zhou]。",
		"ru/b.md": "Два [@tib:96], [](/references#tib:96).\n\n## Источники\n",
	}), site.Options{})
	if problems, _ := diag.SplitNotes(s.Problems()); len(problems) > 0 {
		t.Error(diag.Report(problems))
	}
	const lasso = `Tibshirani R. The ℓ1\ell_1ℓ1` + "\u200b" + ` penalty // JRSS. 1996. DOI: 10.1/a_b.`
	for file, want := range map[string][]string{
		"ru/a":          {`1Гмурман В. Е. Теория & (практика. 2003.`, "2" + lasso},
		"ru/b":          {"2" + lasso},
		"ru/references": {`1Гмурман В. Е. Теория & (практика. 2003.`, "2" + lasso},
		"zh/a":          {"1周志华. 机器学习[M]. 2016."},
	} {
		if got := textsOf(t, []byte(sitetest.Read(t, s, file+"/index.html")), "li"); !slices.Equal(got, want) {
			t.Errorf("%s lists %q, want %q", file, got, want)
		}
	}
	for file, wanted := range map[string][]string{
		"ru/b":             {`[<a href="#urok:work:tib:96">2</a>]`, `id="urok:work:tib:96"`, `href="../references/#tib:96">[2]</a>`, `href="https://doi.org/10.1/a_b"`},
		"zh/b":             {"Tibshirani R. "}, // an untranslated lesson follows its readers
		"ru-zh/a":          {`id="ru:urok:work:tib:96"`, `id="zh:urok:work:zhou"`},
		"ru-zh/references": {"Литература", "参考文献"},
	} {
		for _, want := range wanted {
			if !strings.Contains(sitetest.Read(t, s, file+"/index.html"), want) {
				t.Errorf("%s lacks %s", file, want)
			}
		}
	}
	if got := textsOf(t, []byte(sitetest.Read(t, s, "ru/b/index.html")), "h2"); !slices.Equal(got,
		[]string{"Источники"}) {
		t.Errorf("a lesson with its own heading for the list has %q", got)
	}
}

func TestALessonKeepsThePathOfTheReferences(t *testing.T) {
	s := site.NewBuilder(sitetest.Engine).Load(t.Context(), citingCourse(map[string]string{
		"ru/references.md": "# Что читать\n\n\\nocite{*}",
	}), site.Options{})
	if problems, _ := diag.SplitNotes(s.Problems()); len(problems) > 0 {
		t.Error(diag.Report(problems))
	}
	page := []byte(sitetest.Read(t, s, "ru/references/index.html"))
	if title, works := textsOf(t, page, "h1"), textsOf(t, page, "li"); title[0] != "Что читать" ||
		len(works) != 4 {
		t.Errorf("the page is %q, with %q", title, works)
	}
}

func TestCitationsFollowEditsOfTheFile(t *testing.T) {
	builder, course := site.NewBuilder(sitetest.Engine), citingCourse(map[string]string{"ru/a.md": "Текст [@zhuo]."})
	for _, step := range []struct{ bibTeX, problems, shown string }{
		{"", "warning: this citation shows as text", "Текст [@zhuo]."},
		{library, `warning: unknown citation: content/references.bib has no entry "zhuo" did you mean "zhou"?`, "Текст [??]."},
		{"@book{zhuo, title={Один}}", "", "Один."},
		{"@book{zhuo, title={Иной}}", "", "Иной."},
		{"@book{zhuo, title={Иной} year=1}", `warning: the entry for the citation "zhuo" cannot be read, at content/references.bib:1:1`, "[??]"},
		{"@book{zhuo, title={\xc8\xed\xee\xe9}}", "note: the file is not UTF-8 text", "[??]"},
	} {
		course["content/references.bib"] = &fstest.MapFile{Data: []byte(step.bibTeX)}
		if step.bibTeX == "" {
			delete(course, "content/references.bib")
		}
		s := builder.Load(t.Context(), course, site.Options{})
		var report strings.Builder
		for _, p := range diag.Sorted(s.Problems()) {
			fmt.Fprintf(&report, "%s: %s %s\n", p.Severity, p.Message, p.Fix)
		}
		problems := report.String()
		page, err := s.File("ru/a/index.html").Bytes(t.Context())
		if err != nil || !strings.Contains(problems, step.problems) || step.problems == "" && problems != "" ||
			!strings.Contains(string(page), step.shown) {
			t.Errorf("with %.30q: problems %q, error %v, text %q", step.bibTeX, problems, err, textsOf(t, page, "p"))
		}
	}
}
