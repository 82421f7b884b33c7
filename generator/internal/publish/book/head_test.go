package book_test

import (
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/testkit/poppler"
)

func TestRunningHeadIsOneLine(t *testing.T) {
	title := strings.Repeat("Очень длинное название ", 8) + "конец"
	s := load(t, map[string]string{"course.yaml": "title: " + title + "\n", "ru/a.md": "# " + title + "\n\nТекст.\n"})
	lines := poppler.PageLines(t, mustPrint(t, s, locale.Russian, book.Options{Only: "a"}))[0]
	if slices.Index(lines, "УРОК 1") != 1 && slices.Index(lines, "У Р О К 1") != 1 ||
		strings.Count(lines[0], "…") != 2 {
		t.Errorf("the page starts with %q", lines[:3])
	}
}
