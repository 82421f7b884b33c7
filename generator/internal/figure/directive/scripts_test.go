package directive_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"modernc.org/quickjs"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
	"urok/templates"
)

// script is a browser script that has run on an empty page. What it returned is in the global "script".
type script struct {
	*testing.T
	vm *quickjs.VM
}

func loadScript(t *testing.T, name string) script {
	t.Helper()
	s := script{t, figuretest.Must(quickjs.NewVM())}
	t.Cleanup(func() { s.vm.Close() })
	source := figuretest.Must(templates.FS.ReadFile("js/" + name))
	s.eval(fmt.Sprintf("var document = {querySelectorAll: () => []}, script = eval(%s); ''",
		figuretest.Must(json.Marshal(string(source)))))
	return s
}

func (s script) eval(code string) string {
	s.Helper()
	result, err := s.vm.Eval(code, quickjs.EvalGlobal)
	if err != nil {
		s.Fatal(err)
	}
	return fmt.Sprint(result)
}

func TestMapScriptIsSmall(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	figuretest.Must(w.Write(figuretest.Must(templates.FS.ReadFile("js/map.js"))))
	if err := w.Close(); err != nil || packed.Len() >= 5000 {
		t.Errorf("map.js is %d bytes gzipped, and must be under 5000 (%v)", packed.Len(), err)
	}
}

// checkStates holds the script's numbers, texts and reasons to Go's, for each s with each f.
func checkStates(t *testing.T, a, b, level, tolerance float64, ss, fs []float64) {
	t.Parallel()
	js := loadScript(t, "map.js")
	names, failures := figuretest.Must(
		json.Marshal(catalogue.Specs[slices.Index(directive.Names(), "map")].Values),
	), figuretest.Must(
		json.Marshal(fs),
	)
	for _, s := range ss {
		rows := js.eval(fmt.Sprintf(`%s.map((f) => {
			const values = script.estimate(%v, f, %v, %v, %v);
			return %s.map((name) => values[name] + " " + script.format(values[name], 3, true)).join(" ");
		}).join("\n")`, failures, s, a, b, level, names))
		for i, row := range strings.Split(rows, "\n") {
			text := fmt.Sprintf("map s=%v f=%v prior=beta(%v,%v) level=%v", s, fs[i], a, b, level)
			fields := strings.Fields(row)
			for j, want := range firstFrame(run(t, text)).Values {
				raw, shown := fields[2*j], fields[2*j+1]
				got, err := strconv.ParseFloat(raw, 64)
				agree := raw == string(want.Why) || err == nil && near(got, want.Numbers[0], tolerance)
				if wantShown := russian.Number(want.Numbers[0], 3); !agree || shown != wantShown {
					t.Fatalf("%s: the script's %s is %s (%s), want %v%s (%s)", text, want.Name, raw, shown, want.Numbers[0], want.Why,
						wantShown)
				}
			}
		}
	}
}

func TestMapScriptAgreesWithGo(t *testing.T) {
	t.Parallel()
	var all []float64
	for s := range run(t, "map s=0 f=0").Widget().Sliders[0].Max + 1 {
		all = append(all, float64(s))
	}
	// Under the race detector the whole grid takes over ten minutes, and it has no goroutines to watch.
	build, _ := debug.ReadBuildInfo()
	if testing.Short() || slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		all = all[:11]
	}
	t.Run("prior on", func(t *testing.T) { checkStates(t, 2, 2, 0.95, 1e-9, all, all) })
	t.Run("prior off", func(t *testing.T) { checkStates(t, 1, 1, 0.95, 1e-9, all, all) })

	some := []float64{0, 1, 2, 17, 100, 1000}
	for _, prior := range [][2]float64{{0.5, 0.5}, {0.01, 0.01}, {0.5, 1}, {1, 0.3}, {3, 1}, {2.5, 40}, {1e-9, 2}, {5000, 3000}} {
		for _, level := range []float64{0.5, 0.999} {
			t.Run(fmt.Sprint(prior, level), func(t *testing.T) { checkStates(t, prior[0], prior[1], level, 1e-7, some, some) })
		}
	}
	t.Run("the strongest prior", func(t *testing.T) { checkStates(t, 1e9, 1e9, 0.95, 1e-4, some, some) })
}

func TestMapScriptFormatsAsGo(t *testing.T) {
	js, random := loadScript(t, "map.js"), rand.New(rand.NewPCG(7, 8))
	xs := []float64{
		0, 1.0 / 16, -0.9996, 99999.5, 1e-4, 0.99996e-4, 1.005, 2.5, 1e15, 999999999999999.9, -1.45e-161, 1e300,
	}
	for range 1000 {
		xs = append(xs, random.NormFloat64()*math.Pow10(random.IntN(40)-20), float64(random.IntN(2000))/16)
	}
	for i, x := range xs {
		for _, digits := range []int{1 + i%locale.MaxDigits, 2} {
			got := js.eval(fmt.Sprintf("script.format(%v, %d, false)", x, digits))
			want := chinese.Number(x, digits)
			if got != want {
				t.Errorf("%v to %d digits is %s, want %s", x, digits, got, want)
			}
		}
	}
}

func TestCaptionValuesFollowTheWidget(t *testing.T) {
	js, other := loadScript(t, "map.js"), run(t, "map s=1 f=3")
	lesson := func(s int) map[string]*directive.Figure {
		return map[string]*directive.Figure{
			"coin": run(t, fmt.Sprintf("map id=coin s=%d f=0 prior=beta(2,2)", s)), "other": other,
		}
	}
	for _, source := range []string{
		"coin.n", "coin.mle - coin.map", "-sqrt(coin.sd)^2 / max(coin.n, 1e-7, other.mle) * pi", "1/coin.n + other.log_evidence",
		"coin.n*0.1 + coin.n*0.2 - coin.n*0.3", "floor((0*coin.n + 0.29)*100)", "ceil((0*coin.n + 0.07)*100)",
	} {
		text, start := `<<value "`+source+`" digits=5>>`, lesson(7)
		q, _ := directive.Inline(text, start, russian)
		program := attribute(string(q.HTML(start["coin"])), "data-live")
		for _, s := range []int{0, 7, 40} {
			want, _ := directive.Inline(text, lesson(s), russian)
			got := js.eval(fmt.Sprintf("script.format(script.evaluate(%q, script.estimate(%d, 0, 2, 2, 0.95)), 5, true)",
				program, s))
			if got != want.Text() {
				t.Errorf("%s at s=%d is %s, want %s", source, s, got, want.Text())
			}
		}
	}
}

func TestAnswerScript(t *testing.T) {
	js := loadScript(t, "answer.js")
	for answer, verdicts := range map[string]map[string][]string{
		`"2/3"`: {
			"right": {"0,667", "0.667", "2/3", " 8 / 12 ", "０．６６７", "０。667", "２／３", "0,66667", ".667", "66,7 %", "⅔", "6.67e-1", "6,67е-1",
				"2、3", "≈0,667", "=2/3", "θ ≈ 0,667", "~.667", "约0.667", "0,667.", "0.667。", "2/3;", "Ответ: 0,667", "答：2/3", "$2/3$", "(2/3)", "0.667\u200b"},
			"close":  {"0.666", "0,67", "0.668"},
			"wrong":  {"0.7", "-0.667", "667", "3/2", "1 2/3", "33/50", "0,660", "0.6600"},
			"unread": {"две трети", "2/0", "0.6.67", "0x1", "Infinity", "1 2", "=", "--1", "1 0.5/3"},
		},
		`"0.89"`: {
			"right":  {"0,89 г/мл", "0.89g/ml", "0,89 м/с²", "0.89 克/毫升", "ρ = 0,89 г/см^3.", "89 процентов", "890‰", "0,89 °C"},
			"wrong":  {"0,98 г/мл", "0,89 тыс."},
			"unread": {"0.89x", "0.89 pi", "0,89π", "0.89k", "0,89 или 0,9", "8成9", "0,89 сотых"},
		},
		`"47500"`: {
			"right":  {"4.75万", "4.75万元", "47,5 тыс. руб.", "47.5千", "0.0475百万", "47500千克", "0,0475 млн"},
			"wrong":  {"4.75亿", "47.5千克"},
			"unread": {"4万7", "4万五"},
		},
		`"11/24"`:         {"right": {"11/24", "0,458"}, "close": {"0,46", "0.45", "46%"}, "wrong": {"10/22", "0,455", "0.4545", "45,5 %"}},
		`"-3/2"`:          {"right": {"-1½", "−1 1/2", "-1 ½", "- 1,5", "-(3/2)"}, "wrong": {"1½", "-11/2"}},
		`"-6.1086"`:       {"right": {"−6,11", "-6.11", "－6.109"}, "close": {"-6.1"}, "wrong": {"6.11"}},
		`"1/16" digits=2`: {"right": {"1/16", "0.063", "0.0625"}, "wrong": {"0.06"}},
		`"12345.6"`:       {"right": {"12346", "12 346", "12345,6"}, "close": {"12300"}},
		`"1.449e-5"`:      {"right": {"1,45×10⁻⁵", "1.45*10^-5", "1,45*10^(-5)", "0.0000145"}, "wrong": {"0"}},
		`"0"`:             {"right": {"0", "0,0", "0/3"}, "wrong": {"0.0001"}},
	} {
		q, errs := directive.Inline("<<answer "+answer+">>", nil, russian)
		if errs != nil {
			t.Fatal(errs)
		}
		field := string(q.HTML(nil))
		for want, inputs := range verdicts {
			for _, typed := range inputs {
				got := js.eval(
					fmt.Sprintf(
						"script.judge(%q, %s, %s)",
						typed,
						attribute(field, "data-answer"),
						attribute(field, "data-tolerance"),
					),
				)
				if got != want {
					t.Errorf("for %s, %q is %s, want %s", answer, typed, got, want)
				}
			}
		}
	}
	for call, want := range map[string]string{
		`"1,500", 1500, 5, true`: "right", `"1，234，567.5", 1234567, 5000, true`: "right", `"150,5", 150.5, 0.5, true`: "right",
		`"1,500", 1500, 5, false`: "wrong", `"1,000/3", 333, 0.5, true`: "right",
	} {
		if got := js.eval("script.judge(" + call + ")"); got != want {
			t.Errorf("judge(%s) is %s, want %s", call, got, want)
		}
	}
}
