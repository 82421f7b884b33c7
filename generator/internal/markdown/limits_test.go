package markdown_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/dialect"
	"urok/generator/internal/testkit/markdowntest"
)

// hostileUnits are repeated to make paragraphs on which a careless search takes quadratic time.
var hostileUnits = []string{
	"${", "$a ", "$$ a\n\n", `\[`, "\\[\n", `\(`, "\\begin{align}\n", "<<a", "<<a ", `<<a "`, "<<a “", "<<map “\n",
	"<<value ", "$<<value ",
	"**", "**a ", "*a_ ", "a**b c* ", "~~a ", "[", "[a]\n", "[a](", "[a](<", "[*a*](b) ", "![", "[a]{", "[^a",
	"[^1]: a\n", "{#a", "`a``",
	"<a ", "<b>", "</b>", "<!--", "<div>\n", "<div><a b=\"", "<script>", "> ", "- ", "|a", "a|b\n-|-\n", "# a\n",
	"- $$\n", "- `$$\n", "[a]: b\n", "a <!-- $$\n",
	"::: a\n", ":::\n", "::: a\n:::\n", "::: a\nb\n\n# c\n:::\n", "!!! note\n", "!!! note\n\n", "!!! note\n    a\n",
	"%% ", "%%a%% ", "%%\n", "1 %% 2 ", "a %% b\n\n", "%%time\n",
	"[[", "[[a]] ", "![[a", "^[", "^[a b] ", "==a ", "@eq-a ", "[@eq-a", "[TOC]\n# a\n", "[a](b ", "[a](b (c) ",
	"见http://a", "a.", "$`", `\\(`, "\\\\[\n", "$a_1\n+ ",
	"{% comment %}", "% a\n", "<p hidden>a</p>", "<code>", "## Ответ\n", "### a {.hidden}\n", "[a]{.hidden}",
	"Ответ: 1\n", "<details><summary>Ответ</summary>\n\n", "```{solution-start}\n```\n",
	"a) b\n", "a) b\nb) c\n", "1. a\n  1. b\n", "--", "a--", "^a", "a~b", `\emph{`, "{ref}`a", "(ab)=\n",
	"$$a$$ (ab)\n",
	"```{figure} a\n---\n", "```{figure} a\n```\n", "```{math}\n:label: a\nb\n```\n",
	"<br>\na\n", "<div>**a** ", "<div>\n*", "<style>\n\n", ": a\n\na|b\n-|-\n\n", "{{< a ", "[a]{.b} ",
	"> [!PROOF]\n\n",
}

func BenchmarkHostileParagraph(b *testing.B) {
	for _, unit := range hostileUnits {
		content := strings.Repeat(unit, 40_000)
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				markdowntest.Parse(content, markdown.Options{}).HTML(echoView)
			}
		})
	}
}

func TestNestingLimit(t *testing.T) {
	for _, marker := range []string{"> ", "- ", "<div>"} {
		doc := markdowntest.Parse(strings.Repeat(marker, markdown.MaxDepth)+"x", markdown.Options{})
		if marker != "<div>" && len(doc.Problems) > 0 {
			t.Errorf("%q at the limit: %v", marker, doc.Problems)
		}
		doc = markdowntest.Parse(strings.Repeat(marker, markdown.MaxDepth+1)+"x", markdown.Options{})
		if len(doc.Problems) == 0 || !strings.Contains(doc.Problems[0].Message, "deeper than the limit of 64") {
			t.Errorf("%q past the limit: %v", marker, doc.Problems)
		}
	}
}

func TestLongParagraphKeepsEveryEmphasisAndLink(t *testing.T) {
	const n = 1500 // thrice the runs that may wait for a match
	page := markdowntest.Parse(strings.Repeat("**a** b ", n)+strings.Repeat("[*c*](d) ", n),
		markdown.Options{}).HTML(echoView)
	strong, links := strings.Count(page, "<strong>a</strong>"), strings.Count(page, `<a href="d"><em>c</em></a>`)
	if strong != n || links != n {
		t.Errorf("%d bold words and %d links, want %d of each", strong, links, n)
	}
}

func TestLongRunOfDefinitionsKeepsEachAndTheProseAfter(t *testing.T) {
	const n = 600 // thrice those that are read at once
	var definitions, uses strings.Builder
	for i := range n {
		fmt.Fprintf(&definitions, "[d%d]: to\n  'title'\n", i)
		fmt.Fprintf(&uses, "[d%d]\n", i)
	}
	page := markdowntest.Parse(definitions.String()+uses.String(), markdown.Options{}).HTML(echoView)
	if links := strings.Count(page, `<a href="to" title="title">`); links != n || strings.Contains(page, "]") {
		t.Errorf("%d links, want %d and no bracket:\n%.200s", links, n, page)
	}
}

func FuzzParse(f *testing.F) {
	for _, tc := range readJSON[[]readingCase](f, "testdata/cases.json") {
		f.Add(tc.Markdown)
	}
	for _, unit := range hostileUnits {
		f.Add(strings.Repeat(unit, 3))
	}
	f.Add("# T {#t}\n> [!THEOREM] a {#b}\n> <<map caption=\"$x$ [a]{k=b}\">>\n\n![c](d){#e width=1}\n\n" +
		"<table><td>$x$[^1]\n\n[^1]: \\eqref{a}")
	f.Fuzz(readAndShow)
}

// Byte by byte, a fuzzer seldom builds one construct inside another.
func TestAnyMixOfConstructsIsRead(t *testing.T) {
	pieces := append(strings.Split("\n|\n|\n\n|\n    |\t|\n> | |слово|]|]]|)|$|$$|{#a}|`|```\n|%%|==|# |</div>|"+
		"::: {#fig-a}\n|::: {.hidden}\n|::: proof\n|"+
		"=== \"a\"\n  |![a](b)|![[a.png]]|[^1]|Table: a\n|\n===\n|\n---\n|<<map s=1>>|\\\\)|{.hidden}| ^abc", "|"),
		hostileUnits...)
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var content strings.Builder
		for range random.IntN(12) {
			content.WriteString(pieces[random.IntN(len(pieces))])
		}
		readAndShow(t, content.String())
	}
}

func readAndShow(t *testing.T, content string) {
	t.Helper()
	defer diag.Catch("a.md", func(p diag.Problem) { t.Errorf("%q: %s", content, p.Message) })
	content = strings.ToValidUTF8(strings.NewReplacer("\r", "", "\x00", "").Replace(content), "")
	options := markdown.Options{Solutions: markdown.Solutions(len(content) % 3), IsFigure: func(name string) bool {
		return name == "map"
	}}
	doc := dialect.Parser.Parse(diag.NewSource("a.md", content), 0, markdown.Title{Fallback: "a"}, options)
	for _, formula := range doc.Formulas {
		if first := formula.Text[0]; content[formula.Offset(0)] != first && content[formula.Offset(0)] != '&' {
			t.Errorf("the formula %q of %q is placed at %d", formula.Text, content, formula.Offset(0))
		}
	}
	for _, d := range doc.Directives {
		doc.ParseCaption(d, strings.Trim(d.Text, "<>"), 2).HTML(echoView)
	}
	for i := range doc.Sections {
		doc.SectionText(i, echoView.Resolver, nil)
		doc.SectionHTML(echoView, i)
	}
	if page := doc.HTML(echoView); strings.Contains(page, "<script") && !strings.Contains(page, "<x>") {
		t.Errorf("a script passed: %s", page)
	}
}
