package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestSwitchLandsOnTheSameSection(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	r.click("a.language")
	r.arrivesAt("zh/coin/")

	// A keyboard leaves the page where the reader scrolled it, whether or not the header follows.
	r.Exec(
		`document.getElementById("习题").scrollIntoView(); scrollBy(0, 150); document.querySelector("a.language").focus({ preventScroll: true })`,
	)
	r.Do(chromedp.KeyEvent(kb.Enter))
	r.arrivesAt("ru/coin/#задача")
	r.Wait(`((top) => top >= 0 && top < innerHeight / 4)(document.getElementById("задача").getBoundingClientRect().top)`)

	r.visit("ru/coin/#итог")
	r.click("a.language")
	r.arrivesAt("zh/coin/#小结")
}

func TestFrontPageRemembersTheLanguage(t *testing.T) {
	r := readSample(t)
	r.visit("")
	if choices := r.visible("a[hreflang]"); choices != 2 {
		t.Fatalf("the front page offers %d languages", choices)
	}
	r.click("a[hreflang=zh-Hans]")
	r.arrivesAt("zh/")
	r.Leave(`location.assign(%s)`, r.base+"?again")
	r.Wait(`document.referrer.endsWith("?again")`)
	r.arrivesAt("zh/")

	r.click("a.language")
	r.arrivesAt("ru/")
	r.Leave(`location.assign(%s)`, r.base+"?switched")
	r.Wait(`document.referrer.endsWith("?switched")`)
	r.arrivesAt("ru/")
}

func TestAnAliasKeepsTheSection(t *testing.T) {
	r := readSample(t)
	r.Leave(`location.assign(%s)`, r.base+"ru/old/#итог")
	r.arrivesAt("ru/coin/#итог")
}

// sectionPairs is a script's list of the boxes of twin headings.
const sectionPairs = `(() => {
	const [ru, zh] = ["ru", "zh-Hans"].map((lang) => [...document.querySelectorAll("article [lang=" + lang + "] > :is(h1, h2)")]);
	if (ru.length < 2 || ru.length !== zh.length) throw new Error(ru.length + " Russian and " + zh.length + " Chinese headings");
	return ru.map((h, i) => ({ title: h.textContent, ru: h.getBoundingClientRect(), zh: zh[i].getBoundingClientRect() }));
})()`

func TestSideBySide(t *testing.T) {
	r := readCourse(t)
	r.visit("ru-zh/map/")
	r.expectNone("two columns", sectionPairs+`.filter(({ ru, zh }) => Math.abs(ru.top - zh.top) > 2 || ru.right > zh.left)
		.map(({ title }) => title + " is not beside its twin")`)
	r.usePhone()
	r.expectNone(
		"phone",
		sectionPairs+`.filter(({ ru, zh }, i, all) => zh.top < ru.bottom || zh.bottom > all[i + 1]?.ru.top || ru.width < 300)
		.map(({ title }) => title + " does not alternate with its twin")`,
	)
}

func TestSideBySideWidgetsAreSeparate(t *testing.T) {
	r := readSample(t)
	r.visit("ru-zh/coin/")
	r.press("[lang=zh-Hans] [data-directive=map] input[name=s]", kb.ArrowRight+kb.ArrowRight)
	r.shows(".prose[lang=zh-Hans] [data-value=mle]", "0.75")
	r.shows(".prose[lang=ru] [data-value=mle]", "0,7")
}
