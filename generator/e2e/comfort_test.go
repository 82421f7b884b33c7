package e2e

import (
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/testkit/browsertest"
)

func TestSlashKeepsThePlace(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	r.Exec(`scrollTo(0, 1000)`)
	r.Do(chromedp.KeyEvent("/мода"))
	r.Wait(`document.querySelector(".search input").value.endsWith("мода")`)
	if top := browsertest.Eval[float64](r.Tab, `scrollY`); top != 1000 {
		t.Errorf("the page went from 1000 to %v", top)
	}

	r.click(".outline a")
	r.Wait(`((top) => top > 52 && top < 100)(document.querySelector(":target").getBoundingClientRect().top)`)
}

func TestStateOutlastsThePage(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	r.press("#coin input[name=s]", kb.ArrowRight+kb.ArrowRight)
	r.press("#flat input[name=prior]", " ")
	r.press("#fit input[name=tau]", kb.ArrowRight)
	r.press(".answer input", "2/3")
	r.click(".solution > summary")
	isKept := func() {
		t.Helper()
		r.Wait(`!window.old && document.readyState === "complete"`)
		r.shows("#coin [data-value=mle]", "0,75")
		r.shows("#flat [data-value=map]", "0,667")
		r.shows("#fit [data-value=lambda]", "1")
		r.Wait(
			`document.querySelector(".answer[data-state=right] input").value === "2/3" && document.querySelector(".solution").open`,
		)
	}
	r.Leave(`window.old = true; location.reload()`)
	isKept()

	// The browser drops a page from its cache for Back when another asks for a lock that it holds.
	r.Exec(`window.old = true; new Promise((held) => navigator.locks.request("page", () => new Promise(() => held())))`)
	r.click(".turn [rel=next]")
	r.arrivesAt("ru/wide/")
	r.Leave(`navigator.locks.request("page", () => history.back())`)
	r.arrivesAt("ru/coin/")
	isKept()

	r.visit("ru/")
	r.visit("ru/coin/")
	r.shows("#coin [data-value=mle]", "0,7")
}

func TestCaptionOfAMovedWidgetIsMarked(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	const marked = `document.querySelector("#coin figcaption").innerText.includes("при исходных данных")`
	r.Wait("!" + marked)
	r.press("#coin input[name=s]", kb.ArrowRight)
	r.Wait(marked)
	r.click("#coin button[type=reset]")
	r.Wait("!" + marked)
}

func TestFormulaIsCopiedAsTeX(t *testing.T) {
	r := readSample(t)
	r.visit("ru/writing/")
	r.Exec(`addEventListener("copy", (event) => { window.copied = event.clipboardData.getData("text/plain") })`)
	copies := func(want string) {
		t.Helper()
		r.Exec(`window.copied = null`)
		browsertest.Call(r.Tab, input.DispatchKeyEvent, input.DispatchKeyEventParams{
			Type: input.DispatchKeyEventTypeKeyDown, Key: "c", Modifiers: 2, Commands: []string{"copy"},
		})
		r.Wait(`window.copied !== null`)
		if got := strings.TrimSpace(browsertest.Eval[string](r.Tab, `copied`)); got != want {
			t.Errorf("copied %q, want %q", got, want)
		}
	}
	line := r.centre("article p")
	r.Drag(browsertest.Point{X: line.X - 351, Y: line.Y}, browsertest.Point{X: line.X + 340, Y: line.Y})
	copies(`Оценка $\hat\theta = \frac{s}{n}$ равна доле успехов, а $a < b$.`)

	r.Drag(r.centre(".katex-display .mop"), r.centre(".katex-display .mbin"))
	copies(`$$\log p(\theta \mid D) = \log L(\theta) + \log p(\theta) - \log p(D), \qquad L(\theta) = \theta^s$$`)

	for _, word := range []string{"article p", "article p .mfrac"} {
		r.ClickTimes(r.centre(word), 3)
		copies(`Оценка $\hat\theta = \frac{s}{n}$ равна доле успехов, а $a < b$.`)
	}

	// A formula that starts with an accent is taken whole from wherever on its left the mouse goes down.
	middle := r.reach(".equation:last-of-type .formula-body")
	box := browsertest.Eval[struct{ Left, Right, Height float64 }](r.Tab,
		`document.querySelector(".equation:last-of-type .formula-body").getBoundingClientRect().toJSON()`)
	for _, before := range []float64{-4, 1, 30} {
		for _, share := range []float64{-0.4, -0.2, 0, 0.2} {
			y := middle.Y + share*box.Height
			r.Exec(`getSelection().removeAllRanges()`)
			r.Drag(browsertest.Point{X: box.Left - before, Y: y}, browsertest.Point{X: box.Right + 5, Y: y})
			if !browsertest.Eval[bool](r.Tab, `!getSelection().isCollapsed`) {
				t.Errorf("a drag from %v px before the formula, at %v of its height, selects nothing", before, share)
				continue
			}
			copies(`$$\hat\theta_{\mathrm{MAP}} = \frac{s+1}{n+2}$$`)
		}
	}
}

func TestTypedWorkLasts(t *testing.T) {
	r := readSample(t)
	const field = `document.querySelector(".answer input")`
	r.visit("ru/coin/")
	if r.visible(".clear-work") > 0 {
		t.Error("there is nothing to clear yet")
	}
	r.press(".answer input", "2/3")
	r.click(".turn [rel=next]")
	r.arrivesAt("ru/wide/")
	r.click(".turn [rel=prev]")
	r.arrivesAt("ru/coin/")
	r.Wait(field + `.value === "2/3" && document.querySelector(".answer[data-state=right]")`)
	r.visit("zh/coin/")
	r.Wait(field + `.value === ""`)

	r.visit("ru/coin/")
	r.click(".clear-work")
	r.Wait(field + `.value === "" && !document.querySelector(".answer[data-state=right]") && localStorage.length === 0`)

	// What was typed when another number was right is dropped.
	r.press(".answer input", "2/3")
	r.Exec(`localStorage.setItem(localStorage.key(0), localStorage.getItem(localStorage.key(0)).replace("0.667", "0.5"))`)
	r.visit("ru/coin/")
	r.Wait(field + `.value === "" && localStorage.length === 0`)
}

// fileURL is the address of a built site's folder on disk.
func fileURL(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(hostRoot), "/") + "/" + name + "/"}).String()
}

// diskStorage is held by a test that stores anything from a site on disk, as all such sites share one origin.
var diskStorage sync.Mutex

// useDisk makes the reader open a site from disk, where nothing is stored yet.
func (r *reader) useDisk(name string) {
	r.t.Helper()
	diskStorage.Lock()
	r.t.Cleanup(diskStorage.Unlock)
	r.base = fileURL(name)
	r.visit("ru/index.html")
	r.Exec(`localStorage.clear()`)
}

func TestSiteOnDiskNavigates(t *testing.T) {
	r := readSample(t)
	r.useDisk("sample")
	r.visit("index.html")
	r.click("a[hreflang=ru]")
	r.arrivesAt("ru/index.html")
	r.click(".contents a")
	r.arrivesAt("ru/coin/index.html")
	r.click("a.language")
	r.arrivesAt("zh/coin/index.html")
	r.press(".search input", "x"+kb.Enter)
	r.arrivesAt("zh/search/index.html?q=x")
	for from, to := range map[string]string{"index.html": "zh/index.html", "ru/old/index.html#coin": "ru/coin/index.html#coin"} {
		r.Leave(`location.assign(%s)`, r.base+from)
		r.arrivesAt(to)
	}
}

func TestDownloadedTableOpensInExcel(t *testing.T) {
	r := readSample(t)
	r.visit("ru/writing/")
	text := browsertest.Eval[string](r.Tab, `fetch(document.querySelector("[data-format=CSV]").href)
		.then((file) => file.arrayBuffer()).then((bytes) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes))`)
	if !strings.HasPrefix(text, "\ufeffname,") || !strings.Contains(text, "прямая") {
		t.Errorf("the table starts with %.60q", text)
	}
}
