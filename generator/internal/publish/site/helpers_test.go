package site

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"golang.org/x/net/html"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/tex"
)

// repository is the root of this repository, which is also a course.
const repository = "../../../.."

// engine is shared, so that no formula is typeset twice.
var engine = tex.NewEngine("")

func TestMain(m *testing.M) {
	defer engine.Close()
	m.Run()
}

var builder = sync.OnceValue(func() *Builder { return NewBuilder(engine) })

// ownCourse loads the repository's course.
func ownCourse(t *testing.T, baseURL string) *Site {
	t.Helper()
	if testing.Short() {
		t.Skip("the whole course takes seconds to typeset")
	}
	return builder().Load(t.Context(), os.DirFS(repository), Options{BaseURL: baseURL})
}

// sample loads a course of testdata.
func sample(t *testing.T, name, baseURL string) *Site {
	return NewBuilder(engine).Load(t.Context(), os.DirFS(filepath.Join("testdata", name)), Options{BaseURL: baseURL})
}

// published makes every file of a site, which must have no problem.
func published(t *testing.T, s *Site) map[string][]byte {
	t.Helper()
	problems, err := s.Check(t.Context(), nil)
	if problems, _ = diag.SplitNotes(problems); err != nil || len(problems) > 0 {
		t.Fatalf("%v\n%s", err, diag.Report(problems))
	}
	files := map[string][]byte{}
	for _, name := range s.Paths() {
		if files[name], err = s.File(name).Bytes(t.Context()); err != nil || !fs.ValidPath(name) {
			t.Fatalf("%s: %v", name, err)
		}
	}
	return files
}

// elements parses a page, and lists its elements in order.
func elements(t *testing.T, page []byte) []*html.Node {
	t.Helper()
	root, err := html.Parse(bytes.NewReader(page))
	if err != nil {
		t.Fatal(err)
	}
	var all []*html.Node
	for node := range root.Descendants() {
		if node.Type == html.ElementNode {
			all = append(all, node)
		}
	}
	return all
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func textOf(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}
