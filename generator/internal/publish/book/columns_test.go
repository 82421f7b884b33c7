package book_test

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/testkit/poppler"
)

// both stands where the helpers take a language.
const both = locale.Lang(address.SideBySide)

func twinsCourse() map[string]string {
	return map[string]string{
		"course.yaml":   "title: {ru: Курс, zh: 课程}\nbase_url: https://example.org/\n",
		"glossary.yaml": "- {en: prior, ru: {name: априорное, definition: Сперва}, zh: {name: 先验, definition: 事先}}\n",
		"ru/coin.md": "# Монета\n\n[Урна](urn.md#шары), [термин](/glossary#prior).\n\n" +
			strings.Repeat("Строка.\n\n", 60) +
			"## Штраф\n\n" + strings.Repeat("Строка.\n\n", 5) + "> [!NOTE]\n> Врезка\n",
		"zh/coin.md": "# 硬币\n\n[罐子](urn.md#шары)，[术语](/glossary#prior)。\n\n## 惩罚\n\n一行。\n\n> [!NOTE]\n> 插话\n",
		"ru/urn.md":  "# Урна\n\n## Шары\n\nОдинокий текст.\n",
	}
}

// expectBeside wants the last occurrences of two words on one page, at one height, and on either side of its middle.
func expectBeside(t *testing.T, pdf []byte, pairs ...[2]string) {
	t.Helper()
	words := poppler.Run(t, pdf, "pdftotext", "-bbox", "FILE", "-")
	find := func(word string) (page int, x, y float64) {
		all := regexp.MustCompile(`xMin="([\d.]+)" yMin="([\d.]+)"[^>]*>`+word+"<").FindAllStringSubmatchIndex(words, -1)
		if all == nil {
			t.Fatalf("the book lacks %q", word)
		}
		m := all[len(all)-1]
		x, _ = strconv.ParseFloat(words[m[2]:m[3]], 64)
		y, _ = strconv.ParseFloat(words[m[4]:m[5]], 64)
		return strings.Count(words[:m[0]], "<page "), x, y
	}
	const middle, line = 595 / 2, 10 // in points
	for _, pair := range pairs {
		leftPage, leftX, leftY := find(pair[0])
		rightPage, rightX, rightY := find(pair[1])
		if leftPage != rightPage || math.Abs(leftY-rightY) > line || leftX > middle || rightX < middle {
			t.Errorf("%q are not side by side: page %d at %v, %v and page %d at %v, %v", pair, leftPage, leftX, leftY, rightPage,
				rightX, rightY)
		}
	}
}

func TestBookOfBothLanguages(t *testing.T) {
	s := load(t, twinsCourse())
	t.Run("whole", func(t *testing.T) {
		pdf := mustPrint(t, s, both, book.Options{BaseURL: s.BaseURL()})
		expectBeside(t, pdf, [2]string{"Штраф", "惩罚"}, [2]string{"Врезка", "插话"},
			[2]string{"Сперва", "事先"})
		poppler.ExpectText(t, pdf,
			[]string{"Оглавление · 目录", "Штраф · 惩罚", "本页尚未译成中文", "Одинокий текст"}, nil)
		for _, url := range poppler.Addresses(t, pdf) {
			if url != "https://example.org/" {
				t.Errorf("a link leaves the book for %s", url)
			}
		}
	})
	t.Run("one lesson", func(t *testing.T) {
		pdf := mustPrint(t, s, both, book.Options{Only: "coin"})
		expectBeside(t, pdf, [2]string{"Штраф", "惩罚"})
		poppler.ExpectText(t, pdf, nil, []string{"Оглавление", "Одинокий", "Сперва"})
		if urls := poppler.Addresses(t, pdf); len(urls) == 0 ||
			!strings.HasPrefix(urls[0], "https://example.org/ru-zh/urn/#ru:") {
			t.Errorf("links lead to %q", urls)
		}
	})
}
