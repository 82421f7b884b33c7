package markdown

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
)

// hostileUnits are repeated to make paragraphs on which a careless search takes quadratic time.
var hostileUnits = []string{
	"${", "$a ", "$$ a\n\n", `\[`, "\\[\n", `\(`, "\\begin{align}\n", "<<a", "<<a ", `<<a "`, "<<a “", "<<map “\n", "<<value ", "$<<value ",
	"**", "**a ", "*a_ ", "a**b c* ", "~~a ", "[", "[a]\n", "[a](", "[a](<", "[*a*](b) ", "![", "[a]{", "[^a", "[^1]: a\n", "{#a", "`a``",
	"<a ", "<b>", "</b>", "<!--", "<div>\n", "<div><a b=\"", "<script>", "> ", "- ", "|a", "a|b\n-|-\n", "# a\n", "- $$\n", "- `$$\n", "[a]: b\n", "a <!-- $$\n",
	"::: a\n", ":::\n", "::: a\n:::\n", "::: a\nb\n\n# c\n:::\n", "!!! note\n", "!!! note\n\n", "!!! note\n    a\n", "%% ", "%%a%% ", "%%\n", "1 %% 2 ", "a %% b\n\n", "%%time\n",
	"[[", "[[a]] ", "![[a", "^[", "^[a b] ", "==a ", "@eq-a ", "[@eq-a", "[TOC]\n# a\n", "[a](b ", "[a](b (c) ", "见http://a", "a.", "$`", `\\(`, "\\\\[\n", "$a_1\n+ ",
	"<br>\na\n", "<div>**a** ", "<div>\n*", "<style>\n\n", ": a\n\na|b\n-|-\n\n", "{{< a ", "[a]{.b} ", "> [!PROOF]\n\n",
}

func BenchmarkHostileParagraph(b *testing.B) {
	for _, unit := range hostileUnits {
		content := strings.Repeat(unit, 40_000)
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				parseText(content, Options{}).HTML(echoView)
			}
		})
	}
}

func TestNestingLimit(t *testing.T) {
	for _, marker := range []string{"> ", "- ", "<div>"} {
		if doc := parseText(strings.Repeat(marker, maxDepth)+"x", Options{}); marker != "<div>" && len(doc.Problems) > 0 {
			t.Errorf("%q at the limit: %v", marker, doc.Problems)
		}
		doc := parseText(strings.Repeat(marker, maxDepth+1)+"x", Options{})
		if len(doc.Problems) == 0 || !strings.Contains(doc.Problems[0].Message, "deeper than the limit of 64") {
			t.Errorf("%q past the limit: %v", marker, doc.Problems)
		}
	}
}

func TestLongParagraphKeepsEveryEmphasisAndLink(t *testing.T) {
	const n = 3 * maxDelimiters
	page := parseText(strings.Repeat("**a** b ", n)+strings.Repeat("[*c*](d) ", n), Options{}).HTML(echoView)
	if strong, links := strings.Count(page, "<strong>a</strong>"), strings.Count(page, `<a href="d"><em>c</em></a>`); strong != n || links != n {
		t.Errorf("%d bold words and %d links, want %d of each", strong, links, n)
	}
}

func TestLongRunOfDefinitionsKeepsEachAndTheProseAfter(t *testing.T) {
	const n = 3 * maxDefinitions
	var definitions, uses strings.Builder
	for i := range n {
		fmt.Fprintf(&definitions, "[d%d]: to\n  'title'\n", i)
		fmt.Fprintf(&uses, "[d%d]\n", i)
	}
	page := parseText(definitions.String()+uses.String(), Options{}).HTML(echoView)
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
	f.Add("# T {#t}\n> [!THEOREM] a {#b}\n> <<map caption=\"$x$ [a]{k=b}\">>\n\n![c](d){#e width=1}\n\n<table><td>$x$[^1]\n\n[^1]: \\eqref{a}")
	f.Fuzz(readAndShow)
}

// Byte by byte, a fuzzer seldom builds one construct inside another.
func TestAnyMixOfConstructsIsRead(t *testing.T) {
	pieces := append(strings.Split("\n|\n|\n\n|\n    |\t|\n> | |слово|]|]]|)|$|$$|{#a}|`|```\n|%%|==|# |</div>|::: {#fig-a}\n|::: {.hidden}\n|::: proof\n|"+
		"=== \"a\"\n  |![a](b)|![[a.png]]|[^1]|Table: a\n|\n===\n|\n---\n|<<map s=1>>|\\\\)|{.hidden}| ^abc", "|"), hostileUnits...)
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
	doc := parseText(strings.ToValidUTF8(strings.NewReplacer("\r", "", "\x00", "").Replace(content), ""), Options{})
	for _, formula := range doc.Formulas {
		if first := formula.Text[0]; doc.source.Text[formula.Offset(0)] != first && doc.source.Text[formula.Offset(0)] != '&' {
			t.Errorf("the formula %q of %q is placed at %d", formula.Text, content, formula.Offset(0))
		}
	}
	for _, d := range doc.Directives {
		doc.ParseCaption(d, strings.Trim(d.Text, "<>"), 2).HTML(echoView)
	}
	doc.chooseTitle(Title{Fallback: "a"})
	for i := range doc.Sections {
		doc.SectionText(i, echoResolver{}, nil)
		doc.SectionHTML(echoView, i)
	}
	if page := doc.HTML(echoView); strings.Contains(page, "<script") && !strings.Contains(page, "<x>") {
		t.Errorf("a script passed: %s", page)
	}
}
