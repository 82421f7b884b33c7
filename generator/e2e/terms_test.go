package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/testkit/browsertest"
)

// The places where a linked term stands.
const (
	inProse   = "p > .term"
	inFormula = ".katex-html [data-k]"
	inLegend  = "#coin .legend li"
	inCurve   = "#coin .panel > g"
)

func (r *reader) lights(key string) {
	r.t.Helper()
	r.Wait(
		`[...document.querySelectorAll("[data-k]")].every((e) => e.classList.contains("lit") === (e.dataset.k === %s))`,
		key,
	)
	for _, place := range []string{inProse, inFormula, inLegend, inCurve} {
		if key != "" && r.visible(place+".lit") == 0 {
			r.t.Errorf("%s is not lit in %q", key, place)
		}
	}
}

func TestLinkedTermsByPointer(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	const look = `getComputedStyle(document.querySelector(".term[data-k=prior]")).backgroundColor`
	unlit := browsertest.Eval[string](r.Tab, look)
	for _, place := range []string{inProse, inFormula, inLegend, inCurve} {
		// Any point will do at which the term is on top, as a curve fills little of its box.
		point := browsertest.Eval[[]float64](r.Tab, `(() => {
			const term = document.querySelector(%s);
			const { left, top, right, bottom } = term.getBoundingClientRect();
			for (let x = Math.round((left + right) / 2); x < right; x++)
				for (let y = Math.ceil(top); y < bottom; y++) if (term.contains(document.elementFromPoint(x, y))) return [x, y];
			throw new Error("the pointer cannot reach the term");
		})()`, place+"[data-k=prior]")
		r.Hover(browsertest.Point{X: point[0], Y: point[1]})
		r.lights("prior")
		r.Wait(look+` !== %s`, unlit)
		r.Hover(browsertest.Point{X: 1, Y: 400})
		r.lights("")
	}
}

func TestLinkedTermsByKeyboard(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	r.press(inProse+"[data-k=prior]", "")
	r.lights("prior")
	r.Do(chromedp.KeyEvent(kb.Tab))
	r.lights("lik")
	r.press(inLegend+"[data-k=prior]", "")
	r.lights("prior")
	r.press(".brand", "")
	r.lights("")
}

// glyphs gives the centre of each glyph of the page's nth term in a formula.
const glyphs = `((term) => {
	term.scrollIntoView({ block: "center" });
	const leaves = [...term.querySelectorAll(":is(.mord, .mop, .mbin, .mrel, .mopen, .mclose):not(:has(*), :empty)")];
	return leaves.map((leaf) => {
		const { x, y, width, height } = leaf.getBoundingClientRect();
		return { X: x + width / 2, Y: y + height / 2, Key: leaf.closest("[data-k]").dataset.k, Hit: document.elementFromPoint(x + width / 2, y + height / 2).closest("[data-k]")?.dataset.k ?? "" };
	});
})(document.querySelectorAll(".katex-html [data-k]")[%s])`

func TestEveryFormulaTermTakesThePointer(t *testing.T) {
	r := readCourse(t)
	terms := 0
	for _, page := range r.pages() {
		if !strings.HasPrefix(page, "ru/") {
			continue
		}
		r.visit(page)
		r.Exec(unfold)
		for i := range r.visible(inFormula) {
			all := browsertest.Eval[[]struct {
				browsertest.Point
				Key, Hit string
			}](r.Tab, glyphs, i)
			for n, glyph := range all {
				if glyph.Hit != glyph.Key {
					t.Fatalf("%s: glyph %d of term %d, %s, lies under %q", page, n, i, glyph.Key, glyph.Hit)
				}
			}
			r.Hover(all[len(all)/2].Point)
			r.Wait(`document.querySelectorAll(%s)[%s].matches(".lit:hover")`, inFormula, i)
			terms++
		}
	}
	if terms == 0 {
		t.Error("the course has no terms in formulas")
	}
}

func TestTappedTermStaysLit(t *testing.T) {
	r := readSample(t)
	r.usePhone()
	r.visit("ru/coin/")
	r.Tap(r.reach(inProse + "[data-k=prior]"))
	r.lights("prior")
	r.Swipe(browsertest.Point{X: 8, Y: 600}, browsertest.Point{X: 8, Y: 400})
	r.Wait(`scrollY > 100`)
	r.lights("prior")
	r.Tap(r.reach(inFormula + "[data-k=lik]"))
	r.lights("lik")
	r.Tap(r.reach(inProse + "[data-k=prior]"))
	r.lights("prior")
	r.Tap(r.reach("#coin input[name=s]"))
	r.Wait(`document.querySelector("#coin.moved")`)
	r.lights("prior")
	r.Tap(r.reach("h1"))
	r.lights("")
}

func TestFocusedTermStaysLitUnderARestingMouse(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	r.Exec(`scrollTo(0, 900)`)
	r.Hover(browsertest.Point{X: 500, Y: 300})
	r.Exec(`document.querySelector(%s).focus({ preventScroll: true });
		window.crossed = new Promise((resolve) => addEventListener("pointerover", resolve)); 0`, inProse)
	r.Do(chromedp.KeyEvent(kb.Tab))
	r.Exec(`crossed.then(() => 0)`)
	r.lights("lik")
}
