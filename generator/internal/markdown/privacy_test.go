package markdown_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/dialect"
)

// published is all that a document gives to pages, search, books and the site's list of files.
func published(d *markdown.Document) string {
	parts := []string{d.HTML(echoView), d.Title.HTML(echoView, false), d.Lead(echoView.Resolver)}
	for i, section := range d.Sections {
		parts = append(parts, d.SectionText(i, echoView.Resolver, nil), d.SectionHTML(echoView, i))
		if h := section.Heading; h != nil {
			parts = append(parts, h.Slug(echoView.Resolver), h.Anchor.Name)
		}
	}
	add := func(offset int, text string) {
		if !d.Withholds(offset) {
			parts = append(parts, text)
		}
	}
	for _, l := range d.Links {
		add(l.Offset, l.Destination)
	}
	for _, f := range d.Formulas {
		add(f.Offset(0), f.Text)
	}
	for _, x := range d.Directives {
		add(x.Offset(0), x.Text)
	}
	return strings.Join(parts, "\n")
}

func parseLesson(body string, options markdown.Options) *markdown.Document {
	options.IsFigure = func(name string) bool { return name == "map" }
	return dialect.Parser.Parse(diag.NewSource("a.md", front+body), len(front), markdown.Title{Given: "Лист"}, options)
}

func hasError(d *markdown.Document) bool {
	return slices.ContainsFunc(d.Problems, func(p diag.Problem) bool { return p.Severity == diag.Error })
}

const (
	front        = "---\nhide: true\nshow: false\nparams: {key: false}\nprofile: {group: [student, teacher]}\n---\n"
	secretWords  = "SECRET [a](SECRET.pdf) ![](SECRET.png) $SECRET$ <<value SECRET>>[^n]"
	secretBlocks = secretWords + "\n\n### SECRET\n\n<<map s=SECRET>>\n\n<img src=SECRET.png>"
	secretNote   = "\n[^n]: SECRET [b](SECRET.txt)[^m]\n\n[^m]: SECRET $SECRET$\n"
)

// fill puts secrets in the places of WORDS and BLOCKS, between two texts that must show.
func fill(private string) string {
	body := "BEFORE\n\n" + strings.NewReplacer("WORDS", secretWords, "BLOCKS", secretBlocks).Replace(private) +
		"\n\n## AFTER\n"
	if strings.Contains(body, "[^n]") {
		body += secretNote
	}
	return body
}

func checkKeptBack(t *testing.T, private string, d *markdown.Document) {
	t.Helper()
	all := published(d)
	if strings.Contains(strings.ToUpper(all), "SECRET") || !strings.Contains(all, "BEFORE") ||
		!strings.Contains(all, "AFTER") {
		t.Errorf("%q gives\n%s", private, d.HTML(echoView))
	}
	rest := []byte(front + fill(private))
	for _, r := range d.Unpublished() {
		clear(rest[r.Start:r.End])
	}
	if bytes.Contains(rest, []byte("SECRET")) || !bytes.Contains(rest, []byte("BEFORE")) ||
		!bytes.Contains(rest, []byte("AFTER")) {
		t.Errorf("%q, without what is unpublished, is %q", private, bytes.ReplaceAll(rest, []byte{0}, nil))
	}
	if hasError(d) {
		t.Errorf("%q: %v", private, d.Problems)
	}
}

func TestHiddenTextStaysOut(t *testing.T) {
	for _, private := range []string{
		"%%\nBLOCKS\n%%", "a %%WORDS%%", "<!--\nBLOCKS\n-->", "a <!-- BLOCKS --> b", "> a <!--\n> WORDS\n>\n> -->",
		"{% comment %}\nBLOCKS\n{% endcomment %}",
		"a {%- comment -%}{% comment %}{% endcomment %}WORDS{%- endcomment -%}",
		"{% # WORDS %}", "{::comment}\nBLOCKS\n{:/comment}", "{::comment}WORDS{:/}", "{/* BLOCKS */}",
		"{{/* WORDS */}}",
		"a {>> BLOCKS <<}", "{{< comment >}}WORDS{{< /comment >}}", "\\begin{comment}\nBLOCKS\n\\end{comment}",
		"% WORDS", "%SECRET", "% 1\n% SECRET", "Текст.\n% WORDS\nЕщё.", "> % WORDS", "## Часть 2\n% WORDS",
		"```{note}\n%% WORDS %%\n```", "```\na\n```\n% WORDS\n```\nb\n```", "- ```{note}\n  %% WORDS %%\n  ```", "- a `\n- %%WORDS%% `b`",
		"<div>[SECRET]{.hidden}</div>", "- % WORDS", "> 1. % WORDS", "%$SECRET$", "%- SECRET", "%![](SECRET.png)", "| a |\n|---|\n% | SECRET |\n| b |",
		"[//]: # (SECRET)", "a\n[comment]: <> (SECRET (b) SECRET)", "[^_^]:\n    SECRET", "<!— WORDS —>", "<！-- WORDS -->",
		"\\iffalse\nBLOCKS\n\\fi", "{# WORDS #}", "[a](b \"c %%SECRET%%\")", "<<map s=1 <!-- SECRET --> f=2>>",
		"```{=html}\n<!-- SECRET -->\n```", "```{=latex}\nSECRET\n```", "<input type=hidden value=SECRET>",
		"{% comment %}\n```\n{% endcomment %}\n\n% WORDS",
		"+++ {\"tags\": [\"remove-cell\"]}\nBLOCKS\n\n+++",
		"<!-- #region tags=[\"remove-cell\"] -->\nBLOCKS\n<!-- #endregion -->",
		"<div hidden>\n\n<div>a</div>\n\nBLOCKS\n\n</div>", "a <SPAN Style='color:red; DISPLAY : none'>WORDS</SPAN>",
		"<p class=\"a hidden\">`</p>` WORDS</p>", "<img hidden src=SECRET.png>",
		"<section data-visibility=hidden>WORDS</section>",
		"<table><tr style=\"visibility:hidden\"><td>WORDS</td></tr></table>", "<pre>a <b hidden>SECRET</b></pre>",
		"<div title=\"a>b\"\n hidden=\"\">WORDS</div>", "<aside class=\"notes\">\nBLOCKS\n</aside>",
		"::: {.hidden}\nBLOCKS\n:::", "::: hidden Ключ\nBLOCKS\n:::", "::: {style=\"display: none\"}\nBLOCKS\n:::",
		"::: notes\nBLOCKS\n:::",
		"::: {hidden}\nBLOCKS\n:::", "::: {.callout-note .content-hidden}\nBLOCKS\n:::",
		"```{note}\n:class: hidden\nBLOCKS\n```",
		"::: {.content-hidden when-meta=\"hide\"}\nBLOCKS\n:::",
		"::: {.content-hidden unless-meta=\"show\"}\nBLOCKS\n:::",
		"::: {.content-visible when-meta=\"params.key\"}\nBLOCKS\n:::",
		"::: {.content-hidden when-meta=\"unset\"}\nBLOCKS\n:::",
		"## SECRET {.hidden}\n\nBLOCKS", "## SECRET {visibility=\"hidden\"}\n\nBLOCKS", "## a `SECRET`{.hidden}",
		"[WORDS]{.hidden}", "[WORDS]{hidden}", "![SECRET](SECRET.png){.content-hidden}",
		"[SECRET](SECRET.pdf){.hidden}", "$SECRET${.hidden}",
		"WORDS\n{: .hidden}", "{: style=\"display:none\"}\nWORDS", "> [!NOTE] SECRET {.hidden}\n> WORDS",
		"a|b\n-|-\nSECRET|1\n\n: SECRET {.hidden}",
		"```{.python .content-hidden}\nSECRET\n```", "```python {.hidden}\nSECRET\n```",
		"```{r}\n#| include: false\nSECRET\n```",
		"```{r a, echo=FALSE}\nSECRET\n```", "```{r, echo=params$key}\nSECRET\n```",
		"```{ojs}\n//| echo: false\nSECRET\n```",
		"```{r}\nknitr::opts_chunk$set(fig.dim = c(1, 2), echo = F)\n```\n\n```{r}\nSECRET\n```",
		"```{code-cell} python\n:tags: [remove-input]\nSECRET\n```",
		"```{code-cell}\n---\ntags:\n  - remove-cell\n---\nSECRET\n```",
		"```python tags=[\"remove-cell\"]\nSECRET\n```", "```{ r, include=FALSE}\nSECRET\n```",
		"```{r, echo=FALSE, fig.cap=\"a, echo=TRUE\"}\nSECRET\n```", "```{r}\n#| dpi=9, echo=F\nSECRET\n```",
		"```{r}\nopts_chunk$set(a=1)\nopts_chunk$set(b=c(f(1)), # (\necho=F)\n```\n\n```{r}\nSECRET\n```",
		"```{python}\n#| classes: hidden\nSECRET\n```", "```{code-cell}\n#| include: false\nSECRET\n```",
		":::{code-cell}\n:tags: [remove-cell]\nSECRET\n:::", "```{math}\n:class: hidden\nSECRET\n```",
		"```{todo}\nBLOCKS\n```",
		"```mermaid\npie\n %% SECRET\n```", "$$\nx % SECRET\n$$", "$x% SECRET\n+1$", "## $x % SECRET$",
		"```math\nx % SECRET\n```",
		`a \(x <!-- SECRET --> y\)`, `a \[x=1 {>> SECRET <<}\]`, `\iffalse \ifdefined\a \iff \fi WORDS \fi`,
		"```{solution-start} a\n:hidden:\n```\nBLOCKS\n\n```{solution-end}\n```", "```{only} not html\nBLOCKS\n```",
		"::: {.content-hidden when-profile=\"student\"}\nBLOCKS\n:::",
		"$$\nx\n<!-- SECRET -->\n$$", "От $5 {>> SECRET <<} до $6",
	} {
		for _, unsafe := range []bool{false, true} {
			d := parseLesson(fill(private), markdown.Options{UnsafeHTML: unsafe})
			if checkKeptBack(t, private, d); !d.Hides {
				t.Errorf("%q hides nothing", private)
			}
		}
	}
	for _, options := range []markdown.Options{{Metadata: []string{"execute:\n  echo: false\n"}},
		{Metadata: []string{"a: b: c\nexecute:\n\techo:\u00a0no\n", "format:\n  html:\n    echo: true\n"}},
		{Slides: markdown.QuartoDeck}} {
		const chunk = "```{r}\nSECRET\n```"
		checkKeptBack(t, chunk, parseLesson(fill(chunk), options))
	}
	if d := parseLesson("Доля 5%, `<!-- a -->` и $\\text{5%}$.\n", markdown.Options{}); d.Hides {
		t.Error("a lesson without comments is said to hide something")
	}
}

func TestUnclearHidingIsAnError(t *testing.T) {
	for _, private := range []string{
		"%%\na", "a %%слово", "<!--\na", "a <!-- b", "{% comment %}", "{::comment}", "{/* a", "{>> a",
		"<div hidden>\n\na", "<aside class=notes>",
		"::: {.hidden}\na", "::: notes\na", "::: hidden\n::: a\nb\n:::", "- ::: hidden\n\na\n\n:::",
		"::: hidden\n::: {.note} b\nc\n:::\na\n:::", "<!-- b --> [a]{.hidden}", "```{solution-start}\n:hidden:\n```\na",
		"::: {.hidden\na\n:::", ":: hidden\na\n::",
		"- a\n- b\n{: .hidden}", "a {.hidden} b", "$$\nx\n$$ {.content-hidden}",
	} {
		if d := parseLesson(fill(private), markdown.Options{}); !hasError(d) {
			t.Errorf("%q gives no error, and\n%s", private, d.HTML(echoView))
		}
	}
}

func TestSolutionsAreWithheld(t *testing.T) {
	for _, private := range []string{
		"> [!SOLUTION]\n> WORDS", "> [！SOLUTION]\n> WORDS", "> 【！解答】\n> WORDS", "> [!SOLUTIONS]\n> WORDS",
		"> [!NOTE] Решение задачи 2\n> WORDS",
		"> [!TIP]- Посмотреть ответы\n> WORDS", "> [!NOTE] Oтвет\n> WORDS", "??? tip \"点击查看答案\"\n    WORDS",
		"=== \"Решение\"\n    WORDS", "!!! solution\n    a\n<!-- b -->\n\n<!-- c -->\n    WORDS",
		"!!! solution\n    a\n\n<!-- b -->\n\n    WORDS",
		"::: {.callout-tip}\n## Ход решения\nBLOCKS\n:::", "::: {.solution-block}\nBLOCKS\n:::",
		"```{dropdown} Show the answer\nBLOCKS\n```",
		"<details><summary><b>Показать</b>&nbsp;решение</summary>\n\nBLOCKS\n\n</details>",
		"<div class=\"solution\">\n\nBLOCKS\n\n</div>",
		"## Решение 2\n\nBLOCKS", "## 3. Ответы к задачам 1–3\n\nBLOCKS", "## **Ответ**: SECRET\n\nBLOCKS",
		"## 第一题参考答案\n\nBLOCKS",
		"## Ответы к тесту\n\nBLOCKS", "## Решение ДЗ\n\nBLOCKS", "## 课后习题答案\n\nBLOCKS", "## Homework 3 solutions\n\nBLOCKS",
		"## Разбор задачи 1\n\nBLOCKS", "## Ключ\n\nBLOCKS",
		"## Решение к задаче №3\n\nBLOCKS", "## Решение 2. SECRET\n\nBLOCKS",
		"## Решение \\ref{a}\n\nBLOCKS", "## 标准答案\n\nBLOCKS",
		"## Правильные ответы (SECRET)\n\nBLOCKS", "<div id=solution-1>\n\nBLOCKS\n\n</div>",
		"```{note}\n:class: solution\nBLOCKS\n```", "```{solution}\n```r\nx\n```\nBLOCKS\n```", "```{r a-solution}\nSECRET\n```",
		"## SECRET {.solution}\n\nBLOCKS", "Решение\n---\nBLOCKS", "> [!EXERCISE]\n> ## Решение\n> WORDS",
		"```{solution-start} a\n```\n\nBLOCKS\n\n```{solution-end}\n```",
		":::{solution-start} a\n:::\nBLOCKS\n\n:::{solution-end}\n:::",
		"> [!SOLUTION]\n> a\n>\n> [^unused]: WORDS", "```sql\n-- BEGIN SOLUTION\nSECRET\n```",
		"## 习题详解\n\nBLOCKS", "```{python}\n#| label: ex1-solution\nSECRET\n```",
		"```{python}\n#| tags: [solution]\nSECRET\n```", "```python\n### BEGIN SOLUTION\nSECRET\n```",
	} {
		d := parseLesson(fill(private), markdown.Options{Solutions: markdown.SolutionsOmitted})
		checkKeptBack(t, private, d)
		marked, shown := parseLesson(fill(private), markdown.Options{Solutions: markdown.SolutionsMarked}),
			parseLesson(fill(private), markdown.Options{})
		page := marked.HTML(echoView)
		if !strings.Contains(page, "SECRET") || !strings.Contains(page, `class="withheld"`) {
			t.Errorf("%q is not shown and marked:\n%s", private, page)
		}
		if len(d.Sections) != len(shown.Sections) || len(marked.Sections) != len(shown.Sections) {
			t.Errorf("%q: withholding changes the sections, by which twins are compared", private)
		}
	}
}

func TestNearSolutionsAreErrors(t *testing.T) {
	for _, private := range []string{
		"> [!SOLUTON]\n> a", "> [!РЕШЕНЕИ]\n> a", "> [! SOLUTION]\n> a", "> [SOLUTION]\n> a", "> ![SOLUTION]\n> a",
		"> [!SOLUTION]: a b c",
		"[!SOLUTION]\na", "> b\n> [!SOLUTION]\n> a", "> [!SOLUTION]\n\na", "> [!SOLUTION]\n> a\n\n> b",
		"> [!SOLUTION]\n> $$a$$\n$$b$$", "> [!SOLUTION 2]\n> a",
		"> [!NOTE] Решенеи\n> a",
		"::: soluton\na\n:::", "::: {.anwser}\na\n:::", "::: solution\na", "!!! solution\na", "??? soluton\n    a",
		"```{soluton}\na\n```",
		"```{solution-start}\n```\n\na", "## Решнеие 2\n\na", "<h2>Решение</h2>\n\na", "a [b]{.solution}",
		"a <details><summary>Ответ</summary>b</details>", "<details><summary>Ответ</summary>\n\na",
		"Найдите x. (Ответ: 5)", "✅ **Ответ:** 5", "<p><b>Решение.</b> a</p>", "\\textbf{Решение.} a",
		"\\begin{solution}\na", "<solution>a</solution>", "{{< details Ответ >}}", "<!-- BEGIN SOLUTION -->\na",
		"```r\n# Решение\nx\n```", "> [!SOLUTION]\n> a\n- b", "> [!SOLUTION]\n> a\n```\nb\n```",
		"> [!SOLUTION]\n> a\n<!-- > b -->\n> c", "> [!faq]- Решение\n> a\n\n> b", "??? note \"Показать решение\"\n\na",
		"> [!SOLUTION]\n> a\n<center>b</center>", "> [!SOLUTION]\n> $$a$$\nb|c\n-|-", "> [!SOLUTION]\n> a\nа) b\nб) c",
		"- ::: {#sol-a}\n\na\n\n:::", "::: solution\n::: {.note} b\nc\n:::\na\n:::",
		"**Ответы**\n\n1. a", "**参考答案**\n\n1. a", "\t> [!SOLUTION]\n\t> a",
		"**解**设", "**解**\u3000设", "**Решение (способ 1).** a", "求 x。解：五", "求 x，答：五", "Найдите x (ответ: 5).",
		"Найдите x. **Решение.** a", "a|b\n-|-\n1|Ответ: 5", "**Ответ:**\n5", "Ответ:\n$$\n5\n$$", "- **Решение**\n  a",
		"№|**Ответ** (м)\n-|-\n1|\n2|-5", "题号|1|2\n-|-|-\n答案|B|C", "№|Решение\n-|-\n1|$x$",
		"<table><tr><th>№<th><b>Ответ</b>\n\n<tr><td>1</td><td>5</td></tr></table>",
		"**Решение.** a", "*Ответ:* 5", "解：五", "Найдите x.\nОтвет: 5", "**Решение**\n\na", "- Решение задачи 2. a",
	} {
		if d := parseLesson(fill(private), markdown.Options{Solutions: markdown.SolutionsOmitted}); !hasError(d) {
			t.Errorf("%q gives no error, and\n%s", private, d.HTML(echoView))
		}
		if d := parseLesson(fill(private), markdown.Options{}); hasError(d) {
			t.Errorf("%q, where nothing is withheld: %v", private, d.Problems)
		}
	}
}

func TestASheetMaySpeakOfSolutions(t *testing.T) {
	for _, open := range []string{
		"## Разбор выражений", "## Ключ шифра",
		"## Решение систем уравнений", "## Решение задачи о рюкзаке", "Найдите x. Ответ: <<answer a>>", "Ответ округлите.",
		"Запишите ответ: число.", "Найдите x. (Ответ: ___)", "«Ответ: да», сказал он.", "```r\n# Решение\nx <- ...\n```",
		"1. a\n> [!SOLUTION]\n> b\n2. c", "> [!EXERCISE]\n> > [!SOLUTION]\n> > a\n>\n> b", "<table><tr><th>Ответ</th><th>Балл</th></table>",
		"> [!SOLUTION]\n> a\n\nа) b\nб) c", "> [!SOLUTION]\n> a\n<!-- -->\n> b", "> [!NOTE] Ответ: 5",
		"<div>\n\n> [!SOLUTION]\n> a\n</div>", "Ответ:\nЗадача 2", "Ответ:\n____",
		"Ответ|Доля\n-|-\nда|0.3", "№|**Ответ** (м)\n-|-\n1|\n2|___\n3|<<answer a>>\n4|?", "№|1|2\n-|-|-\nОтвет||—",
		"> [!EXAMPLE]\n> №|Ответ\n> -|-\n> 1|5", "> [!SOLUTION]\n> №|Ответ\n> -|-\n> 1|5",
		"<table><tr><th>№<th>Ответ<tr><td>1<td>&nbsp;<tr><td>2<td><<answer a>><tr></table>", "<table></table><table",
		"Решение (1) имеет вид:", "Варианты ответов:\n\n1. a", "Найдите точку (решение).",
		"- a\n\n  > [!SOLUTION]\n  > b\n\n  c", "::: a\n> [!SOLUTION]\n> b\n\nc\n:::",
	} {
		d := parseLesson(open+"\n\nOPEN\n", markdown.Options{Solutions: markdown.SolutionsOmitted})
		if hasError(d) || !strings.Contains(published(d), "OPEN") {
			t.Errorf("%q: %v", open, d.Problems)
		}
	}
}

func TestAShownFootnoteMayBeDefinedUnderASolution(t *testing.T) {
	d := parseLesson("a[^1]\n\n## Решение\n\n$x$\n\n[^1]: ![](open.png)\n\n![](SECRET.png)\n",
		markdown.Options{Solutions: markdown.SolutionsOmitted})
	for _, l := range d.Links {
		if d.Withholds(l.Offset) != (l.Destination == "SECRET.png") {
			t.Errorf("%s is withheld: %t", l.Destination, d.Withholds(l.Offset))
		}
	}
}

func TestFilesOfHTMLAreListed(t *testing.T) {
	d := parseLesson(`<object data="a.pdf"></object>
<video src=b.mp4 poster=c.png><track src="d.vtt"></video>
<img srcset="e.png 1x, f.png 2x"><a href="g.zip" style="background: URL( 'h.png' ); fill: url(#own)">a</a>

<script src="i.js"></script>

<style>@import "j.css"; p { background: url(k.png), url("data:image/png;base64,AA") }</style>
`, markdown.Options{UnsafeHTML: true})
	var files []string
	for _, l := range d.Links {
		files = append(files, l.Destination)
	}
	got, want := strings.Join(files, " "), "a.pdf b.mp4 c.png d.vtt e.png f.png g.zip h.png i.js j.css k.png"
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestTicksOfAnExerciseAreWithheld(t *testing.T) {
	const choices = "> [!EXERCISE]\n> - [ ] a\n> - [x] b\n\n- [x] done\n"
	for solutions, want := range map[markdown.Solutions]int{markdown.SolutionsShown: 2, markdown.SolutionsMarked: 2,
		markdown.SolutionsOmitted: 1} {
		d := parseLesson(choices, markdown.Options{Solutions: solutions})
		got := strings.Count(d.HTML(echoView), " checked")
		if got != want || d.HasWithheld() != (solutions != markdown.SolutionsShown) {
			t.Errorf("solutions %d: %d ticks, want %d; withheld: %v", solutions, got, want, d.HasWithheld())
		}
	}
}

func TestTicksOfLetteredChoicesAreWithheld(t *testing.T) {
	d := parseLesson("> [!EXERCISE]\n> а) [ ] да\n> б) [x] нет\n", markdown.Options{Solutions: markdown.SolutionsOmitted})
	if page := d.HTML(echoView); strings.Contains(page, "[x]") || strings.Contains(page, " checked") || !d.HasWithheld() {
		t.Errorf("got %s", page)
	}
}

func TestAMisspeltAnswerIsNoTextWhereAnswersAreWithheld(t *testing.T) {
	for solutions, want := range map[markdown.Solutions]int{markdown.SolutionsShown: 0, markdown.SolutionsOmitted: 1} {
		if d := parseLesson("a <<anser 42>>\n", markdown.Options{Solutions: solutions}); len(d.Directives) != want {
			t.Errorf("solutions %d: got %v", solutions, d.Directives)
		}
	}
}
