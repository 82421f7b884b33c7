package preview

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestSaveStaysOnTheSlide(t *testing.T) {
	const front = "---\ntitle: Talk\nformat: revealjs\n---\n"
	const last = "## Last\n\nFirst.\n\n. . .\n\n"
	a, tab := browse(t, files{lessonFile: front + "## One\n\nText.\n\n" + last + "Old step.\n"}, "/slides"+lessonPage)
	tab.Wait(`Reveal.isReady()`)
	tab.Do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowRight + kb.ArrowRight))
	const shown = `document.querySelector("section.present").innerText.includes(%s)`
	tab.Wait(shown, "Old step.")

	a.write(lessonFile, front+"## Added\n\nText.\n\n## One\n\nText.\n\n"+last+"New step.\n\n::: notes\nPrivate.\n:::\n")
	tab.Wait(shown, "New step.")
	tab.Wait(`Reveal.getSlideNotes().includes("Private.")`)

	a.move(lessonFile, "content/ru/talk.md")
	tab.Wait(`location.pathname === "/slides/ru/talk/"`)
}
