package preview

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"urok/generator/internal/testkit/browsertest"
)

// longLesson has a solution at its top, then more paragraphs than a window shows, then the ending.
func longLesson(ending string) string {
	var text strings.Builder
	text.WriteString("# Long\n\n> [!exercise]\n> Task.\n\n> [!solution]\n> " + ending[:1] + " answer.\n>\n> More.\n\n")
	for i := range 100 {
		fmt.Fprintf(&text, "Paragraph %d with $x$.\n\n", i)
	}
	return text.String() + ending
}

func browse(t *testing.T, course files, path string) (*author, *browsertest.Tab) {
	tab := browsertest.NewTab(t)
	a := preview(t, course)
	tab.Open(a.url(path))
	return a, tab
}

func shows(tab *browsertest.Tab, text string) {
	tab.Wait(`document.readyState === "complete" && document.body.textContent.includes(%s)`, text)
}

func TestSaveArrivesWithThePlaceKept(t *testing.T) {
	a, tab := browse(t, files{lessonFile: longLesson("Old ending.")}, lessonPage)
	tab.Exec(
		`document.querySelector("article details").open = true; scrollTo({top: 1500, behavior: "instant"}); window.sameLoad = true`,
	)
	keepsPlace := func(wantSameLoad bool) {
		t.Helper()
		tab.Wait(`Math.abs(scrollY - 1500) < 2 && document.querySelector("article details").open`)
		if got := browsertest.Eval[bool](tab, `"sameLoad" in window`); got != wantSameLoad {
			t.Errorf("the page was changed without loading it again: %v", got)
		}
	}

	a.write(lessonFile, longLesson("New ending."))
	shows(tab, "New ending.")
	keepsPlace(true)

	a.write("templates/custom.css", "h1 { color: rgb(1, 2, 3) }")
	tab.Wait(`getComputedStyle(document.querySelector("h1")).color === "rgb(1, 2, 3)"`)
	keepsPlace(false)
}

func TestWidgetsSurviveOrStartAfresh(t *testing.T) {
	a, tab := browse(t, files{lessonFile: "Before.\n\n<<map s=7 f=3>>"}, lessonPage)
	const mle = `document.querySelector("[data-value=mle]").textContent`
	const slide = `for (const s of document.querySelectorAll("input[name=s]")) { s.value = 3; s.dispatchEvent(new Event("input", {bubbles: true})) }`
	tab.Exec(slide)
	tab.Wait(mle + ` === "0,5"`)

	a.write(lessonFile, "Edited.\n\nAdded.\n\n<<map s=7 f=3>>\n\nAfter.")
	shows(tab, "After.")
	tab.Wait(mle + ` === "0,5"`)

	a.write(lessonFile, "<<map s=9 f=1>>")
	tab.Wait(mle + ` === "0,9" && document.readyState === "complete"`)
	tab.Exec(slide)
	tab.Wait(mle + ` === "0,75"`)
}

func TestPatchedPageEqualsALoadedOne(t *testing.T) {
	a, tab := browse(t, files{lessonFile: "start"}, lessonPage)
	tab.Exec(`window.sameLoad = true`)
	for i, text := range []string{
		"one\n\n---\n\ntwo\n\n---\n\n- a\n- b\n  - c", "two\n\n---\n\none\n\n- b\n  - d\n- a\n\n---", "## H\n\n## I\n\n> one\n\n- a",
		"> [!note]\n> one\n>\n> two\n\n## I\n\n| a |\n|---|\n| 1 |", "> [!note]\n> two\n>\n> $x$ one", "",
	} {
		mark := fmt.Sprint("edit", i)
		a.write(lessonFile, text+"\n\n"+mark)
		shows(tab, mark)
		both := browsertest.Eval[[]string](tab, `[document, new DOMParser().parseFromString(%s, "text/html")]
			.map((page) => page.querySelector("article").outerHTML)`, a.get(lessonPage).body)
		if both[0] != both[1] {
			t.Errorf("the article is\n%s\nwant\n%s", both[0], both[1])
		}
	}
	tab.Wait(`window.sameLoad`)
}

func TestErrorAppearsAndClears(t *testing.T) {
	a, tab := browse(t, files{lessonFile: "Still here."}, lessonPage)
	const overlays = `[...document.querySelectorAll(".urok-problems")].filter((overlay) => overlay.offsetHeight)`
	showsOnly := func(texts ...string) {
		t.Helper()
		tab.Wait(overlays+`.length === 1 && %s.every((text) => `+overlays+`[0].innerText.includes(text))`, texts)
		tab.Wait(`document.querySelector("article").innerText.includes("Still here.")`)
	}
	a.write(lessonFile, "Still here.\n\nA $\\farc12$ b")
	showsOnly("content/ru/a.md:3:4", `A $\farc12$ b`)

	a.write("templates/page.html", "{{.Missing}}")
	showsOnly("templates/page.html:1")
	a.remove("templates")
	showsOnly("content/ru/a.md:3:4")

	a.remove("content")
	showsOnly("this is not a course")
	a.write(lessonFile, "Mended.")
	shows(tab, "Mended.")
	tab.Wait(`!document.querySelector(".urok-problems, .error")`)
}

func TestMissingPageTurnsIntoThePage(t *testing.T) {
	a, tab := browse(t, files{lessonFile: "text"}, "/ru/b/")
	shows(tab, "404")
	a.write("content/ru/b.md", "Born.")
	shows(tab, "Born.")
}

func TestChangedImageArrives(t *testing.T) {
	const image = `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="10"/>`
	a, tab := browse(t, files{lessonFile: `<img src="a.svg" alt="">`, "content/ru/a.svg": fmt.Sprintf(image, 10)},
		lessonPage)
	tab.Wait(`document.querySelector("article img").naturalWidth === 10`)
	a.write("content/ru/a.svg", fmt.Sprintf(image, 200))
	tab.Wait(`document.querySelector("article img").naturalWidth === 200`)
}

func TestPageReconnectsAfterARestart(t *testing.T) {
	a, tab := browse(t, files{lessonFile: "Before."}, lessonPage)
	a.stop()
	shows(tab, "The preview has stopped")
	a.write(lessonFile, "Meanwhile.")
	a.start()
	shows(tab, "Meanwhile.")
	tab.Wait(`!document.querySelector(".urok-offline")`)
	a.write(lessonFile, "After.")
	shows(tab, "After.")
}

func TestMoreTabsThanConnections(t *testing.T) {
	a, tab := browse(t, files{lessonFile: "Before."}, lessonPage)
	// Frames share the six connections as tabs do, and all of them are in view.
	tab.Do(chromedp.Navigate(a.url(ownPath + "problems.css")))
	tab.Exec(
		`for (let i = 0; i < 8; i++) document.body.append(Object.assign(document.createElement("iframe"), {src: %s}))`,
		lessonPage,
	)
	const allShow = `[...document.querySelectorAll("iframe")].every((frame) => frame.contentDocument.readyState === "complete" &&
		frame.contentDocument.body.textContent.includes(%s))`
	tab.Wait(allShow, "Before.")
	a.write(lessonFile, "After.")
	tab.Wait(allShow, "After.")

	tab.Exec(`[...document.querySelectorAll("iframe")].slice(0, 7).forEach((frame) => frame.remove())`)
	a.write(lessonFile, "Alone.")
	tab.Wait(allShow, "Alone.")
}

func TestCaretOfALongLineIsInSight(t *testing.T) {
	a, tab := browse(t, files{lessonFile: "Before."}, lessonPage)
	tab.Do(chromedp.EmulateViewport(390, 800))
	const inSight = `((indent) => indent.getBoundingClientRect().width > 390 && indent.getBoundingClientRect().right < indent.parentElement.getBoundingClientRect().right - 10)
		(document.querySelector(".urok-indent"))`
	a.write(lessonFile, strings.Repeat("Длинная строка. ", 20)+`$\farc12$`)
	tab.Wait(inSight)
	tab.Open(a.url(lessonPage))
	tab.Wait(inSight)
}

// A figure with controls arrives by loading the page again, and one without them by a patch.
func TestMendedFigureStaysInView(t *testing.T) {
	for _, figure := range []string{"<<predict s=7 f=3%s>>", "<<map s=7 f=3%s>>"} {
		lesson := func(mistake string) string {
			return longLesson(fmt.Sprintf(figure, mistake) + strings.Repeat("\n\nAfter.", 50))
		}
		a, tab := browse(t, files{lessonFile: lesson(" x=")}, lessonPage)
		tab.Exec(
			`scrollBy(0, document.querySelector("article .error").getBoundingClientRect().top + 5); new Promise(requestAnimationFrame)`,
		)
		a.write(lessonFile, lesson(""))
		tab.Wait(`document.readyState === "complete" && document.querySelector("figure")`)
		top := browsertest.Eval[float64](
			tab,
			`new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(document.querySelector("figure").getBoundingClientRect().top))))`,
		)
		if top < -30 || top > 60 {
			t.Errorf("%s starts at %v px, and its error stood at -5", figure, top)
		}
	}
}
