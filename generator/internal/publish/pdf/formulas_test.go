package pdf

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/testkit/poppler"
)

func TestLighterFormulasLookTheSameAndCopyCleanly(t *testing.T) {
	const formula = `\sum_{i=1}^n \frac{\hat x_i^2}{\sqrt{y_{j_k}}} \begin{pmatrix} a & \underbrace{b}_c \\ \underline{d} & \binom{e}{f} \end{pmatrix}`
	s := load(
		t,
		map[string]string{"ru/a.md": "Над $" + formula + "$ и $x_i$ в строке.\n\n$$" + formula + "$$\n\nПод ней.\n"},
	)
	pdf := mustPrint(t, s, book.Options{Only: "a"})
	if text := poppler.Run(t, pdf, "pdftotext", "-raw", "FILE", "-"); strings.Contains(text, "xi\u200b") ||
		!regexp.MustCompile(`и x\s*i\s+в строке`).MatchString(text) {
		t.Errorf("the text is copied as %q", text)
	}

	// With their class's one style in place of the class, the tables stay as KaTeX made them.
	_, doc := document(t, s, locale.Russian, book.Options{Only: "a"})
	doc.HTML = bytes.ReplaceAll(doc.HTML, []byte("vlist-t2"), []byte(`" style="margin-right: -2px`))
	whole, err := Print(browsertest.NewTab(t).Context(), doc, func(string) {})
	if err != nil {
		t.Fatal(err)
	}
	if poppler.Run(t, pdf, "pdftoppm", "-gray", "-r", "96", "FILE") != poppler.Run(t, whole.PDF, "pdftoppm", "-gray", "-r",
		"96", "FILE") {
		t.Error("the page looks different")
	}
}
