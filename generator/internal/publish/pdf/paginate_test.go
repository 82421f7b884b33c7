package pdf

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/testkit/poppler"
)

func pageWith(pages [][]string, line string) int {
	return slices.IndexFunc(pages, func(lines []string) bool { return slices.Contains(lines, line) }) + 1
}

func TestOnePassLeavesNoSparePagesAndTagsTheNumbers(t *testing.T) {
	pdf, steps := printInSteps(t, load(t, map[string]string{"ru/a.md": "# Урок\n"}), locale.Russian, book.Options{})
	if want := []string{"loading", "laying out", "drawing 3 pages", "finishing"}; !slices.Equal(steps, want) {
		t.Errorf("the steps are %q, want %q", steps, want)
	}
	if pages := poppler.PageLines(t, pdf); len(pages) != 3 {
		t.Errorf("the pages are %q", pages)
	}
	tags := poppler.Run(t, pdf, "pdfinfo", "-struct-text", "FILE")
	if !regexp.MustCompile(`(?s)Link.*"Урок"\s+NonStruct\s+"3"`).MatchString(tags) {
		t.Errorf("the page number in the contents has no tag:\n%s", tags)
	}
}

func TestBookThatGrowsWithItsNumbersIsPrintedAgain(t *testing.T) {
	// A number of two digits breaks in two, and each digit takes a page.
	const styles = `.volume .toc [data-page] { width: 1px; word-break: break-all; line-height: 200mm }
		.volume .toc a:not([hidden]) { display: block; break-inside: auto } .volume .toc [data-page] { display: block }`
	files := map[string]string{"../templates/custom.css": styles}
	for i := range 8 {
		files[fmt.Sprintf("ru/%d.md", i)] = fmt.Sprintf("# Тема %c\n", 'А'+i)
	}
	pdf, steps := printInSteps(t, load(t, files), locale.Russian, book.Options{})
	pages := poppler.PageLines(t, pdf)
	if !slices.Contains(steps, "laying out again") || pageWith(pages, "Тема З") != len(pages) {
		t.Errorf("after %q, the pages are %q", steps, pages)
	}
	tags := strings.NewReplacer(`"`, "", "\n", "", " ", "").Replace(poppler.Run(t, pdf, "pdfinfo", "-struct-text", "FILE"))
	if !regexp.MustCompile(fmt.Sprintf(`ТемаЗ(Object\d+)*NonStruct%d`, len(pages))).MatchString(tags) {
		t.Errorf("the contents do not lead to page %d: %s", len(pages), tags)
	}
}

func TestImagesOfStylesArePrinted(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 37, 41))); err != nil {
		t.Fatal(err)
	}
	s := load(t, map[string]string{
		"ru/a.md": "# Урок\n", "../templates/logo.png": picture.String(),
		"../templates/custom.css": "h1 { background: url(logo.png) no-repeat }",
	})
	pdf := mustPrint(t, s, book.Options{Only: "a"})
	if images := poppler.Run(t, pdf, "pdfimages", "-list", "FILE"); !regexp.MustCompile(`image +37 `).MatchString(images) {
		t.Errorf("the images are:\n%s", images)
	}
}

func TestOnlyLongCalloutsAreSplit(t *testing.T) {
	callout := func(name string, lines int) string {
		return "> [!NOTE]\n> Начало " + name + "\n" + strings.Repeat(">\n> Строка.\n", lines-2) +
			">\n> Конец " + name + "\n\n"
	}
	// One after another, some of them meet the end of a page.
	text, short := "# Урок\n\n"+callout("длинной", 45), "АБВГДЕЖЗИК"
	for i, name := range short {
		text += callout(string(name), 4+i%3)
	}
	pages := poppler.PageLines(t, mustPrint(t, load(t, map[string]string{"ru/a.md": text}), book.Options{Only: "a"}))
	if pageWith(pages, "Начало длинной") != 1 || pageWith(pages, "Конец длинной") != 2 {
		t.Errorf("the long callout does not begin under the title: %q", pages)
	}
	for _, name := range short {
		first, last := pageWith(pages, "Начало "+string(name)), pageWith(pages, "Конец "+string(name))
		if first == 0 || first != last {
			t.Errorf("callout %c runs from page %d to page %d", name, first, last)
		}
	}
}

func TestShortTablesStayWholeAndFootnotesAreNotLeftAlone(t *testing.T) {
	// Each lesson is a line longer than the last, so that the end of a page passes through the table and the notes.
	const lessons = 14
	files := map[string]string{}
	for i := range lessons {
		files[fmt.Sprintf("ru/%02d.md", i)] = "# Урок\n\n" + strings.Repeat("Строка.\n\n", 16+i) +
			strings.ReplaceAll(
				"| Шапка @. |\n|-|\n| а |\n| б |\n| Низ @. |\n\nВывод @.[^1]\n\n[^1]: Сноска @.\n",
				"@",
				strconv.Itoa(i),
			)
	}
	pages := poppler.PageLines(t, mustPrint(t, load(t, files), book.Options{}))
	for i := range lessons {
		page := func(word string) int {
			text := fmt.Sprintf("%s %d.", word, i)
			return slices.IndexFunc(pages,
				func(lines []string) bool { return strings.Contains(strings.Join(lines, " "), text) }) + 1
		}
		if page("Шапка") == 0 || page("Шапка") != page("Низ") || page("Вывод") != page("Сноска") {
			t.Errorf("lesson %d: the table is on pages %d to %d, the last line on %d and its note on %d", i, page("Шапка"),
				page("Низ"), page("Вывод"), page("Сноска"))
		}
	}
}
