package book_test

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/poppler"
	"urok/generator/internal/testkit/sitetest"
)

// longCourse has sections of every length, so that their headings fall all over the page.
func longCourse() (files map[string]string, headings []string) {
	files = map[string]string{
		"course.yaml":   "title: 'Курс \"</style>\"'\nauthor: Кафедра\n",
		"glossary.yaml": "- en: prior\n  ru:\n    name: априорное распределение\n    definition: До опыта.\n",
	}
	for lesson, name := range []string{"Монета", "Кубик", "Урна"} {
		blocks := []string{"# " + name, "[Дальше](3.md#раздел-урна-г)"}
		headings = append(headings, name)
		for i, letter := range "АБВГДЕЖ" {
			heading := fmt.Sprintf("Раздел %s %c", name, letter)
			blocks = append(blocks, "## "+heading, strings.Repeat("Строка текста.\n\n", 1+(5*i+3*lesson)%13))
			headings = append(headings, heading)
		}
		files[fmt.Sprintf("ru/%d.md", lesson+1)] = strings.Join(blocks, "\n\n")
	}
	return files, append(headings, "Глоссарий")
}

func TestContentsAndBookmarksNameTheRightPages(t *testing.T) {
	files, headings := longCourse()
	s := load(t, files)
	pdf := mustPrint(t, s, locale.Russian, book.Options{})
	pages := poppler.PageLines(t, pdf)
	contents := strings.Join(pages[1], "\n")
	bookmarks := poppler.Run(t, pdf, "pdftohtml", "-xml", "-stdout", "-i", "FILE")

	for _, heading := range headings {
		page := slices.IndexFunc(pages, func(lines []string) bool { return slices.Contains(lines, heading) }) + 1
		if !regexp.MustCompile(fmt.Sprintf(`(?m)^(\d )?%s %d$`, heading, page)).MatchString(contents) {
			t.Errorf("%q is on page %d, but the contents are:\n%s", heading, page, contents)
		}
		if !regexp.MustCompile(fmt.Sprintf(`<item page="%d">(\d\. )?%s</item>`, page, heading)).MatchString(bookmarks) {
			t.Errorf("no bookmark leads to %q on page %d", heading, page)
		}
	}
	for i, lines := range pages[1:] {
		last := len(lines) - 1
		if !strings.HasPrefix(lines[0], `Курс "</style>"`) || lines[last] != strconv.Itoa(i+2) ||
			slices.Contains(headings, lines[last-1]) {
			t.Errorf("page %d lacks its head or its number, or ends in a heading: %q", i+2, lines)
		}
		if slices.Contains(lines, "Раздел Кубик Ж") && !strings.HasSuffix(lines[0], "2. Кубик") {
			t.Errorf("the head of page %d is %q", i+2, lines[0])
		}
	}
	if head := pages[len(pages)-1][0]; !strings.HasSuffix(head, "Глоссарий") {
		t.Errorf("the head of the last page is %q", head)
	}
	if urls := poppler.Addresses(t, pdf); len(urls) > 0 || strings.Count(bookmarks, ">Дальше</a>") != 3 {
		t.Errorf("the links between lessons do not stay in the PDF: %q", urls)
	}
	if info := poppler.Run(t, pdf, "pdfinfo", "FILE"); !strings.Contains(info, "(A4)") ||
		!strings.Contains(info, "Кафедра") {
		t.Errorf("the properties are:\n%s", info)
	}
	if !bytes.Equal(pdf, mustPrint(t, s, locale.Russian, book.Options{})) || bytes.Contains(pdf, []byte("Date")) {
		t.Error("the same course gives different bytes")
	}
}

const exercise = `# Монета

Пусть $x_{i}$ дано.[^a] См. [кубик](dice.md#грани) и [данные](d.csv).

<<map s=7 f=3 prior=beta(2,2)>>

> [!SOLUTION]
> Разгадка.[^b]

Конец.[^c]

[^a]: Первая сноска.
[^b]: Тайная сноска.
[^c]: Третья сноска.
`

func TestEditions(t *testing.T) {
	files := map[string]string{
		"ru/coin.md": exercise, "ru/dice.md": "# Кубик\n\n## Грани\n\nШесть граней.\n", "ru/d.csv": "x\n1\n",
		"zh/urn.md": "# 罐子\n\n**后验**分布，`代码`，$\\text{若}$，罕见的㲜，10⁻⁵ → ①。\n",
	}
	t.Run("book", func(t *testing.T) {
		pdf := mustPrint(t, load(t, files), locale.Chinese, book.Options{})
		poppler.ExpectText(t, pdf,
			[]string{"目录", "本课尚未译成中文", "Пусть xi дано", "Разгадка", "Тайная сноска", "0,667", "后验分布", "㲜"}, nil)
		if images := poppler.Run(t, pdf, "pdfimages", "-list", "FILE"); strings.Count(images, "\n") > 2 {
			t.Errorf("the figure is not all vectors:\n%s", images)
		}
	})
	handout := book.Options{Only: "coin"}
	t.Run("handout", func(t *testing.T) {
		pdf := mustPrint(t, sitetest.Load(t, files, site.Options{NoSolutions: true}), locale.Russian, handout)
		poppler.ExpectText(t, pdf, []string{"Монета", "кубик", "2. Третья сноска"},
			[]string{"Разгадка", "Тайная", "Шесть граней", "Оглавление"})
		if urls := poppler.Addresses(t, pdf); len(urls) > 0 {
			t.Errorf("links lead to %q", urls)
		}
	})
	t.Run("handout of a published course", func(t *testing.T) {
		files["course.yaml"] = "base_url: https://example.org/kurs/\n"
		want := []string{
			"https://example.org/kurs/ru/dice/#%D0%B3%D1%80%D0%B0%D0%BD%D0%B8", "https://example.org/kurs/ru/d.csv",
		}
		if urls := poppler.Addresses(t, mustPrint(t, load(t, files), locale.Russian, handout)); !slices.Equal(urls, want) {
			t.Errorf("links lead to %q, want %q", urls, want)
		}
	})
}

func TestTheBookHasOneListAndAHandoutItsOwn(t *testing.T) {
	s := sitetest.Load(t, sitetest.Files{
		"references.bib": "@book{zhou, title={Раз}}\n@book{tib, title={Тайна}}\n@book{third, title={Два}}\n",
		"ru/a.md":        "Раз [@zhou].\n\n> [!SOLUTION]\n> См. [@tib].", "ru/references.md": "Два [@third].",
	}, site.Options{NoSolutions: true})
	for only, want := range map[string]struct {
		link  string
		works int
	}{
		"":  {`<a href="#references:zhou">1</a>`, 2},
		"a": {`<a href="#l1:urok:work:zhou">1</a>`, 1},
	} {
		_, page := sitetest.Book(t, s, locale.Russian, book.Options{Only: only})
		if html := string(page); !strings.Contains(html, want.link) || strings.Count(html, "<li id=") != want.works {
			t.Errorf("the book of %q lacks %s or %d works", only, want.link, want.works)
		}
	}
}
