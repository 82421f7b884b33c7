package pdf

import (
	"slices"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/testkit/sitetest"
)

func TestMain(m *testing.M) { browsertest.RunWithoutFonts(m) }

func load(t *testing.T, files sitetest.Files) *site.Site {
	t.Helper()
	return sitetest.Load(t, files, site.Options{})
}

func document(t *testing.T, s *site.Site, lang locale.Lang, options book.Options) (*book.Book, Document) {
	t.Helper()
	b, html := sitetest.Book(t, s, lang, options)
	return b, Document{HTML: html, Site: s.BaseURL(), Files: sitetest.FilesOf(s)}
}

// mustPrint returns a Russian PDF in which no glyph is missing, and which took one pass.
func mustPrint(t *testing.T, s *site.Site, options book.Options) []byte {
	t.Helper()
	pdf, steps := printInSteps(t, s, locale.Russian, options)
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
