package quiz

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/xuri/excelize/v2"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/course/address"
	"urok/generator/internal/publish/book"
	"urok/generator/internal/publish/site"
)

func pageOf(t *testing.T, s *site.Site, lang locale.Lang, variant int) string {
	t.Helper()
	name := strings.Replace(fmt.Sprintf("%s/sheet/%d/index.html", lang, variant), "/1/", "/", 1)
	page, err := s.File(name).Bytes(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	_, article, _ := strings.Cut(string(page), "<article")
	return article
}

func TestTheKeySolvesEveryPageAndPrintedSheet(t *testing.T) {
	published, previewed := load(t, site.Options{}), load(t, site.Options{Drafts: true, MarkWithheld: true})
	field := regexp.MustCompile(`data-answer="([^"]+)" data-tolerance="([^"]+)"`)
	for _, lang := range locale.Langs {
		rows, err := csv.NewReader(bytes.NewReader(readSheet(t, lang).KeyCSV())).ReadAll()
		if err != nil || len(rows) != 1+12*4 || strings.Join(rows[0], ",") != "variant,exercise,answer,value,tolerance" {
			t.Fatalf("%v: %q", err, rows)
		}
		b, _ := book.New(published.Renderer, address.Root(lang), book.Options{Only: "sheet", Variants: true})
		printed, err := b.HTML(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		sheets := strings.Split(string(printed), `<section class="chapter"`)

		for variant := 1; variant <= 12; variant++ {
			own := rows[4*variant-3:][:4]
			preview := pageOf(t, previewed, lang, variant)
			for where, text := range map[string]string{"page": pageOf(t, published, lang, variant), "print": sheets[variant], "preview": preview} {
				estimate, difference := solve(t, text, variant)
				if !accepts(t, own[0][3], own[0][4], estimate) || !accepts(t, own[1][3], own[1][4], difference) {
					t.Errorf("%s: the %s of variant %d gives %v and %v, and the key has %q", lang, where, variant, estimate,
						difference, own)
				}
			}
			if m := field.FindStringSubmatch(preview); !slices.Equal(m[1:], own[0][3:]) {
				t.Errorf("%s: variant %d checks %q, and the key has %q", lang, variant, m[1:], own[0])
			}
			if got, want := fmt.Sprint(own[2:]), fmt.Sprintf("[[%d 1.2 1 2 0] [%[1]d 1.4 1 1 2 0]]", variant); got != want {
				t.Errorf("%s: the choices are %s, want %s", lang, got, want)
			}
		}
	}
}

func TestQuestionsInAListHaveTheirOwnChoices(t *testing.T) {
	const text = "> [!EXERCISE]\n> 1. А?\n>    - [x] a\n>    - [ ] b\n> 2. Б?\n>    - [ ] c\n>    - [ ] d\n>    - [x] e\n"
	s := site.NewBuilder(engine).Load(t.Context(), fstest.MapFS{"content/ru/a.md": {Data: []byte(text)}}, site.Options{})
	sheet, err := Read(t.Context(), s, s.Course.ByPath["a"], locale.Russian)
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(sheet.keyRows()); got != "[[1 1.1 1 1 0] [1 1.1 2 3 0]]" {
		t.Errorf("the key is %s", got)
	}
}

func TestAWorkbookHasNumbersAsNumbers(t *testing.T) {
	sheet := readSheet(t, locale.Russian)
	file, err := sheet.KeyWorkbook()
	if err != nil || !IsKey(file) || !IsKey(sheet.KeyCSV()) || IsKey([]byte("name,mark\n")) {
		t.Fatalf("a key is not told from other files: %v", err)
	}
	workbook, err := excelize.OpenReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	name := workbook.GetSheetName(0)
	rows, _ := workbook.GetRows(name, excelize.Options{RawCellValue: true})
	if !slices.EqualFunc(rows[1:], sheet.keyRows(), slices.Equal) {
		t.Errorf("the workbook has %q, and the CSV %q", rows, sheet.keyRows())
	}
	exercise, _ := workbook.GetCellType(name, "B2")
	if value, _ := workbook.GetCellType(name, "D3"); exercise != excelize.CellTypeSharedString || value == exercise {
		t.Errorf("an exercise has the type %v, and a value %v", exercise, value)
	}
}
