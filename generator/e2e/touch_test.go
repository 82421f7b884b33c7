package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"urok/generator/internal/testkit/browsertest"
)

func TestTapBesideTheMenuOnlyClosesIt(t *testing.T) {
	r := readSample(t)
	r.usePhone()
	r.visit("ru/wide/")
	link := r.reach(".turn [rel=prev]")
	r.Tap(r.centre(".menu-link"))
	r.Wait(`document.querySelector(".menu").checkVisibility()`)
	r.Exec(`addEventListener("click", (event) => { window.clicked = event.target })`)
	r.Tap(browsertest.Point{X: 30, Y: link.Y})
	r.Wait(`!document.querySelector(".menu").checkVisibility() && !clicked.closest("a")`)
}

func TestSwipeFromASliderOnlyScrolls(t *testing.T) {
	r := readSample(t)
	r.usePhone()
	r.visit("ru/coin/")
	const slider = "#coin input[name=s]"
	track := r.reach(slider)
	r.Exec(
		`window.start = scrollY; document.querySelector("#coin").addEventListener("input", () => { window.moved = true })`,
	)
	r.Swipe(track, browsertest.Point{X: track.X + 10, Y: track.Y - 200})
	r.Wait(`scrollY > start + 100`)
	const valueUnlessMoved = `window.moved ? "a move" : document.querySelector(%s).value`
	if got := browsertest.Eval[string](r.Tab, valueUnlessMoved, slider); got != "7" {
		t.Errorf("a swipe up gave %s", got)
	}

	track = r.reach(slider)
	r.Swipe(track, browsertest.Point{X: phoneWidth - 5, Y: track.Y + 10})
	r.shows(slider+" + span", "100")
	r.Tap(r.reach(slider))
	r.Wait(`Math.abs(document.querySelector(%s).textContent - 50) < 3`, slider+" + span")
}

func TestWideTableShowsThatItScrolls(t *testing.T) {
	for page, read := range map[string]func(*testing.T) *reader{"ru/full-bayes/": readCourse, "ru/wide/": readSample} {
		t.Run(page, func(t *testing.T) {
			r := read(t)
			r.usePhone()
			r.visit(page)
			from := r.reach(".scroller.pinned")
			r.Exec(`window.box = document.querySelector(".scroller.pinned")`)
			r.Wait(`box.matches(".more-on-right") && getComputedStyle(box).backgroundImage.includes("radial-gradient")`)
			r.Swipe(browsertest.Point{X: 340, Y: from.Y}, browsertest.Point{X: 60, Y: from.Y})
			r.Wait(`box.scrollLeft > 0`)
			r.expectNone(page, `[...box.querySelectorAll("tr > :first-child")]
				.filter((label) => Math.abs(label.getBoundingClientRect().left - box.getBoundingClientRect().left) > 1)
				.map((label) => label.textContent + " has scrolled away")`)
		})
	}
}

// An iPhone 8 shows about 550 pixels of a page between its bars.
func TestWidgetIsInViewWhole(t *testing.T) {
	r := readSample(t)
	r.Do(chromedp.EmulateViewport(375, 800, chromedp.EmulateTouch))
	for _, page := range []string{"ru/coin/", "zh/coin/"} {
		r.visit(page)
		r.expectNone(
			page,
			`[["#coin", ".panel", "[name=s]", "[name=f]", "[data-value=mle]", "[data-value=map]"], ["#fit", ".current .panel", "input", "[data-value]"]]
			.flatMap(([figure, ...parts]) => {
				const boxes = parts.map((part) => document.querySelector(figure + " " + part).getBoundingClientRect());
				const height = Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
				return height > 550 ? [figure + " takes " + height + " px"] : [];
			})`,
		)
	}
}
