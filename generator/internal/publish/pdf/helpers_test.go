package pdf

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/tex"
)

var engine *tex.Engine

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "urok-pdf-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	// With no font of the machine in sight, whatever prints is printed in the bundled ones.
	noFonts := filepath.Join(dir, "fonts.conf")
	if err := os.WriteFile(noFonts, []byte("<fontconfig/>"), 0o600); err != nil {
		panic(err)
	}
	os.Setenv("FONTCONFIG_FILE", noFonts)
	engine = tex.NewEngine(dir)
	defer engine.Close()
	defer browsertest.Stop()
	m.Run()
}

// load reads a course from the files of its content/.
func load(t *testing.T, files map[string]string) *site.Site {
	t.Helper()
	return loadWith(t, files, site.Options{})
}

func loadWith(t *testing.T, files map[string]string, options site.Options) *site.Site {
	t.Helper()
	course := fstest.MapFS{}
	for name, text := range files {
		course[path.Join("content", name)] = &fstest.MapFile{Data: []byte(text)}
	}
	s := site.NewBuilder(engine).Load(t.Context(), course, options)
	if problems, err := s.Check(t.Context(), nil); err != nil || diag.HasErrors(problems) {
		t.Fatal(err, diag.Report(problems))
	}
	return s
}

func document(t *testing.T, s *site.Site, lang locale.Lang, options book.Options) (*book.Book, Document) {
	t.Helper()
	b, err := book.New(s.Renderer, address.Root(lang), options)
	if err != nil {
		t.Fatal(err)
	}
	html, err := b.HTML(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return b, Document{HTML: html, Site: s.BaseURL(), Files: func(name string) ([]byte, error) {
		if file := s.File(name); file != nil {
			return file.Bytes(context.Background())
		}
		return nil, fs.ErrNotExist
	}}
}

// mustPrint returns a PDF in which no glyph is missing, and which took one pass.
func mustPrint(t *testing.T, s *site.Site, lang locale.Lang, options book.Options) []byte {
	t.Helper()
	pdf, steps := printInSteps(t, s, lang, options)
	if slices.Contains(steps, "laying out again") {
		t.Errorf("the book was printed more than once: %q", steps)
	}
	return pdf
}

func printInSteps(t *testing.T, s *site.Site, lang locale.Lang, options book.Options) (pdf []byte, steps []string) {
	t.Helper()
	_, doc := document(t, s, lang, options)
	// The browser reports a step before it answers, so no two come at once.
	result, err := Print(browsertest.NewTab(t).Context(), doc, func(step string) { steps = append(steps, step) })
	if err != nil || len(result.Missing) > 0 {
		t.Fatalf("error: %v; missing glyphs: %q", err, result.Missing)
	}
	return result.PDF, steps
}

// poppler reads a PDF with a program that shares no code with the browser or with urok. "FILE" in args stands for it.
func poppler(t *testing.T, pdf []byte, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skipf("this test needs %s, of poppler-utils", program)
	}
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(command.Dir, "FILE"), pdf, 0o600); err != nil {
		t.Fatal(err)
	}
	var complaints strings.Builder
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil || strings.Contains(complaints.String(), "Syntax") {
		t.Fatalf("%s: %v\n%s", program, err, &complaints)
	}
	return string(out)
}

// pageLines is each page's text, in lines with single spaces.
func pageLines(t *testing.T, pdf []byte) (pages [][]string) {
	t.Helper()
	for page := range strings.SplitSeq(strings.TrimSuffix(poppler(t, pdf, "pdftotext", "-layout", "FILE", "-"), "\f"), "\f") {
		var lines []string
		for line := range strings.Lines(page) {
			if words := strings.Fields(line); len(words) > 0 {
				lines = append(lines, strings.Join(words, " "))
			}
		}
		pages = append(pages, lines)
	}
	return pages
}

// expectText looks in the order in which the text is drawn, which is how a reader copies it. Spaces do not count.
func expectText(t *testing.T, pdf []byte, present, absent []string) {
	t.Helper()
	squeeze := func(text string) string {
		return strings.Join(strings.Fields(strings.ReplaceAll(text, "\u200b", "")), "")
	}
	text := poppler(t, pdf, "pdftotext", "-raw", "FILE", "-")
	for _, want := range present {
		if !strings.Contains(squeeze(text), squeeze(want)) {
			t.Errorf("the PDF lacks %q:\n%s", want, text)
		}
	}
	for _, unwanted := range absent {
		if strings.Contains(squeeze(text), squeeze(unwanted)) {
			t.Errorf("the PDF has %q:\n%s", unwanted, text)
		}
	}
}

// addresses lists where the links that leave a PDF lead.
func addresses(t *testing.T, pdf []byte) (urls []string) {
	t.Helper()
	for line := range strings.Lines(poppler(t, pdf, "pdfinfo", "-url", "FILE")) {
		if fields := strings.Fields(line); len(fields) == 3 && fields[1] == "Annotation" {
			urls = append(urls, fields[2])
		}
	}
	return urls
}
