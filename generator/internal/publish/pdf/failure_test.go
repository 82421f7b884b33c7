package pdf

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/testkit/poppler"
)

func TestMissingGlyphsAreNamedAndPlaced(t *testing.T) {
	// These code points are not assigned, so no machine has a font for them.
	s := load(t, map[string]string{"ru/a.md": "# Урок\n\nЗнак \u0378 и `код \U00050000`, $\\text{\U00050001} \\neq 1$.\n"})
	b, doc := document(t, s, locale.Russian, book.Options{Only: "a"})
	result, err := Print(browsertest.NewTab(t).Context(), doc, func(string) {})
	if want := []rune{0x378, 0x50000, 0x50001}; err != nil || !slices.Equal(result.Missing, want) {
		t.Fatalf("missing %U, want %U; error: %v", result.Missing, want, err)
	}
	const want = "content/ru/a.md:3:6: error: no font has U+0378"
	if got := b.MissingGlyph(0x378).String(); !strings.HasPrefix(got, want) {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestPageThatNeverLoads(t *testing.T) {
	defer func(was time.Duration) { baseLimit = was }(baseLimit)
	baseLimit = time.Second
	_, doc := document(t, load(t, map[string]string{"ru/a.md": "# Урок\n"}), locale.Russian, book.Options{})
	doc.Files = func(string) ([]byte, error) {
		<-t.Context().Done()
		return nil, t.Context().Err()
	}
	if _, err := Print(browsertest.NewTab(t).Context(), doc, func(string) {}); err == nil ||
		err.Error() != "the browser did not answer in 1s" {
		t.Errorf("got %v", err)
	}
}

func TestDamagedPDF(t *testing.T) {
	for _, data := range []string{"", "%PDF-1.4\n", "%PDF-1.4\nstartxref\n9\n%%EOF"} {
		if _, err := read(t.Context(), []byte(data)); err == nil {
			t.Errorf("%q passes for a PDF", data)
		}
	}
}

func TestOnlyOwnImagesAreLoaded(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the browser asked for %s", r.URL)
	}))
	defer other.Close()
	s := load(t, map[string]string{
		"course.yaml": "unsafe_html: true\n",
		"ru/a.md": "![далеко](" + other.URL +
			"/a.png)\n\n![рядом](<свой рисунок.svg>)\n\n<script>for (;;);</script>\n",

		"ru/свой рисунок.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>`,
	})
	poppler.ExpectText(t, mustPrint(t, s, book.Options{Only: "a"}), []string{"далеко " + other.URL + "/a.png"},
		[]string{"рядом"})
}
