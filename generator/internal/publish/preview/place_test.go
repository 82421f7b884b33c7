package preview

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"

	"urok/generator/internal/testkit/browsertest"
)

// wheelTo turns the mouse wheel until the top of an element stands at a height of the window, or the page ends.
func wheelTo(tab *browsertest.Tab, selector string, top float64) (scroll float64) {
	const wanted = `Math.min(scrollY + document.querySelector(%s).getBoundingClientRect().top - %s,
		document.documentElement.scrollHeight - innerHeight)`
	scroll = math.Round(browsertest.Eval[float64](tab, wanted, selector, top))
	browsertest.Call(tab, input.DispatchMouseEvent, input.DispatchMouseEventParams{
		Type: input.DispatchMouseEventTypeMouseWheel, X: 640, Y: 400,
		DeltaX: 0.001, // the browser wants it, and a zero is not sent
		DeltaY: scroll - browsertest.Eval[float64](tab, "scrollY"),
	})
	staysAt(tab, scroll)
	return scroll
}

func staysAt(tab *browsertest.Tab, scroll float64) {
	tab.Wait(`document.readyState === "complete" && Math.abs(scrollY - %s) < 2`, scroll)
}

// A figure with controls arrives by loading the page again, and one without them by a patch.
func TestBreakingAndMendingAFigureKeepsThePlace(t *testing.T) {
	for _, figure := range []string{"<<predict s=7 f=3%s>>", "<<map s=7 f=3%s>>"} {
		lesson := func(mistake string) string {
			after := strings.Repeat("\n\nAfter.", 25)
			return longLesson(fmt.Sprintf(figure, mistake) + after + "\n\n## End {#end}\n\nLast.")
		}
		a, tab := browse(t, files{lessonFile: lesson("")}, lessonPage)
		for _, place := range []struct {
			selector string
			top      float64
		}{{"figure", 200}, {"figure", -150}, {"figure + p", -5}, {"#end", 0}} {
			scroll := wheelTo(tab, place.selector, place.top)
			a.write(lessonFile, lesson(" x="))
			tab.Wait(`document.readyState === "complete" && document.querySelector("article .error")`)
			a.write(lessonFile, lesson(""))
			tab.Wait(`document.readyState === "complete" && document.querySelector("figure")`)
			staysAt(tab, scroll)
		}
	}
}

func TestTabFollowsARenamedLesson(t *testing.T) {
	a, tab := browse(t, files{lessonFile: longLesson("## End {#end}"), "content/zh/a.md": "孪生"}, lessonPage)
	scroll := wheelTo(tab, "#end", 2000)
	// The old address stays, as the twin's.
	a.move(lessonFile, "content/ru/новый урок.md")
	tab.Wait(`decodeURI(location.pathname) === "/ru/новый урок/"`)
	staysAt(tab, scroll)
	a.move("content/ru/новый урок.md", "content/ru/part/c.md")
	tab.Wait(`location.pathname === "/ru/part/c/"`)
	a.write("content/ru/part/c.md", "Still followed.")
	shows(tab, "Still followed.")

	tab.Open(a.url(lessonPage))
	a.write("content/zh/a.md", "不动")
	shows(tab, "不动")
}
