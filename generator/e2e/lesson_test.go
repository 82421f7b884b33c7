package e2e

import (
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/browsertest"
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
	r.Wait(`[...document.querySelectorAll("[data-k]")].every((e) => e.classList.contains("lit") === (e.dataset.k === %s))`, key)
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
		r.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, point[0], point[1]))
		r.lights("prior")
		r.Wait(look+` !== %s`, unlit)
		r.Do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, 1, 400))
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

func TestAnswer(t *testing.T) {
	r := readSample(t)
	for _, page := range []string{"ru/coin/", "zh/coin/"} {
		r.visit(page)
		for _, c := range [][2]string{{"0,667", "right"}, {"0.7", "wrong"}, {"0.667", "right"}, {"half", "unread"}, {"2/3", "right"}, {"0,666", "close"}} {
			r.Exec(`document.querySelector(".answer input").select()`)
			r.press(".answer input", c[0]+kb.Enter)
			r.Wait(`(({ dataset, lastChild }, state) => dataset.state === state && lastChild.textContent === dataset[state])(document.querySelector(".answer"), %s)`, c[1])
		}
	}
}

// The MLE is s/n, and the MAP under Beta(2,2) is (s+1)/(n+2).
func TestMapWidget(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	drawings := func() []string {
		return browsertest.Eval[[]string](r.Tab, `[...document.querySelectorAll("#coin .panel")].map((svg) => [...svg.querySelectorAll("path")].map((p) => p.getAttribute("d")).join())`)
	}
	estimates := func(mle, mode string) {
		t.Helper()
		r.shows("#coin [data-value=mle]", mle)
		r.shows("#coin [data-value=map]", mode)
		r.shows("#coin figcaption .value", mode)
	}
	estimates("0,7", "0,667")
	start := drawings()

	r.press("#coin input[name=s]", kb.ArrowRight+kb.ArrowRight)
	estimates("0,75", "0,714")
	if moved := drawings(); len(moved) != 2 || moved[0] == start[0] || moved[1] == start[1] {
		t.Error("both panels must follow the slider")
	}
	r.press("#coin input[name=prior]", " ")
	estimates("0,75", "0,75")
	r.press("#coin input[name=f]", kb.Home)
	estimates("1", "1")
	r.press("#coin input[name=s]", kb.Home)
	estimates("—", "—")
	r.Wait(`!/NaN|Infinity/.test(document.querySelector("#coin").innerHTML)`)
	r.press("#coin input[name=s]", kb.End)
	r.Wait(`+document.querySelector("#coin [data-value=n]").textContent >= 100`)

	// The second widget opened with its prior off, and has not moved with the first.
	r.shows("#flat [data-value=map]", "0,7")
	r.shows("#flat [data-value=loglik_peak]", "−6,11")

	r.press("#coin button[type=reset]", kb.Enter)
	estimates("0,7", "0,667")
	if !slices.Equal(drawings(), start) {
		t.Error("the reset did not bring the first drawing back")
	}
}

// λ is σ²/τ².
func TestSweep(t *testing.T) {
	r := readSample(t)
	r.visit("zh/coin/")
	for i, lambda := range []string{"100", "1", "0.01"} {
		r.shows("#fit [data-value=lambda]", lambda)
		if r.visible("#fit .frame") != 1 || r.visible("#fit .frame:nth-child("+strconv.Itoa(i+1)+")") != 1 {
			t.Errorf("frame %d is not the only one on show", i)
		}
		r.press("#fit input[name=tau]", kb.ArrowRight)
	}
}
