// Package markdowntest parses and shows Markdown without a course, and runs the files of cases.
package markdowntest

import (
	"flag"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/markdown"
	"urok/generator/internal/markdown/dialect"
	"urok/templates"
)

// echo shows what the renderer asked for: <m>inline</m>, <d>display</d>, <x>directive</x>.
type echo struct{}

func (echo) Formula(f *markdown.Formula) string {
	if f.Display {
		return "<d>" + html.EscapeString(f.Text) + "</d>"
	}
	return "<m>" + html.EscapeString(f.Text) + "</m>"
}

func (echo) Directive(d *markdown.Directive) string {
	return "<x>" + strings.Trim(d.Text, "<>") + "</x>"
}

func (echo) Link(l *markdown.Link) markdown.ResolvedLink {
	return markdown.ResolvedLink{URL: l.Destination, Text: "filled"}
}
func (echo) DirectiveText(*markdown.Directive) string { return "" }
func (echo) FormulaText(f *markdown.Formula) string   { return f.Text }
func (echo) ID(a *markdown.Anchor) string             { return a.Name }
func (echo) Label(a *markdown.Anchor) string          { return a.Kind }

// EchoView shows a text in Russian, with its formulas and directives as they were written.
var EchoView = func() markdown.View {
	all, err := locale.LoadStrings(templates.FS)
	if err != nil {
		panic(err)
	}
	return markdown.View{Resolver: echo{}, Locale: all.Locale(locale.Russian)}
}()

// Parse reads a text in all dialects, and chooses no title.
func Parse(content string, options markdown.Options) *markdown.Document {
	options.IsFigure = func(name string) bool { return strings.EqualFold(name, "map") || name == "table" }
	return dialect.Parser.ParseBody(diag.NewSource("a.md", content), 0, options)
}

// RunCases runs testdata/*.txtar, which hold pairs of NAME.md and NAME.html. Problems follow the HTML, after "! ".
func RunCases(t *testing.T) {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.txtar")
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
				doc := Parse(string(pair[0].Data), optionsOf(pair[0].Name))
				var got strings.Builder
				got.WriteString(strings.TrimSpace(doc.HTML(EchoView)) + "\n")
				for _, p := range diag.Sorted(doc.Problems) {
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
func optionsOf(name string) markdown.Options {
	word, _, _ := strings.Cut(strings.TrimSuffix(name, ".md"), "-")
	return map[string]markdown.Options{
		"breaks":   {Breaks: true},
		"unsafe":   {UnsafeHTML: true},
		"withheld": {Solutions: markdown.SolutionsOmitted},
		"marked":   {Solutions: markdown.SolutionsMarked},
	}[word]
}
