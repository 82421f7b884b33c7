package markdown

import (
	"encoding/json"
	"flag"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/yuin/goldmark"
	gmhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"
)

func readJSON[T any](t testing.TB, path string) (value T) {
	t.Helper()
	raw, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(raw, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

type readingCase struct {
	Name, Markdown string
	Math           [][2]string
	Text, Absent   []string
	Tags           map[string]int
}

func TestReadingCases(t *testing.T) {
	markup := regexp.MustCompile(`(?s)<m>.*?</m>|<d>.*?</d>|<[^>]*>`)
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	for _, tc := range readJSON[[]readingCase](t, "testdata/cases.json") {
		t.Run(tc.Name, func(t *testing.T) {
			doc := parseText(tc.Markdown, Options{})
			page := doc.HTML(echoView)
			var got, want []string
			for _, f := range doc.Formulas {
				got = append(got, fmt.Sprint(f.Display, squeeze(f.Text)))
			}
			for _, m := range tc.Math {
				want = append(want, fmt.Sprint(m[0] == "display", squeeze(m[1])))
			}
			if !slices.Equal(got, want) {
				t.Errorf("formulas %q, want %q", got, want)
			}
			prose := strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(page, ""))), " ")
			for _, s := range tc.Text {
				if !strings.Contains(prose, s) {
					t.Errorf("%q lacks %q", prose, s)
				}
			}
			for _, s := range tc.Absent {
				if strings.Contains(prose, s) {
					t.Errorf("%q has %q", prose, s)
				}
			}
			for name, n := range tc.Tags {
				if got := strings.Count(page, "<"+name+">") + strings.Count(page, "<"+name+" "); got != n {
					t.Errorf("%d <%s>, want %d, in %s", got, name, n, page)
				}
			}
		})
	}
}

// Each file in testdata/constructs holds pairs of NAME.md and NAME.html. Problems follow the HTML, after "! ".
func TestConstructs(t *testing.T) {
	paths, _ := filepath.Glob("testdata/constructs/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for pair := range slices.Chunk(archive.Files, 2) {
			t.Run(filepath.Base(path)+"/"+pair[0].Name, func(t *testing.T) {
				doc := parseText(string(pair[0].Data), optionsOf(pair[0].Name))
				var got strings.Builder
				got.WriteString(strings.TrimSpace(doc.HTML(echoView)) + "\n")
				for _, p := range doc.Problems {
					fmt.Fprintf(&got, "! %d:%d: %s: %s\n", p.Line, p.Column, p.Severity, p.Message)
				}
				if *update {
					pair[1].Data = []byte(got.String())
				} else if got.String() != string(pair[1].Data) {
					t.Errorf("got\n%swant\n%s", &got, pair[1].Data)
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

var update = flag.Bool("update", false, "rewrite the HTML of the cases; read the changes before you keep them")

// optionsOf reads a case's options from the start of its name.
func optionsOf(name string) Options {
	word, _, _ := strings.Cut(strings.TrimSuffix(name, ".md"), "-")
	return map[string]Options{
		"breaks":   {Breaks: true},
		"unsafe":   {UnsafeHTML: true},
		"withheld": {Solutions: SolutionsOmitted},
		"marked":   {Solutions: SolutionsMarked},
	}[word]
}

// commonMarkDepartures are the examples of the specification that we read differently on purpose.
var commonMarkDepartures = map[int]string{
	12: `\[\\\] is display math`,

	608: "GitHub's autolinks", 611: "GitHub's autolinks", 612: "GitHub's autolinks",

	21: respelt, 31: respelt, 153: respelt, 344: respelt, 617: respelt, 630: respelt, 631: respelt, 642: respelt, 643: respelt,

	150: inHTML, 151: inHTML, 155: inHTML, 159: inHTML, 161: inHTML, 162: inHTML, 163: inHTML, 164: inHTML, 165: inHTML, 166: inHTML,
	186: inHTML, 189: inHTML,

	590: "an embed of Obsidian",
}

const (
	respelt = "a tag with a link or an id is written anew, as those depend on the page"
	inHTML  = "Markdown in HTML, or right under it, is read"
)

// escapingResolver writes URLs as goldmark does.
type escapingResolver struct{ echoResolver }

func (escapingResolver) Link(l *Link) Target {
	return Target{URL: string(util.URLEscape([]byte(l.Destination), false))}
}

func TestCommonMarkIsUnchanged(t *testing.T) {
	dir, err := exec.Command("go", "list", "-m", "-f", "{{.Dir}}", "github.com/yuin/goldmark").Output()
	if err != nil {
		t.Fatal(err)
	}
	type example struct {
		Markdown string
		Example  int
	}
	examples := readJSON[[]example](t, filepath.Join(strings.TrimSpace(string(dir)), "_test", "spec.json"))
	if len(examples) < 600 {
		t.Fatalf("only %d examples", len(examples))
	}
	plain := goldmark.New(goldmark.WithRendererOptions(gmhtml.WithUnsafe()))
	// Colours in code, focusable code blocks and the spelling of a quotation mark are presentation, not reading.
	colour := regexp.MustCompile(`<span class="code-\w+">([^<]*)</span>`)
	spelling := strings.NewReplacer(` tabindex="0"`, "", "&#34;", "&quot;", "&#39;", "'")
	comment := regexp.MustCompile(`(?s)<!(?:-->|--->|--.*?-->)`) // is never published
	view := echoView
	view.Resolver = escapingResolver{}
	for _, e := range examples {
		var want strings.Builder
		if err := plain.Convert([]byte(e.Markdown), &want); err != nil {
			t.Fatal(err)
		}
		got := spelling.Replace(colour.ReplaceAllString(parseText(e.Markdown, Options{UnsafeHTML: true}).HTML(view), "$1"))
		same := got == comment.ReplaceAllString(want.String(), "")
		if reason, departs := commonMarkDepartures[e.Example]; departs == same {
			t.Errorf("example %d (listed as %q):\n%s got %q\nwant %q", e.Example, reason, e.Markdown, got, &want)
		}
	}
}
