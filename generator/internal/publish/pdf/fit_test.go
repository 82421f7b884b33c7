package pdf

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/publish/browser"
	"urok/generator/internal/testkit/browsertest"
	"urok/generator/internal/testkit/poppler"
)

// wideLesson has each thing that scrolls on a screen, with a word of its own at its far end.
func wideLesson() (text string, ends []string) {
	sum := strings.Repeat("a_i x^i + ", 25)
	text = strings.Join([]string{
		"# Wide", "Ordinary.",
		"$$" + sum + sum + `\text{wrapped} \label{a}$$`,
		`$$\frac{` + sum + `\text{fraction}}{2}$$`,
		`$\left(` + sum + `\text{inline}\right)$`,
		strings.Repeat("| 0.123456789 ", 12) + "| column |\n" + strings.Repeat("|---", 13) + "|",
		"```\n" + strings.Repeat("code ", 40) + "listing\n```",
		`<div style="width: 2000px">` + strings.Repeat("text ", 40) + "block</div>",
		"> [!SOLUTION]\n> Unfolded.",
	}, "\n\n")
	return text, []string{"wrapped", "fraction", "inline", "column", "listing", "block", "Unfolded."}
}

func expectFit(t *testing.T, pdf []byte, ends []string) {
	t.Helper()
	words := poppler.Run(t, pdf, "pdftotext", "-bbox", "FILE", "-")
	box := func(word string) (right, height float64) {
		m := regexp.MustCompile(`yMin="([\d.]+)" xMax="([\d.]+)" yMax="([\d.]+)">[^<]*` + word).FindStringSubmatch(words)
		if m == nil {
			t.Fatalf("%q is cut off", word)
		}
		top, _ := strconv.ParseFloat(m[1], 64)
		right, _ = strconv.ParseFloat(m[2], 64)
		bottom, _ := strconv.ParseFloat(m[3], 64)
		return right, bottom - top
	}
	const margin = (210 - 21) / 25.4 * 72
	for _, word := range ends {
		if right, _ := box(word); right > margin {
			t.Errorf("%q ends at %.1f pt, past the margin at %.1f", word, right, margin)
		}
	}
	// A line of Noto Serif is 1.362 times its size.
	if _, height := box("Ordinary"); fmt.Sprintf("%.1f", height/1.362) != "10.5" {
		t.Errorf("the text is set in %.1f pt", height/1.362)
	}
}

func TestWideThingsFitTheBook(t *testing.T) {
	text, ends := wideLesson()
	expectFit(t, mustPrint(t, load(t, map[string]string{"ru/a.md": text}), book.Options{Only: "a"}), ends)
}

func TestBrowsersOwnPrint(t *testing.T) {
	text, ends := wideLesson()
	s, dir := load(
		t,
		map[string]string{"ru/a.md": text + "\n\n<<map s=7 f=3>>\n", "ru/b.md": "# Neighbour\n"},
	), t.TempDir()
	if _, err := s.Write(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.FileServerFS(os.DirFS(dir)))
	defer server.Close()
	// The site, unlike the book, needs the machine's fonts, so it gets a browser that sees them.
	t.Setenv("FONTCONFIG_FILE", "")
	os.Unsetenv("FONTCONFIG_FILE")
	tab, stop, err := browser.Start(t.Context(), browsertest.Require(t))
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	tab, cancel := context.WithTimeout(tab, 2*time.Minute)
	defer cancel()
	if err := chromedp.Do(tab, chromedp.Navigate(server.URL+"/ru/a/")); err != nil {
		t.Fatal(err)
	}
	pdf, err := chromedp.Run(tab, chromedp.PrintToPDF(chromedp.PDFPaper(chromedp.PaperA4)))
	if err != nil {
		t.Fatal(err)
	}
	expectFit(t, pdf, ends)
	poppler.ExpectText(t, pdf, nil, []string{"Neighbour", "SVG", s.Theme.Strings.Locale(locale.Russian).T("figure.reset")})
	if err := chromedp.Do(tab, chromedp.WaitNotPresent(chromedp.CSS("[style*=zoom]"))); err != nil {
		t.Errorf("the screen stays shrunk: %v", err)
	}
}

func TestLongDerivationBreaksBetweenRows(t *testing.T) {
	for _, environment := range []string{"align", "aligned"} {
		var rows []string
		for i := range 30 {
			rows = append(rows, fmt.Sprintf(`\text{row%d} &= \sum_{k=1}^{n} \frac{k}{%d}`, i, i+2))
		}
		text := fmt.Sprintf("# Long\n\nOrdinary.\n\n$$\\begin{%s} %s \\label{a} \\end{%[1]s}$$\n", environment,
			strings.Join(rows, `\\`))
		pdf := mustPrint(t, load(t, map[string]string{"ru/a.md": text}), book.Options{Only: "a"})
		poppler.ExpectText(t, pdf, []string{"(1.1)"}, nil)
		if first := strings.Join(poppler.PageLines(t, pdf)[0], " "); !strings.Contains(first, "row0") ||
			strings.Contains(first, "row29") {
			t.Errorf("%s: the first page has %q", environment, first)
		}
		box := regexp.MustCompile(`yMin="([\d.]+)" xMax="([\d.]+)" yMax="([\d.]+)">row\d+`)
		words := box.FindAllStringSubmatch(poppler.Run(t, pdf, "pdftotext", "-bbox", "FILE", "-"), -1)
		if len(words) != len(rows) {
			t.Fatalf("%s: %d rows are printed", environment, len(words))
		}
		for i, m := range words {
			top, _ := strconv.ParseFloat(m[1], 64)
			bottom, _ := strconv.ParseFloat(m[3], 64)
			if bottom-top < 10 {
				t.Errorf("%s: row %d is %.1f pt high", environment, i, bottom-top)
			}
		}
	}
}
