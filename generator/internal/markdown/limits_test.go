package markdown

import (
	"fmt"
	"strings"
	"testing"
)

// hostileUnits are repeated to make paragraphs on which a careless search takes quadratic time.
var hostileUnits = []string{
	"${", "$a ", "$$ a\n\n", `\[`, "\\[\n", `\(`, "\\begin{align}\n", "<<a", "<<a ", `<<a "`, "<<a “", "<<map “\n", "<<value ", "$<<value ",
	"**", "**a ", "*a_ ", "a**b c* ", "~~a ", "[", "[a]\n", "[a](", "[a](<", "[*a*](b) ", "![", "[a]{", "[^a", "[^1]: a\n", "{#a", "`a``",
	"<a ", "<b>", "</b>", "<!--", "<div>\n", "<div><a b=\"", "<script>", "> ", "- ", "|a", "a|b\n-|-\n", "# a\n", "- $$\n", "- `$$\n", "[a]: b\n", "a <!-- $$\n",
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
	f.Fuzz(func(t *testing.T, content string) {
		doc := parseText(strings.ToValidUTF8(strings.NewReplacer("\r", "", "\x00", "").Replace(content), ""), Options{})
		for _, formula := range doc.Formulas {
			if first := formula.Text[0]; doc.source.Text[formula.Offset(0)] != first && doc.source.Text[formula.Offset(0)] != '&' {
				t.Errorf("the formula %q is placed at %d", formula.Text, formula.Offset(0))
			}
		}
		for _, d := range doc.Directives {
			doc.ParseCaption(d, strings.Trim(d.Text, "<>"), 2).HTML(echoView)
		}
		doc.chooseTitle(Title{Fallback: "a"})
		for i := range doc.Sections {
			doc.SectionText(i, noDirectiveText)
			doc.SectionHTML(echoView, i)
		}
		if page := doc.HTML(echoView); strings.Contains(page, "<script") && !strings.Contains(page, "<x>") {
			t.Errorf("a script passed: %s", page)
		}
	})
}
