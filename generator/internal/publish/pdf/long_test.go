package pdf

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
)

func TestLongDerivationBreaksBetweenRows(t *testing.T) {
	for _, environment := range []string{"align", "aligned"} {
		var rows []string
		for i := range 30 {
			rows = append(rows, fmt.Sprintf(`\text{row%d} &= \sum_{k=1}^{n} \frac{k}{%d}`, i, i+2))
		}
		text := fmt.Sprintf("# Long\n\nOrdinary.\n\n$$\\begin{%s} %s \\label{a} \\end{%[1]s}$$\n", environment, strings.Join(rows, `\\`))
		pdf := mustPrint(t, load(t, map[string]string{"ru/a.md": text}), locale.Russian, book.Options{Only: "a"})
		expectText(t, pdf, []string{"(1.1)"}, nil)
		if first := strings.Join(pageLines(t, pdf)[0], " "); !strings.Contains(first, "row0") || strings.Contains(first, "row29") {
			t.Errorf("%s: the first page has %q", environment, first)
		}
		box := regexp.MustCompile(`yMin="([\d.]+)" xMax="([\d.]+)" yMax="([\d.]+)">row\d+`)
		words := box.FindAllStringSubmatch(poppler(t, pdf, "pdftotext", "-bbox", "FILE", "-"), -1)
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

func TestRunningHeadIsOneLine(t *testing.T) {
	title := strings.Repeat("Очень длинное название ", 8) + "конец"
	s := load(t, map[string]string{"course.yaml": "title: " + title + "\n", "ru/a.md": "# " + title + "\n\nТекст.\n"})
	lines := pageLines(t, mustPrint(t, s, locale.Russian, book.Options{Only: "a"}))[0]
	if slices.Index(lines, "УРОК 1") != 1 && slices.Index(lines, "У Р О К 1") != 1 || strings.Count(lines[0], "…") != 2 {
		t.Errorf("the page starts with %q", lines[:3])
	}
}
