package preview

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"

	"urok/generator/internal/publish/site"
	"urok/generator/internal/tex"
)

// The pieces lean on one another across files, so that most edits also change pages whose own source stays the same.
var (
	lessonNames = []string{"ru/a", "ru/b", "ru/index", "ru/part/c", "ru/part/index", "zh/a", "zh/b", "zh/part/c"}
	frontMatter = []string{
		"", "", "weight: -1", "weight: 9", "draft: true", "title: Named $x$", "number: 7", "aliases: [old]", "weight: [",
	}
	blocks = []string{
		"# Title",
		"## Section {#section}",
		"Plain words.",
		`$\vect{x}$`,
		`$\farc12$`,
		"line one\nline two",
		"<iframe src=x></iframe>",
		`$$E = 1 \label{eq:one}$$`,
		`$$F = 2 \label{eq:two}$$`,
		`See \eqref{eq:one} and $\eqref{eq:two}$.`,
		`$\newcommand{\own}{y}$`,
		`$\own$`,
		"[](/a.md) [](b.md#section) [c](part/c.md)",
		"![Picture](pic.svg)",
		"As in [@b; @a].",
		`\cite{a}`,
		`## Norm $\vect{w}_1$`,
		"<<map s=7 f=3 id=coin>>",
		"<<value coin.mle>>",
		"<<plot data=points.csv x=x y=y>>",
		"> [!solution]\n> Hidden $z$.",
	}
	otherFiles = []struct {
		name  string
		texts []string
	}{
		{"content/course.yaml", []string{
			"title: Course", `macros: {\vect: '\mathbf{#1}'}`, `macros: {\vect: '\vec{#1}'}`, "decimal: point\nbreaks: true",
			"source: zh\nunsafe_html: true", "base_url: https://example.org/course/", "titel: [",
		}},
		{"content/glossary.yaml", []string{
			"- {en: prior, ru: {name: приор}, zh: {name: 先验}}", "- [",
			`- {en: prior, ru: {name: априорное, definition: 'Закон $\vect{p}$, [](a.md)'}, zh: {name: 先验}}`,
		}},
		{
			"content/references.bib",
			[]string{"@book{a, title={One}}", "@book{b, title={$x$}}\n@book{a, title={Two}}", "@book{a, title={"},
		},
		{"content/data/points.csv", []string{"x,y\n1,2\n2,3\n", "x,y\n1,5\n2,1\n", "x,y\n1,\"2\n"}},
		{"content/ru/points.csv", []string{"x,y\n0,0\n4,4\n"}},
		{"content/ru/pic.svg", []string{`<svg width="1" height="1"/>`, `<svg width="20" height="20"/>`}},
		{"templates/custom.css", []string{"p { margin: 0 }", "p { margin: 1em }"}},
		{"templates/strings/own.yaml", []string{"figure.title: {ru: 'Илл. {0}', zh: '插图 {0}'}", "figure.title: ["}},
		{"templates/page.html", []string{"{{template `head` .}}<body>{{.Heading}}{{.Body}}</body>", "{{if}}"}},
	}
)

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func randomLesson(random *rand.Rand) string {
	parts := []string{"---\n" + pick(random, frontMatter) + "\n---"}
	for range 1 + random.IntN(7) {
		parts = append(parts, pick(random, blocks))
	}
	return strings.Join(parts, "\n\n")
}

// editAtRandom spares one lesson, so that there always is a site.
func (a *author) editAtRandom(random *rand.Rand) string {
	lesson := func() string { return "content/" + pick(random, lessonNames) + ".md" }
	name, other := lesson(), pick(random, otherFiles)
	switch random.IntN(12) {
	case 0:
		name = pick(random, []string{name, "content/ru/part", "content/zh", "templates", other.name})
		a.remove(name)
		return "remove " + name
	case 1:
		to := lesson()
		_ = os.Rename(a.path(name), a.path(to)) // the lesson may not exist
		return "move " + name + " to " + to
	case 2, 3, 4, 5, 6:
		a.write(other.name, pick(random, other.texts))
		return "write " + other.name
	}
	a.write(name, randomLesson(random))
	return "write " + name
}

var injected = regexp.MustCompile(`<(script|link) [^>]*"/\.urok/.*\n`)

// differenceFrom compares what is served with a site, and checks that the former files that it lacks are gone.
func (a *author) differenceFrom(clean *site.Site, former map[string]bool) string {
	for name := range former {
		got, f := a.get("/"+name), clean.File(name)
		if f == nil {
			if got.status != http.StatusNotFound {
				return name + " is still served"
			}
			continue
		}
		want, err := f.Bytes(a.Context())
		a.must(err)
		if path.Ext(name) == ".html" {
			problems, err := clean.ProblemsOf(a.Context(), f)
			a.must(err)
			overlay := string(renderProblems(problems))
			if !strings.Contains(got.body, overlay) {
				return name + " lacks its problems:\n" + overlay
			}
			got.body = injected.ReplaceAllString(strings.Replace(got.body, overlay, "", 1), "")
		}
		if got.body != string(want) {
			at := 0
			for at < min(len(want), len(got.body)) && want[at] == got.body[at] {
				at++
			}
			return fmt.Sprintf("from byte %d, %s is served as\n%.300s\nbut built as\n%.300s", at, name, got.body[at:], want[at:])
		}
	}
	return ""
}

func TestRandomEditsEqualACleanBuild(t *testing.T) {
	t.Parallel()
	steps := 30
	if testing.Short() {
		steps = 10
	}
	cleanEngine := tex.NewEngine("")
	t.Cleanup(cleanEngine.Close)
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			course := files{"content/ru/z.md": strings.Join(blocks, "\n\n")}
			for _, name := range lessonNames {
				course["content/"+name+".md"] = randomLesson(random)
			}
			a := preview(t, course, hasty)
			published := map[string]bool{}
			for step := range steps {
				for range 1 + random.IntN(2) {
					t.Log(step, a.editAtRandom(random))
				}
				clean := site.NewBuilder(cleanEngine).Load(t.Context(), os.DirFS(a.dir), site.Options{Drafts: true})
				for _, name := range clean.Paths() {
					if path.Ext(name) != ".woff2" {
						published[name] = true
					}
				}
				a.eventually(func() string { return a.differenceFrom(clean, published) })
			}
		})
	}
}
