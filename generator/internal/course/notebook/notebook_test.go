package notebook

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
)

func read(text string) (n *Notebook, problems string) {
	isKey := func(key string) bool { return key == "title" || key == "draft" }
	n = Read(diag.NewSource("a.ipynb", text), isKey, nil, func(p diag.Problem) {
		problems += fmt.Sprintf("%s %s: %s\n", p.Severity, p.Place(), p.Message)
	})
	return n, problems
}

func withCells(cells string) string { return `{"nbformat": 4, "cells": [` + cells + `]}` }

func withOutputs(outputs string) string {
	return withCells(`{"cell_type": "code", "source": "", "outputs": [` + outputs + `]}`)
}

func withData(data string) string {
	return withOutputs(
		`{"output_type": "display_data", "metadata": {"image/png": {"width": 40}}, "data": {` + data + `}}`,
	)
}

func TestMarkdown(t *testing.T) {
	const png, file = `"image/png": "QUJD\n"`, "cell-images/b5d4045c3f466fa9.png" // of ABC
	for _, c := range [][2]string{
		{
			withCells(`{"cell_type": "markdown", "source": ["a\r\n", "b"]}, {"cell_type": "code", "source": "\nx\n\n"}`),
			"a\nb\n\n\n```python\nx\n```",
		},
		{withCells("{\"cell_type\": \"markdown\", \"source\": \"```r\\nx\"}"), "```r\nx\n```"},
		{
			withCells("{\"cell_type\": \"code\", \"source\": \"#| label: a\\ns = '```'\"}"),
			"````python\ns = '```'\n````",
		},
		{withCells(`{"cell_type": "code", "source": "\n### BEGIN HIDDEN TESTS\nx\n### END HIDDEN TESTS\n\n"}`), ""},
		{withCells(`{"cell_type": "code", "source": "x\n# | a | b |"}`), "```python\nx\n# | a | b |\n```"},
		{
			withCells(`{"cell_type": "code", "source": "x", "metadata": {"tags": ["hide-input"]}}`),
			":::::::: {.details}\n```python\nx\n```\n\n::::::::",
		},
		{
			withCells(`{"cell_type": "markdown", "source": "a\n=== BEGIN SOLUTION ===\nb\n=== END SOLUTION ==="}`),
			"a\n\n\n> [!SOLUTION]\n> \n> b\n> \n>",
		},
		{
			withCells(`{"cell_type": "markdown", "source": "![](attachment:a%20b.png)", "attachments": {"a b.png": {` +
				png + `}}}`),
			"![](" + file + ")",
		},
		{
			withCells(`{"cell_type": "markdown", "source": "<img src=\"data:image/png;base64,QUJD\">"}`),
			`<img src="` + file + `">`,
		},
		{
			`{"nbformat": 4, "metadata": {"draft": true, "title": "B"}, "cells": [{"cell_type": "raw", "source": "---\ntitle: A\n---"}]}`,
			"---\ntitle: A\ndraft: true\n---",
		},

		{
			withOutputs(`{"output_type": "stream", "text": "\u001b[1ma"}, {"output_type": "stream", "text": "b\n1%\r9%\n"}`),
			"```output\nab\n9%\n```",
		},
		{
			withOutputs(`{"output_type": "error", "traceback": ["at 1", "ValueError"]}`),
			"```output\nat 1\nValueError\n```",
		},
		{
			withData(png + `, "text/plain": "<Figure>"`),
			`<p class="output"><img src="` + file + `" alt="" width="40"></p>`,
		},
		{
			withData(png + `, "text/html": "<script>x</script>", "application/vnd.plotly.v1+json": {}`),
			`<p class="output"><img src="` + file + `" alt="" width="40"></p>`,
		},
		{withData(png + `, "text/latex": "$\\displaystyle x^2$"`), "$$ x^2$$"},
		{withData(`"text/latex": "\\begin{tabular}", "text/markdown": "**1**"`), "**1**"},
		{withData(`"text/html": "<style>a{}</style>", "text/plain": "<IPython.HTML>"`), ""},
		{withData(`"text/html": "<input><label>Ridge</label>", "text/plain": "Ridge()"`), "```output\nRidge()\n```"},
		{
			withData(`"text/html": "<table onclick=x><tr><td>$1\n\n$2<i hidden>k</i></table><button>b</button><script>x</script>"`),
			`<div class="output"><table><tbody><tr><td>&#36;1&#10;&#10;&#36;2</td></tr></tbody></table></div>`,
		},
	} {
		notebook, want := c[0], c[1]
		if n, problems := read(notebook); problems != "" || strings.TrimSpace(n.Markdown.Text) != want {
			t.Errorf("%s\ngives %q, want %q\n%s", notebook, n.Markdown.Text, want, problems)
		}
	}
}

func TestLongOutputsFoldAndLoseNothing(t *testing.T) {
	n, _ := read(withOutputs(`{"output_type": "stream", "text": "` + strings.Repeat(`line\n`, 100) + `"}`))
	shown, folded, _ := strings.Cut(n.Markdown.Text, "{.details}")
	if strings.Count(shown, "line") != 15 || strings.Count(folded, "line") != 85 {
		t.Errorf("got %s", n.Markdown.Text)
	}
}

func TestProblems(t *testing.T) {
	widget := `{"output_type": "display_data", "data": {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "x"}}`
	for _, c := range [][2]string{
		{"{\"cells\": [\n<<<<<<< HEAD\n]}", "error a.ipynb:2:1: the notebook is damaged: invalid character '<'"},
		{`{"cells": [{"cell_type": "code"`, "error a.ipynb:1:31: the notebook is damaged: unexpected end"},
		{"", "error a.ipynb:1:1: the notebook is damaged"},
		{`{"nbformat": 3, "worksheets": []}`, "not a notebook of format 4"},
		{
			withCells(`{"cell_type": "raw"}, {"outputs": 3}`),
			`a.ipynb:cell 2:1:1: the notebook is damaged: "outputs" cannot be a JSON number`,
		},
		{withCells(`null`), "error a.ipynb:cell 1:1:1: the notebook is damaged"},
		{
			withCells(`{"cell_type": "code", "source": "# SOLUTION START"}`),
			"error a.ipynb:cell 1:1:1: this BEGIN SOLUTION is not closed",
		},
		{
			withCells(`{"cell_type": "code", "source": "x\n# BEGIN SOLUTION"}`),
			"error a.ipynb:cell 1:2:1: this BEGIN SOLUTION is not closed",
		},
		{withCells(`{"cell_type": "raw", "source": "x"}`), "a raw cell is left out"},
		{withCells(`{"cell_type": "code", "source": "# BEGIN SOLUTON\n# END SOLUTION"}`), "1:2:1: this END SOLUTION closes"},
		{
			withCells("{\"cell_type\": \"markdown\", \"source\": \"`<!--` <!-- a -->\\n<!-- b\"}"),
			"error a.ipynb:cell 1:2:1: this comment",
		},
		{withData(`"image/png": "*"`), "warning a.ipynb:cell 1:1:1: a picture of this cell is damaged"},
		{
			withOutputs(widget + "," + widget),
			"note a.ipynb:cell 1:1:1: scripts and widgets are left out, in 2 outputs",
		},
	} {
		notebook, want := c[0], c[1]
		if _, problems := read(notebook); !strings.Contains(problems, want) || strings.Count(problems, "\n") != 1 {
			t.Errorf("%s\ngives %q, want %q", notebook, problems, want)
		}
	}
}

// The keys wanted are those that nbformat's schema requires and allows.
func TestDownload(t *testing.T) {
	n, _ := read(withCells(`{"cell_type": "markdown", "id": "a", "source": "text"},
		{"cell_type": "code", "source": "def f():\n  # BEGIN SOLUTION\n  return 1\n  # END SOLUTION", "outputs": [
			{"output_type": "execute_result", "execution_count": null, "metadata": {}, "data": {"text/plain": "1"}}]}`))
	const start = `{"cells":[{"cell_type":"markdown","metadata":{},"source":["text"]},` +
		`{"cell_type":"code","execution_count":null,"metadata":{},`
	const end = `}],"metadata":{},"nbformat":4,"nbformat_minor":4}`
	for withholds, want := range map[bool]string{
		true: `"outputs":[],"source":["def f():\n","  # …"]`,
		false: `"outputs":[{"data":{"text/plain":"1"},"execution_count":null,"metadata":{},"output_type":"execute_result"}],` +
			`"source":["def f():\n","  return 1"]`,
	} {
		var parsed any
		err := json.Unmarshal(n.Download(nil, withholds), &parsed)
		if sorted, _ := json.Marshal(parsed); err != nil || string(sorted) != start+want+end {
			t.Errorf("withholding %v: got %s, %v", withholds, sorted, err)
		}
	}
}

func TestTheDownloadGivesNoChoiceAwayAndKeepsStubs(t *testing.T) {
	n, _ := read(withCells(`{"cell_type": "markdown", "source": "> - [x] a"},
		{"cell_type": "markdown", "source": "YOUR ANSWER HERE", "metadata": {"nbgrader": {"solution": true}}},
		{"cell_type": "markdown", "source": "SECRET", "metadata": {"nbgrader": {"solution": true}}},
		{"cell_type": "code", "source": "", "outputs": [{"data": {"text/html": "<b>a</b><!-- SECRET -->"}}]}`))
	got := string(n.Download(nil, true))
	if !strings.Contains(got, "> - [ ] a") || !strings.Contains(got, "YOUR ANSWER") || strings.Contains(got, "SECRET") {
		t.Errorf("got %s", got)
	}
}

func TestWithFrontMatter(t *testing.T) {
	n, _ := read(withCells(`{"cell_type": "markdown", "source": "---\ntitle: A\n---\ntext"}`))
	twin, _ := read(string(n.WithFrontMatter("---\ndraft: true\n---\n")))
	if got := strings.Join(strings.Fields(twin.Markdown.Text), " "); got != "--- draft: true --- text" {
		t.Errorf("got %s", got)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(
		"---\na: b\n---\n![](attachment:a) ![](data:image/png;base64,QQ==)\n# BEGIN SOLUTION\n```",
		"<table><tr><td>a",
	)
	f.Fuzz(func(t *testing.T, source, output string) {
		text, _ := json.Marshal(source)
		shown, _ := json.Marshal(output)
		n, problems := read(
			withCells(fmt.Sprintf(`{"cell_type": "markdown", "source": %s}, {"cell_type": "code", "source": %[1]s,
			"outputs": [{"data": {"text/html": %s}}, {"data": {"text/markdown": %[2]s}}]}`, text, shown)),
		)
		if n == nil || !json.Valid(n.Download([]diag.Range{{End: len(n.Markdown.Text) / 2}}, true)) {
			t.Errorf("no download: %s", problems)
		}
	})
}

// BenchmarkRead reads 30 MB, nearly all of it pictures.
func BenchmarkRead(b *testing.B) {
	picture := base64.StdEncoding.EncodeToString(make([]byte, 225_000))
	output := `{"output_type": "display_data", "data": {"image/png": "` + picture + `"}}`
	text := withOutputs(strings.Repeat(output+",", 99) + output)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		read(text)
	}
}
