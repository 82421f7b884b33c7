package include

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
)

// expand gives the text of a lesson in content/ru/a/, and then its problems.
func expand(lesson string) string {
	files := map[string]string{
		"content/ru/a/l.md":      lesson,
		"content/ru/a/_p.qmd":    "one\ntwo",
		"content/ru/Заметка.md":  "# Всё\n\nвсё\n\n## Оценка: MAP\n\nда\n\n### Ниже\n\nи это\n\n## Дальше\n\nнет\n",
		"content/ru/b.md":        "# H\nодин\nдва ^p-1\n\n- a\n  - b ^item\n\n^list\n\n> c\n> d\n\n^quote\n",
		"content/zh/Заметка.md":  "中文",
		"content/code/x.py":      "a\n# ANCHOR: main\nb\n# --8<-- [start:in]\nc\n# --8<-- [end:in]\n# ANCHOR_END: main\nd\n",
		"content/ru/_loop.md":    "{{< include a/l.md >}}",
		"content/ru/_doubles.md": strings.Repeat("![[_p]]\n", 40),
	}
	open := func(path string) (File, error) {
		return File{Source: diag.NewSource(path, files[path]), IsMarkdown: strings.HasSuffix(path, "md")}, nil
	}
	var problems string
	file, _ := open("content/ru/a/l.md")
	source := Expand(file, Options{Paths: slices.Sorted(maps.Keys(files)), Open: open, Report: func(p diag.Problem) {
		problems += fmt.Sprintf("\n%s %s: %s", p.Severity, p.Place(), p.Message)
	}})
	return source.Text + problems
}

func TestIncludes(t *testing.T) {
	for lesson, want := range map[string]string{
		"a\n{{< include _p.qmd >}}\nb":                "a\n\none\ntwo\n\nb",
		`{{< include "/a/_p.qmd" >}}`:                 "\none\ntwo\n\n",
		"> [!NOTE]\n> ![[_p|часть]]":                  "> [!NOTE]\n>\n> one\n> two\n>\n",
		"1. ![[_p]]":                                  "1.\n   one\n   two\n\n",
		"![[заметка#Оценка MAP]]":                     "\n## Оценка: MAP\n\nда\n\n### Ниже\n\nи это\n\n\n",
		"![[b#^p-1]]":                                 "\nодин\nдва\n\n",
		"![[b#^item]]":                                "\n- b\n\n",
		"![[b#^list]]":                                "\n- a\n  - b ^item\n\n",
		"![[b#^quote]]":                               "\n> c\n> d\n\n",
		"```{r a, child='_p.qmd', eval=TRUE}\n```\nb": "\none\ntwo\n\nb",
		"```{r, child=c('_p.qmd', '_p.qmd')}\n\n```":  "\none\ntwo\n\n\none\ntwo\n\n",
		"```{r}\n#| child: _p.qmd\n```":               "\none\ntwo\n\n",
		"```{include} _p.qmd\n```":                    "\none\ntwo\n\n",
		"![[zh/Заметка]]":                             "\n中文\n\n",
		"```\n{{#include ../../code/x.py}}\n```":      "```\na\nb\nc\nd\n```",
		"```\n{{#include code/x.py:main}}\n```":       "```\nb\nc\n```",
		"```\n{{#include code/x.py:3}}\n```":          "```\nb\n```",
		"  ```\n  --8<-- \"code/x.py:in\"\n  ```":     "  ```\n  c\n  ```",
		"--8<-- \"docs/code/x.py:5\"":                 "\nc\nd\n\n",
		"::: {.hidden}\n![[_p]]\n:::":                 "::: {.hidden}\n\none\ntwo\n\n:::",
	} {
		if got := expand(lesson); got != want {
			t.Errorf("%q gives %q, want %q", lesson, got, want)
		}
	}
}

func TestNearMissesStayText(t *testing.T) {
	for _, lesson := range []string{
		"`{{< include _p.qmd >}}`", "<!-- {{< include _p.qmd >}} -->", "<!--\n{{< include none >}}\n-->", "```\n![[_p]]\n```",
		"![[x.png]]", "![[нет]]", "см. ![[_p]]", "```{r child='_p.qmd', eval=params$key}\n```", "```{r child=if (a) '_p.qmd'}\n```",
		`\{{#include _p.qmd}}`, `;--8<-- "_p.qmd"`,
	} {
		if got := expand(lesson); got != lesson {
			t.Errorf("%q gives %q", lesson, got)
		}
	}
}

func TestProblems(t *testing.T) {
	for lesson, want := range map[string]string{
		"x\n\n{{< include none.md >}}":        "error content/ru/a/l.md:3:1: none.md cannot be included: there is no such file",
		"```\n{{#include none.rs}}\n```":      "warning content/ru/a/l.md:2:1",
		"{{#include ../../../../x}}":          "it lies outside content/",
		"![[_loop]]":                          "content/ru/_loop.md:1:1: a/l.md cannot be included: these include each other",
		"# A\n\n![[#A]]":                      "in a circle",
		"![[b#^none]]":                        "it has no block ^none",
		"![[Заметка#Нет]]":                    `it has no heading "Нет"`,
		"{{#include code/x.py:20:30}}":        "it has 8 lines",
		"{{#include code/x.py:other}}":        `no section "other"`,
		strings.Repeat("![[_doubles]]\n", 40): "at most 1000 includes",
	} {
		if got := expand(lesson); !strings.Contains(got, want) {
			t.Errorf("%.60q gives %.300q, want %q", lesson, got, want)
		}
	}
}
