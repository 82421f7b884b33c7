package linked_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/sitetest"
)

// privateCase is a course, of which the secret must be in no output. Text that starts with "-> " is a symbolic link.
type privateCase struct {
	Name      string
	Files     map[string]string // from content/
	Secret    string
	Published []string
	Error     bool
}

func (c privateCase) load(t *testing.T, options site.Options) *site.Site {
	fsys := fstest.MapFS{"content/ru/plain.md": {Data: []byte("# Урок\n\nТекст.\n")}}
	for name, text := range c.Files {
		file := &fstest.MapFile{Data: []byte(text)}
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			file = &fstest.MapFile{Data: []byte(target), Mode: fs.ModeSymlink}
		}
		fsys[strings.TrimPrefix("content/"+name, "content/../")] = file
	}
	return site.NewBuilder(sitetest.Engine).Load(t.Context(), fsys, options)
}

// outputs joins the names and contents of all that is made of a course, but for the theme's own files.
func outputs(t *testing.T, s *site.Site) []byte {
	var all bytes.Buffer
	for _, name := range s.Paths() {
		content, err := s.File(name).Bytes(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		if !strings.HasPrefix(name, "assets/katex/") {
			fmt.Fprintf(&all, "\n%s\n%s", name, content)
		}
	}
	for _, root := range s.Course.Roots() {
		b, _ := book.New(s.Renderer, root, book.Options{})
		html, err := b.HTML(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprintf(&all, "\n%s\n%s", address.Book(root), html)
	}
	return all.Bytes()
}

func (c privateCase) run(t *testing.T) {
	s := c.load(t, site.Options{})
	problems, err := s.Check(t.Context(), nil)
	if err != nil || diag.HasErrors(problems) != c.Error {
		t.Fatalf("%v\n%s", err, diag.Report(problems))
	}
	if s.Course.MayShowSolutions() {
		return
	}
	// Even a build that keeps going after an error must not show the secret.
	all := outputs(t, s)
	if at := bytes.Index(all, []byte(cmp.Or(c.Secret, "SECRET"))); at >= 0 {
		t.Errorf("the secret is published: %s\nof the course %q", all[max(at-200, 0):min(at+20, len(all))], c.Files)
	}
	for _, text := range c.Files {
		if !c.Error && strings.Contains(text, "OPEN") && !bytes.Contains(all, []byte("OPEN")) {
			t.Errorf("open text is not published, of the course %q", c.Files)
		}
	}
	for _, name := range c.Published {
		if s.File(name) == nil {
			t.Errorf("%s is not published", name)
		}
	}
}

func TestPrivateCases(t *testing.T) {
	for _, file := range []string{"testdata/private.json", "testdata/private_files.json"} {
		var cases []privateCase
		raw, err := os.ReadFile(file)
		if err = cmp.Or(err, json.Unmarshal(raw, &cases)); err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			t.Run(c.Name, c.run)
		}
	}
}

func TestNotebookWithMisspeltBeginIsKeptBack(t *testing.T) {
	const cell = `{"cell_type": "code", "source": "### BEGN SOLUTION\nSECRET\n### END SOLUTION"}`
	privateCase{Files: map[string]string{"ru/a.ipynb": `{"nbformat": 4, "cells": [` + cell + `]}`}, Error: true}.run(t)
}

func TestPatternDoesNotReachAFileThatASolutionIncludes(t *testing.T) {
	privateCase{Published: []string{"ru/start.py"}, Files: map[string]string{
		"course.yaml": "files: '**/*.py'", "ru/answer.py": "SECRET\n", "ru/start.py": "OPEN\n",
		"ru/a.md": "---\nsolutions: false\n---\n> [!SOLUTION]\n> ```python\n> {{< include answer.py >}}\n> ```\n\n" +
			"```python\n{{< include start.py >}}\n```\n",
	}}.run(t)
}

func TestRefusesAFolderPageThatWithholdsOnlyItself(t *testing.T) {
	for front, want := range map[string]int{"solutions: false": 1, "solutions: false\ncascade: {solutions: false}": 0} {
		c := privateCase{Files: map[string]string{"ru/hw/index.md": "---\n" + front + "\n---\n", "ru/hw/a.md": ""}}
		if problems := c.load(t, site.Options{}).Problems(); diag.Count(problems, diag.Error) != want {
			t.Errorf("%q gives %s", front, diag.Report(problems))
		}
	}
}

func TestBookWithAnySolutionIsOutdatedOnceThatIsWithheld(t *testing.T) {
	texts := []string{"> [!EXERCISE]\n> - [ ] да\n> - [x] нет", "> [!EXERCISE]\n> <<answer 1>>"}
	for _, solution := range append(slices.Clone(secretsToPlant), "```mermaid\ngraph LR\n```", "<<value 7>>", "Текст.", "$x$") {
		texts = append(texts, "::: {.solution}\n"+solution+"\n:::")
	}
	for _, text := range texts {
		c := privateCase{Files: map[string]string{"ru/a.md": "$x$\n\n" + text + "\n", "NAME.svg": "<svg/>", "NAME.txt": ""}}
		printed, now := c.load(t, site.Options{}).Course, c.load(t, site.Options{NoSolutions: true}).Course
		if now.Fingerprints(now.Texts).Covers(printed.Fingerprints(printed.Texts)) {
			t.Errorf("a book keeps %q", text)
		}
	}
}

// In these, @ stands for what is planted, and NAME for a name of its own.
var (
	secretsToPlant = []string{
		"SECRET",
		"## SECRET\n\nТекст.",
		"$SECRET + 1$",
		"$$\nx = \\text{SECRET}\n$$",
		"`SECRET`",
		"[файл](/NAME.txt)",
		"![рисунок](/NAME.svg)",
		`<img src="/NAME.svg">`,
		"[[NAME.txt]]",
		"| a |\n|---|\n| SECRET |",
		"[текст](https://example.org/SECRET)",
		`<<map s=1 f=2 caption="SECRET">>`,
		"Сноска^[SECRET].",
		"```go\nSECRET\n```",
	}
	hiddenBlocks = []string{
		"<!--\n@\n-->", "%%\n@\n%%", "{% comment %}\n@\n{% endcomment %}", "{::comment}\n@\n{:/comment}", "{/*\n@\n*/}",
		":::: {.content-hidden}\n@\n::::", ":::: {.hidden}\n@\n::::", "<div hidden>\n\n@\n\n</div>", ":::: notes\n@\n::::",
		"<div style=\"display: none\">\n\n@\n\n</div>", "<aside class=\"notes\">\n\n@\n\n</aside>",
	}
	solutions = []string{
		":::: {.solution}\n@\n::::",
		"<details><summary>Показать решение</summary>\n\n@\n\n</details>",
		"# Решение 2\n\n@\n\n# Дальше",
		"<details>\n<summary>查看答案</summary>\n\n@\n\n</details>",
	}
	draftMarks = []string{
		"---\ndraft: true\n---\n", "---\nprivate: yes\n---\n", "+++\npublish = false\n+++\n", "{\"published\": false}\n",
		"---\npublishDate: 2999-01-01\n---\n", "---\nexpiryDate: 2001-01-01\n---\n",
	}
	privatePaths = []string{"_drafts/NAME.md", "private/NAME.md", "_NAME.md", "old/NAME.md", "exam/NAME.md"}
)

// plant adds a secret to a course, in a hidden place of a random kind.
func plant(random *rand.Rand, files map[string]string) {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	name, lang := fmt.Sprintf("n%d", len(files)), pick("ru/", "zh/")
	secret := strings.ReplaceAll(pick(secretsToPlant...), "NAME", name)
	files[name+".txt"] = "SECRET"
	files[name+".svg"] = `<svg xmlns="http://www.w3.org/2000/svg"><text>SECRET</text></svg>`
	around := func(block string) string {
		return "# Лист\n\nДо.\n\n" + strings.Replace(block, "@", secret, 1) + "\n\nOPEN\n"
	}
	switch random.IntN(4) {
	case 0:
		files[lang+name+".md"] = around(pick(hiddenBlocks...))
	case 1:
		files[lang+name+".md"] = "---\nsolutions: false\n---\n" + around(pick(solutions...))
	case 2:
		files[lang+name+".md"] = pick(draftMarks...) + "# SECRET\n\n" + secret + "\n"
	default:
		files[lang+strings.Replace(pick(privatePaths...), "NAME", name, 1)] = "# SECRET\n\n" + secret + "\n"
	}
}

func TestNoPlantedSecretIsPublished(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		files := map[string]string{"course.yaml": "exclude: ['*/old']\n", "ru/exam/index.md": draftMarks[0]}
		for range 25 {
			plant(random, files)
		}
		t.Run(fmt.Sprint(seed), privateCase{Files: files}.run)
	}
}

func TestThePreviewMarksAndServesWhatABuildKeepsBack(t *testing.T) {
	c := privateCase{Files: map[string]string{
		"ru/exam/index.md": draftMarks[1], "ru/exam/a.md": "[ключ](key.txt)", "ru/exam/key.txt": "1", "grades.csv": "1",
		"ru/sheet.md": "---\nsolutions: false\n---\n> [!SOLUTION]\n> [ответ](answer.txt)\n", "ru/answer.txt": "1",
	}}
	built, previewed := c.load(t, site.Options{}), c.load(t, site.Options{Drafts: true, MarkWithheld: true})
	for _, l := range previewed.Course.Lessons {
		if keptBack := built.Course.IsDraft(l.Lang, l.File.File); l.File.Draft != keptBack {
			t.Errorf("%s: marked is %v, and kept back is %v", l.Source.Path, l.File.Draft, keptBack)
		}
	}
	for _, name := range []string{"ru/exam/key.txt", "ru/answer.txt"} {
		if built.File(name) != nil || previewed.File(name) == nil {
			t.Errorf("%s should be in the preview alone", name)
		}
	}
	var kinds []string
	for _, kept := range built.Course.KeptBack() {
		kinds = append(kinds, kept.Kind)
	}
	if strings.Join(kinds, " ") != "lesson lesson solutions file file file" {
		t.Errorf("kept back: %+v", built.Course.KeptBack())
	}
}
