package markdown_test

import (
	"encoding/json"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	gmhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/util"

	"urok/generator/internal/markdown"
	"urok/generator/internal/testkit/markdowntest"
)

var echoView = markdowntest.EchoView

func TestCases(t *testing.T) { markdowntest.RunCases(t) }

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
			doc := markdowntest.Parse(tc.Markdown, markdown.Options{})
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

// commonMarkDepartures are the examples of the specification that we read differently on purpose.
var commonMarkDepartures = map[int]string{
	12: `\[\\\] is display math`,

	608: "GitHub's autolinks", 611: "GitHub's autolinks", 612: "GitHub's autolinks",

	21: respelt, 31: respelt, 153: respelt, 344: respelt, 617: respelt, 630: respelt, 631: respelt, 642: respelt,
	643: respelt,

	150: inHTML, 151: inHTML, 155: inHTML, 159: inHTML, 161: inHTML, 162: inHTML, 163: inHTML, 164: inHTML, 165: inHTML,
	166: inHTML,
	186: inHTML, 189: inHTML,

	44: "a break between cells of MyST", 55: "dashes", 297: "a sublist that is indented less than its item's text",

	356: "an asterisk between digits is a product", 590: "an embed of Obsidian",
}

const (
	respelt = "a tag with a link or an id is written anew, as those depend on the page"
	inHTML  = "Markdown in HTML, or right under it, is read"
)

// escapingResolver writes URLs as goldmark does.
type escapingResolver struct{ markdown.Resolver }

func (escapingResolver) Link(l *markdown.Link) markdown.ResolvedLink {
	return markdown.ResolvedLink{URL: string(util.URLEscape([]byte(l.Destination), false))}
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
	view.Resolver = escapingResolver{echoView.Resolver}
	for _, e := range examples {
		var want strings.Builder
		if err := plain.Convert([]byte(e.Markdown), &want); err != nil {
			t.Fatal(err)
		}
		got := spelling.Replace(colour.ReplaceAllString(markdowntest.Parse(e.Markdown,
			markdown.Options{UnsafeHTML: true}).HTML(view), "$1"))
		same := got == comment.ReplaceAllString(want.String(), "")
		if reason, departs := commonMarkDepartures[e.Example]; departs == same {
			t.Errorf("example %d (listed as %q):\n%s got %q\nwant %q", e.Example, reason, e.Markdown, got, &want)
		}
	}
}
