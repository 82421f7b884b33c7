package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"urok/generator/internal/testkit/browsertest"
)

func TestAnswer(t *testing.T) {
	r := readSample(t)
	for _, page := range []string{"ru/coin/", "zh/coin/"} {
		r.visit(page)
		for _, c := range [][2]string{{"0,667", "right"}, {"0.7", "wrong"}, {"0.667", "right"}, {"half", "unread"}, {"2/3", "right"}, {"0,666", "close"},
			{"33/50", "wrong"}, {"2、3", "right"}, {"1½", "wrong"}, {"≈0,667", "right"}, {"0,660", "wrong"}, {"=2/3", "right"}, {"⅓", "wrong"}, {"0,667.", "right"}} {
			r.Exec(`document.querySelector(".answer input").select()`)
			r.press(".answer input", c[0]+kb.Enter)
			r.Wait(
				`(({ dataset, lastChild }, state) => dataset.state === state && lastChild.textContent === dataset[state])(document.querySelector(".answer"), %s)`,
				c[1],
			)
		}
	}
	// Only who gave too few digits is asked for more.
	for typed, want := range map[string]string{"0.67": "很接近，请保留 3 位有效数字", "0.668 克": "很接近，请检查末位数字和舍入"} {
		r.Exec(`document.querySelector(".answer input").select()`)
		r.press(".answer input", typed+kb.Enter)
		r.shows(".verdict", want)
	}
}

func TestAnswerReadsWhatTheStudentMeans(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	const script = `((field, answer, after, typed) => {
		Object.assign(field.dataset, { answer, tolerance: Math.abs(answer) / 1000 });
		field.after(after);
		Object.assign(field.firstChild, { value: typed }).dispatchEvent(new Event("change"));
		return field.dataset.state;
	})(document.querySelector(".answer"), %q, %q, %q)`
	for _, c := range [][4]string{ // the answer, the lesson's words after the field, what is typed, the verdict
		{"66.7", " %.", "66,7%", "right"}, {"66.7", "%", "66,7", "right"}, {"66.7", "%", "6670%", "wrong"},
		{"0.5", ".", "0,5%", "wrong"}, {"47.5", " тыс. руб.", "47,5 тыс.", "right"}, {"4.75", "万元", "4.75万元", "right"},
		{"500", "", "1/2*10^3", "right"}, {"500", "", "1/2·10⁻³", "wrong"}, {"1e-5", "", "10^{-5}", "right"},
		{"2.579", "", "2 125/216", "right"}, {"333.3", "", "1 000/3", "right"},
		{"5", "", "Ответ — 5", "right"}, {"-5", "", "Ответ: - 5", "right"},
		{"0.667", "", "θ = 2/3 ≈ 0,667", "right"}, {"0.667", "", "p = 0,3 или p = 0,667", "unread"},
		{"2", "", "2 трети", "unread"}, {"2", "", "2 в квадрате", "unread"}, {"2", "", "2 промилле", "wrong"},
		{"2", "", "2萬", "wrong"}, {"2", "", "2 сотрудника", "right"},
	} {
		if got := browsertest.Eval[string](r.Tab, fmt.Sprintf(script, c[0], c[1], c[2])); got != c[3] {
			t.Errorf("for %s%s, %q is %s, want %s", c[0], c[1], c[2], got, c[3])
		}
	}
}

// The MLE is s/n, and the MAP under Beta(2,2) is (s+1)/(n+2).
func TestMapWidget(t *testing.T) {
	r := readSample(t)
	r.visit("ru/coin/")
	drawings := func() []string {
		return browsertest.Eval[[]string](
			r.Tab,
			`[...document.querySelectorAll("#coin .panel")].map((svg) => [...svg.querySelectorAll("path")].map((p) => p.getAttribute("d")).join())`,
		)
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
