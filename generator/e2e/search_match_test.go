package e2e

import (
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/testkit/browsertest"
)

// seenMarks is the text of the marks that are on the screen, under nothing else.
const seenMarks = `[...document.querySelectorAll("main mark")].filter((mark) => {
	const box = mark.getClientRects()[0];
	return box && mark.checkVisibility() && mark.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
}).map((mark) => mark.textContent).join(" ").replaceAll("\u00ad", "")`

func TestAHitOpensAtItsMatch(t *testing.T) {
	r := readCourse(t)
	r.usePhone()
	for _, c := range []struct{ lang, query, shows string }{
		{"ru", "псевдонаблюдениями", "псевдонаблюдени"},
		{"ru", "якобиан", "якобиан"},
		{"ru", "теорема 2.1", "Теорема 2.1"},
		{"ru", "формула 2.3", "2.3"},
		{"zh", "伪观测", "伪观测"},
		{"zh", "图 3.1", "图 3.1"},
		{"ru", "корень уравнения", "корень уравнения"},
	} {
		r.visit(c.lang + "/search/?q=" + url.QueryEscape(c.query))
		r.hits()
		r.click(`#results a:not([href*="/glossary/"])`)
		r.Wait(
			`document.readyState === "complete" && !location.search && (`+seenMarks+`).toLowerCase().replace(/\s/g, " ").includes(%s)`,
			strings.ToLower(c.shows),
		)
	}
	// The last match lies in a solution. The others stay folded.
	r.Wait(
		`document.querySelectorAll("article details.solution[open]").length === 1 && document.querySelector("article details.solution[open] mark")`,
	)
}

func TestBackReturnsToThePlaceInTheList(t *testing.T) {
	r := readCourse(t)
	r.usePhone()
	const chosen = "#results li:nth-child(20) a"
	r.visit("zh/search/?q=" + url.QueryEscape("先验"))
	r.hits()
	// keeps the page out of the browser's cache
	r.Exec(`addEventListener("unload", () => {}); navigator.locks.request("kept", () => new Promise(() => {})); 0`)
	r.Wait(`(scrollBy({ top: 400, behavior: "instant" }), document.querySelector(%s))`, chosen)
	r.Exec(
		`window.sameDocument = true; document.querySelector(%s).scrollIntoView({ block: "center", behavior: "instant" })`,
		chosen,
	)
	top := browsertest.Eval[int](r.Tab, `Math.round(document.querySelector(%s).getBoundingClientRect().top)`, chosen)
	r.click(chosen)
	r.Wait(`!document.querySelector("#results") && document.readyState === "complete"`)
	r.Leave(`history.back()`)
	r.Wait(
		`!window.sameDocument && Math.abs(document.querySelector(%s).getBoundingClientRect().top - %s) < 2 && document.activeElement.matches(%[1]s)`,
		chosen,
		top,
	)
}

func TestSearchFromDisk(t *testing.T) {
	r := readSample(t)
	r.base = fileURL("sample")
	r.visit("ru/coin/index.html")
	r.pressSlash()
	browsertest.Call(r.Tab, input.InsertText, input.InsertTextParams{Text: "тегами"})
	r.Do(chromedp.KeyEvent(kb.Enter))
	r.arrivesAt("ru/search/index.html?q=тегами")
	r.hits()
	r.click("#results a")
	r.arrivesAt("ru/coin/index.html#задача")
	r.Wait(`(` + seenMarks + `) === "Тег"`)
}
