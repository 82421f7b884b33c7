package site

import (
	"bytes"
	"encoding/json"
	"image"
	"image/png"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/net/html"
)

// dialectCase is a lesson as another editor saves it. Math lists its formulas, or is null for at least one.
// Text and Absent apply to its prose, Files lie beside it, and each of Hrefs ends the address of some link.
type dialectCase struct {
	Name, Markdown, Lang       string
	Math                       [][2]string
	Text, Absent, Files, Hrefs []string
	Tags                       map[string]int
}

// shownLesson is what a page's article holds.
type shownLesson struct {
	prose strings.Builder
	math  [][2]string
	hrefs []string
	tags  map[string]int
}

func squeezed(tex string) string { return strings.Join(strings.Fields(tex), "") }

func (s *shownLesson) read(node *html.Node) {
	switch {
	case node.Type == html.TextNode:
		s.prose.WriteString(node.Data)
	case attribute(node, "class") == "katex":
		mode := "inline"
		for inner := range node.Descendants() {
			if inner.Data == "math" && attribute(inner, "display") == "block" {
				mode = "display"
			}
			if inner.Type == html.ElementNode && inner.Data == "annotation" {
				s.math = append(s.math, [2]string{mode, squeezed(textOf(inner))})
			}
		}
		return
	case node.Data == "a":
		href, _ := url.PathUnescape(attribute(node, "href"))
		s.hrefs = append(s.hrefs, href)
	}
	if node.Type == html.ElementNode {
		s.tags[node.Data]++
	}
	for child := range node.ChildNodes() {
		s.read(child)
	}
}

func (tc dialectCase) show(t *testing.T) *shownLesson {
	t.Helper()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	dir := "content/" + tc.Lang + "/"
	files := fstest.MapFS{dir + "a.md": {Data: []byte(tc.Markdown)}}
	for _, name := range tc.Files {
		files[dir+name] = &fstest.MapFile{Data: picture.Bytes()}
		if strings.HasSuffix(name, ".md") {
			files[dir+name].Data = nil
		}
	}
	return readArticle(t, published(t, builder().Load(t.Context(), files, Options{}))[tc.Lang+"/a/index.html"])
}

func readArticle(t *testing.T, page []byte) *shownLesson {
	t.Helper()
	all := elements(t, page)
	shown := &shownLesson{tags: map[string]int{}}
	shown.read(all[slices.IndexFunc(all, func(n *html.Node) bool { return n.Data == "article" })])
	return shown
}

func TestOtherEditorsNotesBuildUnedited(t *testing.T) {
	var cases []dialectCase
	raw, err := os.ReadFile("testdata/dialects.json")
	if err == nil {
		err = json.Unmarshal(raw, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, tc := range cases {
		t.Run(tc.Name, func(t *testing.T) { tc.check(t, tc.show(t)) })
	}
}

func (tc dialectCase) check(t *testing.T, shown *shownLesson) {
	t.Helper()
	for i := range tc.Math {
		tc.Math[i][1] = squeezed(tc.Math[i][1])
	}
	if tc.Math == nil && len(shown.math) == 0 || tc.Math != nil && !slices.Equal(shown.math, tc.Math) {
		t.Errorf("formulas %q, want %q", shown.math, tc.Math)
	}
	prose := strings.Join(strings.Fields(shown.prose.String()), " ")
	for _, words := range slices.Concat(tc.Text, tc.Absent) {
		if want := slices.Contains(tc.Text, words); strings.Contains(prose, words) != want {
			t.Errorf("%q in %q: want %v", words, prose, want)
		}
	}
	for name, want := range tc.Tags {
		if shown.tags[name] != want {
			t.Errorf("%d <%s>, want %d", shown.tags[name], name, want)
		}
	}
	for _, end := range tc.Hrefs {
		if !slices.ContainsFunc(shown.hrefs, func(href string) bool { return strings.HasSuffix(href, end) }) {
			t.Errorf("none of %q ends in %q", shown.hrefs, end)
		}
	}
}
