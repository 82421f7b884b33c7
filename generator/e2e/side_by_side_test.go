package e2e

import (
	"slices"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/browsertest"
)

// twins has sections and terms taller than a screen, a lesson without a twin, and a translation that is behind.
var twins = sync.OnceValues(func() (*site.Site, error) { return build("testdata/twins", "twins") })

func readTwins(t *testing.T) *reader {
	t.Helper()
	return newReader(t, twins, "twins")
}

const (
	toRussian    = ".top a[data-language=ru]"
	toChinese    = ".top a[data-language=zh]"
	toSideBySide = ".top a[data-language=ru-zh]"
)

// switchAt scrolls a little past the start of a place, and takes a switch in the header.
func (r *reader) switchAt(id, link string) {
	r.t.Helper()
	r.Exec(
		`document.getElementById(%s).scrollIntoView(); scrollBy(0, 150); document.querySelector(%s).focus({ preventScroll: true })`,
		id,
		link,
	)
	r.Do(chromedp.KeyEvent(kb.Enter))
}

func TestSideBySideKeepsItsReader(t *testing.T) {
	r := readTwins(t)
	for link, want := range map[string]string{
		"[lang=ru] a:nth-of-type(1)":      "ru-zh/part/second/#ru:штраф",
		"[lang=zh-Hans] a:nth-of-type(1)": "ru-zh/part/second/#zh:惩罚",
		"[lang=zh-Hans] a:nth-of-type(2)": "ru-zh/lone/",
		"[lang=ru] a:nth-of-type(3)":      "ru-zh/part/",
		"[lang=zh-Hans] a:nth-of-type(4)": "ru-zh/glossary/#zh:variance",
		"[lang=ru] a:nth-of-type(5)":      "ru-zh/search/?q=шум",
	} {
		r.visit("ru-zh/first/")
		r.click(".pair > " + link)
		r.arrivesAt(want)
		r.Wait(`!location.hash || document.querySelector(":target")`)
	}
}

func TestSideBySideHasMenuSearchAndGlossary(t *testing.T) {
	r := readTwins(t)
	r.visit("ru-zh/first/")
	r.click(".menu-link")
	r.click(`.menu a[href$="second/"]`)
	r.arrivesAt("ru-zh/part/second/")

	r.press(".top input[name=q]", "硬币"+kb.Enter)
	r.click("#results a")
	r.Wait(`location.pathname.endsWith("/ru-zh/first/") && document.querySelector(":target").textContent === "中间"`)

	r.usePhone()
	r.click(".menu-link")
	r.click(".menu .extras a")
	r.arrivesAt("ru-zh/glossary/")
	got := browsertest.Eval[[]string](r.Tab,
		`[...document.querySelectorAll(".pair:nth-child(3) dfn")].map((name) => name.textContent)`)
	if want := []string{"выборка", "样本"}; !slices.Equal(got, want) {
		t.Errorf("the second term is %q, want %q", got, want)
	}
	r.expectNone("the glossary", overflow)
	for _, violation := range r.Violations() {
		t.Error(violation)
	}
}

func TestFrontPageRemembersSideBySide(t *testing.T) {
	r := readTwins(t)
	r.visit("zh/first/")
	r.click(toSideBySide)
	r.arrivesAt("ru-zh/first/")
	r.Leave(`location.assign(%s)`, r.base+"?again")
	r.Wait(`document.referrer.endsWith("?again")`)
	r.arrivesAt("ru-zh/")
}

func TestEverySwitchKeepsThePlace(t *testing.T) {
	r := readTwins(t)
	for _, step := range []struct{ page, id, link, want string }{
		{"ru/first/", "середина", toSideBySide, "ru-zh/first/#ru:середина"},
		{"zh/first/", "中间", toSideBySide, "ru-zh/first/#zh:中间"},
		{"ru-zh/first/", "ru:середина", toChinese, "zh/first/#中间"},
		{"ru-zh/first/", "zh:开头", toRussian, "ru/first/#начало"},
		{"ru/glossary/", "variance", toChinese, "zh/glossary/#variance"},
		{"zh/glossary/", "variance", toSideBySide, "ru-zh/glossary/#zh:variance"},
		{"ru-zh/glossary/", "zh:sample", toRussian, "ru/glossary/#sample"},
		{"ru/lone/", "глубже", toChinese, "zh/lone/#глубже"},
		{"zh/lone/", "глубже", toSideBySide, "ru-zh/lone/#ru:глубже"},
		{"ru-zh/lone/", "ru:глубже", toChinese, "zh/lone/#глубже"},
	} {
		r.visit(step.page)
		r.switchAt(step.id, step.link)
		r.arrivesAt(step.want)
		r.Wait(`((top) => top >= 0 && top < innerHeight / 4)(document.querySelector(":target").getBoundingClientRect().top)`)
	}

	// A section that the twin lacks leads to the one before it.
	r.visit("ru/first/#добавка")
	r.click(toChinese)
	r.arrivesAt("zh/first/#结尾")
}

func TestSwitchKeepsTheQuery(t *testing.T) {
	r := readTwins(t)
	r.visit("ru/search/")
	r.press("#search input", "шум")
	r.click(toChinese)
	r.arrivesAt("zh/search/?q=шум")
	r.click(toSideBySide)
	r.arrivesAt("ru-zh/search/?q=шум")
	r.Wait(`document.querySelector("#results a")`)
}

func TestAStaleSectionIsMarkedWhereItStands(t *testing.T) {
	r := readTwins(t)
	const marks = `[...document.querySelectorAll(".stale-mark")].filter((mark) => mark.offsetHeight > 20).map((mark) => {
		let heading = mark;
		while (!heading.matches("h2")) heading = heading.previousElementSibling;
		return heading.textContent + mark.textContent + getComputedStyle(mark, "::before").content;
	})`
	behind := []string{`中间"本节译文可能已经过时：俄文版有改动。"`, `结尾"俄文版在此处还有一节“Добавка”，尚未翻译。"`}
	for page, want := range map[string][]string{"zh/first/": behind, "ru-zh/first/": behind, "ru/first/": nil} {
		r.visit(page)
		if got := browsertest.Eval[[]string](r.Tab, marks); !slices.Equal(got, want) {
			t.Errorf("%s has the marks %q, want %q", page, got, want)
		}
	}
}

func TestSideBySideTakesAnIDWithoutItsLanguage(t *testing.T) {
	r := readTwins(t)
	for typed, want := range map[string]string{"штраф": "ru:штраф", "惩罚": "zh:惩罚"} {
		r.Leave(`location.assign(%s)`, r.base+"ru-zh/part/second/#"+typed)
		r.Wait(`document.querySelector(":target").id === %s && scrollY > 0`, want)
	}
}
