package book_test

import (
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/publish/pdf"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/testkit/sitetest"
)

func TestMain(m *testing.M) { browsertest.RunWithoutFonts(m) }

func load(t *testing.T, files sitetest.Files) *site.Site {
	t.Helper()
	return sitetest.Load(t, files, site.Options{})
}

// mustPrint returns a book's PDF, in which no glyph is missing, and which took one pass.
func mustPrint(t *testing.T, s *site.Site, lang locale.Lang, options book.Options) []byte {
	t.Helper()
	_, html := sitetest.Book(t, s, lang, options)
	doc := pdf.Document{HTML: html, Site: s.BaseURL(), Files: sitetest.FilesOf(s)}
	result, err := pdf.Print(browsertest.NewTab(t).Context(), doc, func(step string) {
		if step == "laying out again" {
			t.Error("the book was printed more than once")
		}
	})
	if err != nil || len(result.Missing) > 0 {
		t.Fatalf("error: %v; missing glyphs: %q", err, result.Missing)
	}
	return result.PDF
}
