package e2e

import (
	"math"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/publish/site"
	"urok/generator/internal/testkit/browsertest"
)

var decks = sync.OnceValues(func() (*site.Site, error) { return build("testdata/decks", "decks") })

func readDecks(t *testing.T) *reader {
	t.Helper()
	return newReader(t, decks, "decks")
}

// present opens a deck.
func (r *reader) present(path string) {
	r.t.Helper()
	r.visit("slides/" + path)
	r.Wait(`Reveal.isReady()`)
}

// sees waits until the slide on show has a text, and lacks another unless that is "".
func (r *reader) sees(text, absent string) {
	r.t.Helper()
	r.Wait(`((shown, absent) => shown.includes(%s) && !(absent && shown.includes(absent)))
		(document.querySelector("section.present").innerText, %s)`, text, absent)
}

func (r *reader) keys(keys string) {
	r.t.Helper()
	r.Do(chromedp.KeyEvent(keys))
}

func TestDeckFollowsKeys(t *testing.T) {
	r := readDecks(t)
	r.visit("ru/coin/")
	r.click(".slides-link")
	r.Wait(`Reveal.isReady()`)
	r.sees("Монета", "Вступление")
	r.keys(kb.ArrowRight)
	r.sees("(1.1)", "Слова докладчика")
	r.Hover(r.centre(".present .katex [data-k=prior]"))
	r.Wait(`document.querySelector(".present .lit")`)
	r.keys(" ")
	r.sees("Опыт", "")

	// A slider keeps the arrows, and a clicker still turns the slide.
	r.press("#coin input[name=s]", kb.ArrowRight+kb.ArrowRight)
	r.shows("#coin [data-value=mle]", "0,75")
	r.sees("Опыт", "")
	r.keys(kb.PageDown)
	r.sees("найдите оценку", "8/12")
	r.shows("#coin [data-value=mle]", "0,75")
	r.keys(kb.PageDown)
	r.sees("8/12", "Вторая")
	r.keys(kb.PageDown)
	r.sees("Вторая задача", "")
	for _, violation := range r.Violations() {
		t.Error(violation)
	}

	// A reference leads to its slide, or else to the lesson.
	r.keys(kb.PageUp)
	r.click(".present a[href='#flat']")
	r.sees("Формула", "")
	r.keys(kb.End + kb.PageUp)
	r.click(".present a[href$='#aside']")
	r.arrivesAt("ru/coin/#aside")
}

func TestDeckPausesAndKeepsColumns(t *testing.T) {
	r := readDecks(t)
	r.present("ru/talk/")
	for _, step := range [][2]string{{"Сразу", "Потом"}, {"Потом", "Раз"}, {"Раз", "Два"}, {"Два", ""}, {"Справа", ""}} {
		r.keys(kb.ArrowRight)
		r.sees(step[0], step[1])
	}
	left, right := r.centre(".present .column"), r.centre(".present .column + .column")
	if math.Abs(left.Y-right.Y) > 1 || right.X-left.X < 400 {
		t.Errorf("the columns stand at %v and %v", left, right)
	}
}

func TestDeckFollowsAFinger(t *testing.T) {
	r := readDecks(t)
	r.Do(chromedp.EmulateViewport(844, 390, chromedp.EmulateTouch))
	r.present("ru/coin/")
	for _, heading := range []string{"Формула", "Опыт"} {
		r.Swipe(browsertest.Point{X: 600, Y: 40}, browsertest.Point{X: 300, Y: 40})
		r.sees(heading, "")
	}
	slider := r.centre("#coin input[name=s]")
	r.Swipe(browsertest.Point{X: slider.X - 20, Y: slider.Y}, browsertest.Point{X: slider.X + 90, Y: slider.Y})
	r.Wait(`document.querySelector("#coin input[name=s]").value > 50`)
	r.sees("Опыт", "")
}

func TestDeckOnDiskKeepsItsSlideInTheOtherLanguage(t *testing.T) {
	r := readDecks(t)
	r.useDisk("decks")
	r.present("ru/coin/index.html")
	r.keys(kb.End)
	r.sees("Вторая задача", "")
	r.click("[data-language=zh]")
	r.sees("第二题", "")
	r.keys(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight)
	r.sees("实验", "")
	r.click("[data-language=ru]")
	r.sees("Опыт", "")
	r.click("[data-lesson]")
	r.arrivesAt("ru/coin/index.html")
}

func TestSpeakerSeesTheNotes(t *testing.T) {
	r := readDecks(t)
	r.present("ru/coin/#/1")
	r.Exec(`((open) => { window.open = (...args) => (window.speaker = open(...args)) })(window.open.bind(window))`)
	r.click("[data-speaker]")
	r.Wait(`speaker.document.querySelector(".speaker-controls-notes .value").textContent.includes("Слова докладчика")`)
	r.Wait(
		`speaker.document.querySelector(".speaker-controls-notes math") && !speaker.document.querySelector(".katex-html")`,
	)
	r.Wait(
		`speaker.document.querySelector("#upcoming-slide iframe").contentDocument.querySelector(".present h2").textContent === "Опыт"`,
	)
	r.Exec(`speaker.close()`)
}

func TestDeckReadsAsAPageWithoutScripts(t *testing.T) {
	r := readDecks(t)
	browsertest.Call(r.Tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	r.usePhone()
	r.visit("slides/ru/coin/")
	if sections, notes := r.visible("section"), r.visible(".notes"); sections != 4 || notes != 2 {
		t.Errorf("%d sections and %d notes show", sections, notes)
	}
	r.expectNone("slides/ru/coin/", overflow)
}
