package e2e

import (
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/testkit/browsertest"
)

// pages lists the site's pages, without redirects, and with only one lesson side by side.
func (r *reader) pages() []string {
	return slices.DeleteFunc(r.site.Paths(), func(name string) bool {
		return path.Ext(name) != ".html" || strings.Contains(name, "/old/") || strings.HasPrefix(name, "slides/") ||
			strings.HasPrefix(name, "ru-zh/") && name != "ru-zh/map/index.html"
	})
}

// unfold shows all that a reader could, including what the browser lays out only once it is scrolled to.
const unfold = `for (const details of document.querySelectorAll("article details")) details.open = true;
	for (const e of document.querySelectorAll("article *")) if (getComputedStyle(e).contentVisibility === "auto") e.style.contentVisibility = "visible";
	document.fonts.ready`

// overflow lists what sticks out of the screen, unless a box around it scrolls.
const overflow = `(() => {
	const width = document.documentElement.clientWidth;
	const found = document.documentElement.scrollWidth > width ? ["the page is " + document.documentElement.scrollWidth + " px wide"] : [];
	const visit = (e) => {
		if (!e.getClientRects().length || e.matches("svg *, .katex-mathml, .unseen")) return;
		if (e.getBoundingClientRect().right > width + 1) found.push("<" + e.localName + "> is cut off: " + e.textContent.slice(0, 60));
		else if (!/auto|scroll/.test(getComputedStyle(e).overflowX)) [...e.children].forEach(visit);
	};
	visit(document.querySelector("main"));
	return found;
})()`

// strandedPunctuation lists the marks that directly follow an inline formula, and yet start a line.
const strandedPunctuation = `[...document.querySelectorAll("article .katex:not(.katex-display *)")].flatMap((formula) => {
	const walker = document.createTreeWalker(formula.closest("p, li, td, th, dd, figcaption, summary, h1, h2, h3, div"), NodeFilter.SHOW_TEXT);
	walker.currentNode = formula;
	let next;
	do next = walker.nextNode(); while (next && formula.contains(next));
	if (!next || !/^[,.;:!?…)»，。；：、！？）”]/.test(next.data)) return [];
	const mark = new Range();
	mark.setStart(next, 0);
	mark.setEnd(next, 1);
	const end = (formula.closest(".wide-formula") ?? [...formula.querySelectorAll(".katex-base")].at(-1)).getBoundingClientRect();
	return mark.getBoundingClientRect().left < end.right - 2 ? [next.data[0] + " starts a line after " + formula.querySelector("annotation").textContent] : [];
})`

func TestPagesFitAPhone(t *testing.T) {
	for name, read := range map[string]func(*testing.T) *reader{"course": readCourse, "sample": readSample} {
		t.Run(name, func(t *testing.T) {
			r := read(t)
			r.usePhone()
			for _, page := range r.pages() {
				r.visit(page)
				r.Exec(unfold)
				r.expectNone(page, overflow)
				r.expectNone(page, strandedPunctuation)
			}
		})
	}
}

// Narrowing a paragraph by a few pixels at a time brings each of its formulas to the end of a line.
func TestPunctuationFollowsItsFormulaAtAnyWidth(t *testing.T) {
	r := readSample(t)
	r.visit("ru/wide/")
	r.expectNone("ru/wide/", `[...new Set(Array.from({ length: 150 }, (_, i) => {
		document.querySelector("article > p:last-of-type").style.width = 100 + 3 * i + "px";
		return `+strandedPunctuation+`;
	}).flat())]`)
}

func TestAccessibility(t *testing.T) {
	for _, c := range []struct {
		read   func(*testing.T) *reader
		scheme string
		phone  bool
		pages  []string
	}{
		{readCourse, "light", false, []string{"ru/map/"}},
		{readCourse, "dark", true, []string{"zh/map/"}},
		{readSample, "light", true, []string{"ru/wide/", "", "zh/search/?q=先验"}},
		{readSample, "dark", false, []string{"ru/wide/", "ru-zh/coin/", "404.html"}},
	} {
		t.Run(c.scheme, func(t *testing.T) {
			r := c.read(t)
			r.prefer(c.scheme)
			if c.phone {
				r.usePhone()
			}
			for _, page := range c.pages {
				r.visit(page)
				for _, violation := range r.Violations() {
					t.Errorf("%s: %s", page, violation)
				}
			}
		})
	}
}

func TestThemeSwitchIsRemembered(t *testing.T) {
	r := readSample(t)
	const ink = `getComputedStyle(document.body).color`
	r.visit("ru/")
	light := browsertest.Eval[string](r.Tab, ink)
	r.click(".theme-switch")
	r.Wait(ink+` !== %s`, light)
	r.visit("zh/")
	r.Wait(ink+` !== %s`, light)
}

func TestMenuOpensOnAPhone(t *testing.T) {
	r := readSample(t)
	r.usePhone()
	r.visit("ru/coin/")
	r.click(".menu-link")
	r.Wait(`document.activeElement.matches(".menu [aria-current]")`)
	r.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	r.arrivesAt("ru/wide/")
}

func TestPagesAreWholeWithoutJavaScript(t *testing.T) {
	r := readSample(t)
	browsertest.Call(r.Tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	r.usePhone()
	r.visit("")
	r.click("a[hreflang=ru]")
	r.arrivesAt("ru/")
	r.click(".menu a[href='coin/']")
	r.arrivesAt("ru/coin/")

	for selector, want := range map[string]int{
		"article .katex-html": 1, "#coin .panel": 2, "#fit .frame": 3, "#fit table": 1, "a.language": 1,
		"figure input, figure button, .theme-switch": 0,
	} {
		if got := r.visible(selector); got != want {
			t.Errorf("%d of %q show, want %d", got, selector, want)
		}
	}
	r.shows("#flat [data-value=map]", "0,667") // start=flat is for the widget only
	colours := browsertest.Eval[[]string](
		r.Tab,
		`["article p", ".term[data-k=prior]", ".katex-html [data-k=prior]", ".term[data-k=lik]"]
		.map((selector) => getComputedStyle(document.querySelector(selector)).color)`,
	)
	if colours[1] != colours[2] || colours[1] == colours[0] || colours[1] == colours[3] {
		t.Errorf("prose, a term, its formula and another term have the colours %q", colours)
	}
	r.expectNone("ru/coin/", overflow)
	r.click(".solution > summary")
	r.Wait(`document.querySelector(".solution > p").checkVisibility()`)

	r.Leave(`location.assign(%s)`, r.base+"zh/old/")
	r.arrivesAt("zh/coin/")
}
