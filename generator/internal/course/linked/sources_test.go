package linked_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/linked"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/sitetest"
)

// notebookOf joins cells, which markdownCell and codeCell write.
func notebookOf(cells ...string) string {
	return `{"nbformat": 4, "nbformat_minor": 4, "metadata": {"widgets": "SECRET"}, "cells": [` +
		strings.Join(cells, ",") + "]}"
}

func markdownCell(text, more string) string {
	return fmt.Sprintf(`{"cell_type": "markdown", "source": %q %s}`, text, more)
}

// codeCell prints a word, and draws a picture that holds it.
func codeCell(code, word, tags string) string {
	return fmt.Sprintf(`{"cell_type": "code", "source": %q, "metadata": {"tags": [%s]}, "outputs": [
		{"output_type": "stream", "name": "stdout", "text": %q},
		{"output_type": "display_data", "metadata": {}, "data": {"image/svg+xml": "<svg>%[3]s</svg>"}}]}`, code, tags, word)
}

func TestNothingHiddenLeavesByAnotherWay(t *testing.T) {
	const withholding = "---\nsolutions: false\n---\n"
	open, sheet := markdownCell("## Задача\n\nOPEN", ""), markdownCell(withholding, "")
	attached := fmt.Sprintf(`, "attachments": {"k.svg": {"image/svg+xml": %q}}`,
		base64.StdEncoding.EncodeToString([]byte("<svg>SECRET</svg>")))
	notebook := func(cells ...string) map[string]string {
		return map[string]string{"ru/a.ipynb": notebookOf(append(cells, open)...)}
	}
	for name, files := range map[string]map[string]string{
		"removed cell":   notebook(codeCell("SECRET", "SECRET", `"remove_cell"`)),
		"removed input":  notebook(codeCell("SECRET", "x", `"remove-input"`)),
		"removed output": notebook(codeCell("x", "SECRET", `"remove-output"`)),
		"options":        notebook(codeCell("#| echo: false\nSECRET", "x", ""), codeCell("#| include: false", "SECRET", "")),
		"echo for all":   notebook(markdownCell("---\nexecute:\n  echo: false\n---", ""), codeCell("SECRET", "x", "")),
		"echo of another format": notebook(codeCell("SECRET", "x", ""),
			`{"cell_type": "raw", "source": "---\nexecute: {echo: false}\nformat: {pdf: {echo: true}}\n---"}`),
		"a slide's notes": notebook(markdownCell("SECRET", `, "metadata": {"slideshow": {"slide_type": "notes"}}`)),
		"nbdev":           notebook(codeCell("#hide\nSECRET", "SECRET", "")),
		"a misspelt tag":  notebook(sheet, codeCell("SECRET", "SECRET", `"soluton"`)),
		"an output's metadata": notebook(`{"cell_type": "code", "source": "x", "outputs": [
			{"output_type": "display_data", "metadata": {"a": "SECRET"}, "data": {"text/plain": "1"}}]}`),
		"front matter":    notebook(markdownCell("---\nnote: SECRET\n---\ntext", "")),
		"tagged solution": notebook(sheet, codeCell("SECRET", "SECRET", `"solution"`)),
		"nbgrader": notebook(sheet,
			codeCell("def f():\n  ### BEGIN SOLUTION\n  SECRET\n  ### END SOLUTION", "SECRET", "")),
		"hidden tests": notebook(codeCell("x\n### BEGIN HIDDEN TESTS\nSECRET\n### END HIDDEN TESTS", "SECRET", "")),
		"over cells": notebook(sheet, markdownCell("# BEGIN SOLUTION", ""), codeCell("SECRET", "SECRET", ""),
			markdownCell("# END SOLUTION", "")),
		"a section":       notebook(sheet, markdownCell("## Решение\n\nSECRET", ""), codeCell("SECRET", "SECRET", "")),
		"a callout":       notebook(sheet, markdownCell("text\n\n> [!SOLUTION]\n> SECRET ![](attachment:k.svg)", attached)),
		"an answer":       notebook(sheet, markdownCell("<<calc id=c SECRET=3>>\n\n<<answer c.SECRET>>", "")),
		"speaker's notes": notebook(markdownCell("---\nslides: true\n---\n::: notes\nSECRET\n:::", "")),
		"a footnote":      notebook(sheet, markdownCell("> [!SOLUTION]\n> x[^1]", ""), markdownCell("[^1]: SECRET", "")),
		"a comment":       notebook(markdownCell("text <!-- SECRET ![](attachment:k.svg) -->", attached)),
		"an unused image": notebook(markdownCell("text", attached)),
		"a hidden box": notebook(markdownCell("::: {.hidden}", ""), codeCell("SECRET", "SECRET", ""),
			markdownCell(":::", "")),
		"a comment and an include": {
			"ru/a.ipynb": notebookOf(markdownCell("{{< include _p.md >}}\n\n%% SECRET %%", ""), open), "ru/_p.md": "part",
		},
		"echo for the project": {
			"ru/a.ipynb": notebookOf(codeCell("SECRET", "x", ""), open), "ru/_quarto.yml": "execute:\n  echo: false\n",
		},
		"a chunk, by the project": {
			"ru/a.qmd": "OPEN\n\n```{r}\nSECRET\n```", "_metadata.yml": "execute:\n  echo: false\n",
		},
		"another format":     {"ru/a.md": "OPEN [n](a.ipynb)", "ru/a.ipynb": notebookOf(codeCell("SECRET", "SECRET", ""))},
		"a draft notebook":   {"ru/a.md": "OPEN", "ru/b.ipynb": notebookOf(markdownCell("---\ndraft: true\n---\nSECRET", ""))},
		"a stray notebook":   {"ru/a.md": "OPEN", "b.ipynb": notebookOf(), "ru/_c.ipynb": notebookOf()}, // by metadata
		"an included draft":  {"ru/a.md": "OPEN\n\n![[b]]", "ru/b.md": "---\ndraft: true\n---\nSECRET"},
		"a private part":     {"ru/a.md": "OPEN\n\n{{#include private/_b.md}}", "ru/private/_b.md": "SECRET"},
		"an included sheet":  {"ru/a.md": "OPEN\n\n![[b]]", "ru/b.md": withholding + "> [!SOLUTION]\n> SECRET"},
		"a part's comment":   {"ru/a.md": "OPEN\n\n![[_b]]", "ru/_b.md": "---\nkey: SECRET\n---\n%% SECRET %%"},
		"a comment as code":  {"ru/a.md": "OPEN\n\n```\n{{#include _b.md}}\n```", "ru/_b.md": "<!-- SECRET -->"},
		"lines of a comment": {"ru/a.md": "OPEN\n\n{{#include _b.md:2}}", "ru/_b.md": "<!--\nSECRET\n-->"},
		"in a comment":       {"ru/a.md": "OPEN\n\n<!--\n![[_b]]\n-->", "ru/_b.md": "<!-- x -->\n\nSECRET"},
		"in a solution":      {"ru/a.md": withholding + "OPEN\n\n> [!SOLUTION]\n> ![[_b]]\n![[_b]]", "ru/_b.md": "x\n\nSECRET"},
		"under a heading":    {"ru/a.md": withholding + "OPEN\n\n## Решение\n\n![[_b]]", "ru/_b.md": "# x\n\nSECRET"},
	} {
		t.Run(name, func(t *testing.T) {
			files["course.yaml"] = `files: ["**"]`
			s := site.NewBuilder(sitetest.Engine).Load(t.Context(), sitetest.Files(files).FS(), site.Options{})
			secretAttachment := []byte(attached[strings.LastIndex(attached, ` "`)+2 : len(attached)-3])
			for _, path := range s.Paths() {
				content, err := s.File(path).Bytes(t.Context())
				if err != nil || bytes.Contains(content, []byte("SECRET")) ||
					bytes.Contains(content, secretAttachment) {
					t.Errorf("%s holds the secret, or fails: %v", path, err)
				}
				if (path == "ru/a/index.html" || path == "ru/a.ipynb") && !bytes.Contains(content, []byte("OPEN")) {
					t.Errorf("%s has lost its open text", path)
				}
			}
		})
	}
}

func TestProblemsStandWhereTheTextWasWritten(t *testing.T) {
	s := site.NewBuilder(sitetest.Engine).Load(t.Context(), sitetest.Files{
		"ru/a.ipynb": notebookOf(codeCell("x", "y", ""), markdownCell("text\n\nsee [b](none.md)\n\n![[_p]]", "")),
		"ru/_p.md":   "---\na: b\n---\n\n> [c](gone.md)",
	}.FS(), site.Options{})
	var places []string
	for _, p := range diag.Sorted(linked.TextProblems(s.Course.Texts)) {
		places = append(places, p.Place()+" "+p.Excerpt)
	}
	want := "content/ru/_p.md:5:3 > [c](gone.md); content/ru/a.ipynb:cell 2:3:5 see [b](none.md)"
	if got := strings.Join(places, "; "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
