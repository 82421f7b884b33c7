package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/browsertest"
)

// lostColours lists what has fallen back on black or on nothing, as happens when a browser cannot read a colour.
const lostColours = `[["body", "backgroundColor"], [".menu", "backgroundColor"], [".term", "color"], ["#coin .ink-post path[stroke]", "stroke"], ["#coin .ink-prior path[stroke]", "stroke"]]
	.filter(([selector, property]) => /^rgba?\(0, 0, 0/.test(getComputedStyle(document.querySelector(selector))[property]))
	.map(([selector]) => selector + " has no colour")`

// Firefox 115 stands in for the oldest supported browsers: it lacks light-dark(), nesting and :has().
func TestOldFirefox(t *testing.T) {
	t.Parallel()
	readThrough(t, browsertest.StartFirefox(t, "../../.tools/firefox-115"))
}

// WebKitGTK stands in for Safari, and for every browser on iOS.
func TestWebKit(t *testing.T) {
	t.Parallel()
	readThrough(t, browsertest.StartWebKit(t))
}

// readThrough tries a lesson, its widgets, search and a deck.
func readThrough(t *testing.T, f *browsertest.Window) {
	const rightArrow, enter = "\ue014", "\ue007"
	for _, built := range []func() (*site.Site, error){sample, decks} {
		if _, err := built(); err != nil {
			t.Fatal(err)
		}
	}
	host := httptest.NewServer(http.FileServer(http.Dir(hostRoot)))
	defer host.Close()
	expectNone := func(script string) {
		t.Helper()
		for _, complaint := range f.Strings(script) {
			t.Error(complaint)
		}
	}

	f.Resize(1280)
	f.Open(host.URL + "/sample/ru/coin/")
	expectNone(lostColours)
	f.Click(".theme-switch")
	f.Wait(`getComputedStyle(document.body).backgroundColor === "rgb(22, 24, 29)"`)
	expectNone(lostColours)
	f.Click(".term[data-k=prior]")
	f.Wait(`document.querySelector("#coin .has-lit > g.lit[data-k=prior]")`)
	f.Type("#coin input[name=s]", rightArrow+rightArrow)
	f.Wait(`document.querySelector("#coin [data-value=mle]").textContent === "0,75"`)
	f.Type(".answer input", "2/3")
	f.Wait(`document.querySelector(".answer[data-state=right]")`)
	f.Type(".search input", "чернила"+enter)
	f.Wait(`document.querySelector("#results a").href.includes("/ru/writing/")`)
	f.Click("#results a")
	f.Wait(`document.querySelector("article mark.match")`)
	f.Open(host.URL + "/decks/slides/ru/coin/")
	f.Wait(`Reveal.isReady()`)
	f.Type("body", rightArrow+rightArrow)
	f.Wait(`document.querySelector(".present #coin")`)
	f.Type("#coin input[name=s]", rightArrow+rightArrow)
	f.Wait(`document.querySelector(".present [data-value=mle]").textContent === "0,75"`)
	expectNone(fmt.Sprintf(slideFaults, fmt.Sprint(leastText)))

	f.Open(fileURL("sample") + "ru/search/index.html?q=штраф")
	f.Wait(`document.querySelector("#results a")`)

	f.Resize(phoneWidth)
	f.Click(".menu-link")
	f.Click(".menu a[href*=writing]")
	f.Wait(
		`document.querySelector(".katex-tag") && document.readyState === "complete" && document.fonts.status === "loaded"`,
	)
	expectNone(misplacedFormulas)
	expectNone(illegible)
	expectNone(strandedDashes)
	f.Open(host.URL + "/sample/ru/wide/")
	expectNone(overflow)
	expectNone(strandedPunctuation)
}
