package book_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/testkit/poppler"
	"urok/generator/internal/testkit/sitetest"
)

func TestSlidesPrintAPageEach(t *testing.T) {
	list := strings.Repeat("- Пункт 1\n", 14) + "- Пункт 15\n"
	s := load(t, sitetest.Files{
		"course.yaml": "slides: true\n",
		"ru/1.md": "# Монета\n\nСлова.\n\n## Список\n\n" + list +
			"\n::: notes\nТайна.\n:::\n\n## Задача\n\n" +
			"> [!EXERCISE]\n> $$x \\label{a}$$\n\n> [!SOLUTION]\n> Разгадка.\n\n## Опыт\n\n<<map s=7 f=3>>\n",
		"ru/2.md": "---\nslides: false\n---\n# Без слайдов\n",
		"zh/3.md": "---\ntitle: 罐子\nformat: revealjs\n---\n## 球\n\n先。\n\n. . .\n\n后，见 \\eqref{a}。\n",
	})
	pdf := mustPrint(t, s, locale.Russian, book.Options{Slides: true})
	want := []string{"Монета", "Пункт 1", "Пункт 15", "Разгадка", "0,7", "罐子", "后"}
	pages := poppler.PageLines(t, pdf)
	if len(pages) != len(want) {
		t.Fatalf("the pages are %q", pages)
	}
	for i, lines := range pages {
		if !strings.Contains(strings.Join(lines, " "), want[i]) {
			t.Errorf("page %d lacks %q: %q", i+1, want[i], lines)
		}
	}
	poppler.ExpectText(t, pdf, []string{"(1.1)"}, []string{"Слова", "Тайна", "Без слайдов"})

	if info := poppler.Run(t, pdf, "pdfinfo", "FILE"); !strings.Contains(info, "960 x 540 pts") {
		t.Errorf("the pages are not 16:9:\n%s", info)
	}
	notEmbedded := regexp.MustCompile(`(?m) no +(?:yes|no) +(?:yes|no) +\d+ +\d+$`)
	if fonts := poppler.Run(t, pdf, "pdffonts", "FILE"); notEmbedded.MatchString(fonts) {
		t.Errorf("a font is not embedded:\n%s", fonts)
	}
	bookmarks := poppler.Run(t, pdf, "pdftohtml", "-xml", "-stdout", "-i", "FILE")
	for title, page := range map[string]int{"1. Монета": 1, "Список": 2, "Задача": 4, "3. 罐子": 6, "球": 7} {
		if !strings.Contains(bookmarks, fmt.Sprintf(`<item page="%d">%s</item>`, page, title)) {
			t.Errorf("no bookmark leads to %q on page %d", title, page)
		}
	}
}
