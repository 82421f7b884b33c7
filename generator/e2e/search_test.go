package e2e

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/testkit/browsertest"
)

const searchField = "#search input[name=q]"

type hit struct{ URL, Marked string }

// hits waits for the answer to the query in the field. Marked is a hit's highlighted pieces, joined.
func (r *reader) hits() []hit {
	r.t.Helper()
	r.Wait(
		`!["", document.querySelector("#search").dataset.loading].includes(document.querySelector("#search-status").textContent)`,
	)
	return browsertest.Eval[[]hit](r.Tab, `[...document.querySelectorAll("ol#results > li")].map((li) =>
		({ URL: li.querySelector("a").href, Marked: [...li.querySelectorAll("mark")].map((mark) => mark.textContent).join("") }))`)
}

func TestQueries(t *testing.T) {
	r := readCourse(t)
	for _, c := range []struct{ lang, query, finds string }{
		{"ru", "правдоподобием", "правдоподоби[ея]([^м]|$)"},
		{"ru", "выборок", "выборк"},
		{"ru", "орел", "орёл"},
		{"ru", "правдоп", "правдоподоб"},
		{"ru", "先验", "априорн"},
		{"ru", "prior", "априорн"},
		{"zh", "后验", "后验"},
		{"zh", "贝叶斯回归", "贝叶斯(线性)?回归"},
		{"zh", "最大似然", "极大似然"},
		{"zh", "prior", "先验"},
	} {
		r.visit(c.lang + "/search/?q=" + url.QueryEscape(c.query))
		hits, finds := r.hits(), regexp.MustCompile("(?i)"+c.finds)
		if !slices.ContainsFunc(hits, func(h hit) bool {
			return strings.HasPrefix(h.URL, r.base+c.lang+"/") && !strings.Contains(h.URL, "/glossary/") &&
				finds.MatchString(h.Marked)
		}) {
			t.Errorf("%s finds no lesson in %s that highlights %s: %q", c.query, c.lang, c.finds, hits)
		}
	}
}

func TestScrollingReachesEveryHit(t *testing.T) {
	r := readCourse(t)
	r.usePhone()
	r.visit("zh/search/?q=" + url.QueryEscape("的"))
	first := len(r.hits())
	total := browsertest.Eval[int](r.Tab, `Number(/\d+/.exec(document.querySelector("#search-status").textContent))`)
	if first >= total {
		t.Fatalf("%d of %d hits are laid out before any scrolling", first, total)
	}
	r.Wait(`(scrollTo({ top: document.body.scrollHeight, behavior: "instant" }),
		new Set([...document.querySelectorAll("#results a")].map((a) => a.href)).size === %s)`, total)
}

func TestQueriesFindTheirSectionsFirst(t *testing.T) {
	r := readCourse(t)
	for _, c := range []struct{ lang, query, section string }{
		{"ru", "теорема 2.1", "map/#closed-form"},
		{"zh", "定理2.1", "map/#closed-form"},
		{"zh", "рисунок 2.1", "map/#experiment"},
		{"zh", "如何选择先验", "bayes/#choosing-prior"},
		{"ru", "L1-регуляризация", "lasso/"},
		{"zh", "L1正则化", "lasso/"},
		{"zh", "L2正则化", "ridge/"},
		{"zh", "регрессия", "(ridge|regression)/"},
		{"ru", "回归", "(ridge|regression)/"},
		{"zh", "定理", ".*"},
	} {
		r.visit(c.lang + "/search/?q=" + url.QueryEscape(c.query))
		hits := slices.DeleteFunc(r.hits(), func(h hit) bool { return strings.Contains(h.URL, "/glossary/") })
		want := regexp.MustCompile("/" + c.lang + "/" + strings.Replace(c.section, "#", "[^#]*#", 1))
		if len(hits) == 0 || !want.MatchString(hits[0].URL) {
			t.Errorf("%s in %s does not find %s first: %q", c.query, c.lang, c.section, hits)
		}
	}
}

// pressSlash sends the key and its text as one event, as a keyboard does, so that a page can prevent the text.
func (r *reader) pressSlash() {
	r.t.Helper()
	browsertest.Call(r.Tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{
		Type: input.DispatchKeyEventTypeKeyDown, Key: "/", Code: "Slash", Text: "/",
	})
}

func TestSlashOpensSearch(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	r.Wait(`!performance.getEntriesByType("resource").some(({ name }) => name.endsWith(".json"))`)

	// In a field, a slash is a slash.
	r.press(".answer input", "2/3")
	r.Wait(`document.activeElement.value === "2/3"`)

	r.Exec(`document.activeElement.blur()`)
	r.pressSlash()
	r.Wait(`document.activeElement.name === "q" && document.activeElement.value === ""`)
	browsertest.Call(r.Tab, input.InsertText, input.InsertTextParams{Text: "штрафом"})
	r.Do(chromedp.KeyEvent(kb.Enter))
	r.arrivesAt("ru/search/?q=штрафом")
	r.hits()
	r.press(searchField, kb.ArrowDown+kb.Enter)
	r.arrivesAt("ru/coin/#штраф")

	// A phone's header has no field.
	r.usePhone()
	r.pressSlash()
	r.arrivesAt("ru/search/")
}

func TestSearchWaitsForTheInputMethod(t *testing.T) {
	r := readSample(t)
	r.visit("zh/search/")
	r.press(searchField, "")
	browsertest.Call(r.Tab, input.ImeSetComposition, input.ImeSetCompositionParams{
		Text: "xian'yan", SelectionStart: 8, SelectionEnd: 8,
	})
	r.Wait(`document.activeElement.value === "xian'yan"`)
	// A search shows its status at once, before the index arrives.
	if status := browsertest.Eval[string](r.Tab, `document.querySelector("#search-status").textContent`); status != "" {
		t.Errorf("pinyin was taken for a query: %s", status)
	}
	browsertest.Call(r.Tab, input.InsertText, input.InsertTextParams{Text: "先验"})
	if hits := r.hits(); len(hits) != 1 || hits[0].Marked != "先验" {
		t.Errorf("hits: %q", hits)
	}
	r.arrivesAt("zh/search/?q=先验")
}

func TestQueryAndHitsStayText(t *testing.T) {
	r := readSample(t)
	const query = "<img src=x onerror=alert(1)>" // the sample's lesson has it too
	r.visit("ru/search/?q=" + url.QueryEscape(query))
	if hits := r.hits(); len(hits) != 1 {
		t.Fatalf("hits: %q", hits)
	}
	r.Wait(
		`document.querySelector(%s).value === %s && document.querySelector("#results").textContent.includes(%[2]s) && !document.querySelector("img")`,
		searchField,
		query,
	)
}
