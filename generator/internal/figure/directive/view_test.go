package directive_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"urok/generator/estimator"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/directive"
	"urok/generator/internal/figure/result"
)

func TestMapFigure(t *testing.T) {
	const text = `map s=7 f=3 prior=beta(2,2) id=монета start=flat caption="$\theta$ \"a\" <<value "1 - x.n">>"`
	f := run(t, text)
	if f.Caption != `$\theta$ "a" <<value "1 - x.n">>` || f.CaptionOffset != len("<<")+strings.Index(text, "$") {
		t.Errorf("the caption is %s at %d", f.Caption, f.CaptionOffset)
	}
	// start=flat only unticks the box: the numbers are the directive's.
	wantAll(t, body(f), `data-value="mle">0,7<`, `data-value="map">0,667<`, `data-value="loglik_peak">−6,11<`,
		`id="p-монета:s" name="s" min="0" max="100" value="7"`, `name="prior" autocomplete="off">`,
		`<tr data-k="ev">`, `<g class="ink-post" data-k="post"`, `role="img" aria-label="Априорная`)
	inChinese, _ := try(text, chinese)
	wantAll(t, body(inChinese), `data-value="map">0.667<`, "后验")
	wantAll(t, string(f.SVG()), `stroke="#0b5fb8"`, "правдоподобие")
	wantNone(t, string(f.SVG()), "currentColor", "var(", "class=")
}

func TestWhatAFigureShows(t *testing.T) {
	for _, c := range []struct {
		text         string
		scripts      []string
		has, hasNone []string
	}{
		{"map s=1000 f=3", []string{"map.js"}, []string{`max="1000"`}, nil},
		{"map s=1001 f=3", nil, []string{"<svg", "<table"}, []string{"<input"}},
		{"map s=7 f=3 show=figure", []string{"map.js"}, []string{"<svg", "<input"}, []string{"<table"}},
		{"map s=7 f=3 show=table values=[sd] digits=5", nil, []string{">0,13074<"}, []string{"<svg", "<input", `"mle"`}},
		{"map s=7 f=3 show=none", nil, nil, []string{"<"}},
		{"map s=0 f=0", []string{"map.js"}, []string{`data-value="mle">—</span><small class="why">нет данных`, `data-part="mle"`}, nil},
		{"map s=sweep(1,2) f=3", []string{"sweep.js"}, []string{`name="s"`, "s = 2"}, []string{"data-map"}},
		{"map s=1 f=3 prior=beta(sweep(0.5,2),2)", []string{"sweep.js"}, []string{`name="prior"`, "Beta(0,5; 2)"}, nil},
		{"map s=sweep(1,2) f=3 show=table", nil, []string{"s = 2"}, []string{"<input", "<template"}},
		{"ridge data=wide.csv target=y sigma=1 tau=1", nil, []string{"<td>—</td>", "линейно зависимы"}, nil},
		{"blr x=[1] y=[1] prior=normal(0,var=4)", nil, []string{"N(0, 2²)", `<tr data-k="ev">`}, nil},
		{"blr data=many.csv target=y", nil, []string{"в файле CSV"}, []string{"cov(·,\u00a0x1)"}},
		{"predict s=0 f=0", nil, []string{"байесовский прогноз"}, []string{"по оценке MAP<"}},
		{`plot y=[x,"2*x"] x=[0,1] keys=[prior,mine]`, nil, []string{`"ink-prior" data-k="prior"`, `"ink-s2" data-k="mine"`}, []string{"<table"}},
	} {
		f := run(t, c.text)
		if !slices.Equal(f.Scripts(), c.scripts) {
			t.Errorf("%s needs %v, want %v", c.text, f.Scripts(), c.scripts)
		}
		wantAll(t, body(f), c.has...)
		wantNone(t, body(f), c.hasNone...)
	}
}

func TestFilesAndTerminal(t *testing.T) {
	f := run(t, "ridge x=[1] y=[2] degree=1 sigma=1 tau=sweep(1,3) values=[lambda,w_map]")
	wantAll(t, string(f.CSV()), "tau,name,at,value\n1,lambda,,1\n1,w_mle,0,\n1,w_mle,1,\n1,w_map,0,0.6666666667\n",
		"3,lambda,,0.1111111111\n")
	wantAll(t, f.Table(), "τ = 1\n  lambda    1      Штраф λ = σ²/τ²\n  w_map[0]  0,667  Веса MAP [w₀]\n")
	wantAll(t, string(run(t, `plot y="x^2" x=[-1,1]`).CSV()), "y1,-1,1\ny1,-0.98,0.9604\n", "y1,0,0\n")
	file := string(run(t, "plot data=sales.csv x=Год y=Продажи shade=[2020,sweep(2021,2022)]").CSV())
	if strings.Count(file, "y1,2020,1.5") != 1 {
		t.Errorf("a sweep must write the file's points once:\n%s", file)
	}
}

func TestCSVIgnoresTheLastBit(t *testing.T) {
	for _, x := range []float64{0x1p-15, 3 * 0x1p-14, 0.12345678905, 1.0 / 3} {
		below := directive.CSVNumber(math.Nextafter(x, 0))
		above := directive.CSVNumber(math.Nextafter(x, 1))
		if below != above {
			t.Errorf("%v is written as %s or %s", x, below, above)
		}
	}
}

func TestAuthorsTextStaysText(t *testing.T) {
	for _, text := range []string{
		`plot y=[x,x] x=[0,1] labels=["=cmd()","a;=cmd()<script>"] xlabel="</text><script>" ylabel="\"><script>` +
			"\x01\xff\"",
		`plot data=hostile.csv x=y y=["=cmd()","</text><script>"]`,
		"lasso data=hostile.csv target=y sigma=1 b=1",
		"blr data=hostile.csv target=y",
	} {
		f := run(t, text)
		checkOutputs(t, text, f)
		wantAll(t, body(f), "&lt;script&gt;")
		wantNone(t, body(f)+string(f.SVG()), "<script")
		wantNone(t, string(f.CSV()), "\n=", ",=", ";=")
	}
}

func TestDrawingIsConcurrentAndRepeatable(t *testing.T) {
	for _, s := range catalogue.Specs {
		text := strings.Trim(s.Example, "<>")
		f, fresh := run(t, text), run(t, text)
		want := body(fresh) + string(fresh.SVG())
		var group sync.WaitGroup
		for range 3 {
			group.Go(func() {
				if svg := string(f.SVG()); body(f)+svg != want {
					t.Errorf("%s is drawn differently", text)
				}
			})
		}
		group.Wait()
	}
}

func TestInline(t *testing.T) {
	figures := map[string]*directive.Figure{
		"coin": run(t, "map id=coin s=7 f=3 prior=beta(2,2)"), "map-1": run(t, "map s=0 f=0 digits=5"),
		"гребень": run(t, "ridge id=гребень x=[1] y=[2] sigma=1 tau=sweep(1,2)"),
	}
	for source, want := range map[string]string{
		"coin.map":                        "0,667 0{,}667",
		"coin.MAP digits = 2":             "0,67 0{,}67",
		"coin.loglik_peak":                "−6,11 -6{,}11",
		"“coin.mle − coin.map”":           "0,0333 0{,}0333",
		`"1-map-1.sd"`:                    "0,71132 0{,}71132",
		"гребень.w_map[1]":                "0,667 0{,}667",
		`"2*гребень.w_mle[0]"`:            `— \text{—}`,
		`"coin.n / (map-1.n * coin.map)"`: `— \text{—}`,
	} {
		q, errs := directive.Inline("<<value "+source+">>", figures, russian)
		if errs != nil || q.Text()+" "+q.TeX() != want {
			t.Errorf("%s gives %+v and %v, want %s", source, q, errs, want)
		}
	}

	const stale = `<span class="starting-state" data-note="`
	for _, c := range []struct {
		source, within, want string
		follows              bool
	}{
		{"coin.map", "", `<span class="value">0,667</span>`, false},
		{"coin.map", "map-1", `<span class="value">0,667</span>`, false},
		{"map-1.mle", "", `<span class="value">—</span><small class="why">нет данных</small>`, false},
		{`"coin.n + map-1.mean"`, "coin", `<span class="value" data-live="$n 0.5 +" data-digits="5">10,5</span>`, true},
		{`"erf(coin.map)"`, "coin", stale, true},
		{"гребень.lambda", "гребень", stale, true},
		{"гребень.w_mle[0]", "гребень", `<span class="value">—`, false},
	} {
		q, _ := directive.Inline("<<value "+c.source+">>", figures, russian)
		if got := string(q.HTML(figures[c.within])); !strings.HasPrefix(got, c.want) ||
			q.Follows(figures[c.within]) != c.follows {
			t.Errorf("%s in %q is %s, want %s and following %v", c.source, c.within, got, c.want, c.follows)
		}
	}
}

func TestCanonical(t *testing.T) {
	canonical := func(text string) string { return fmt.Sprint(directive.Canonical("<<" + text + ">>")) }
	for _, same := range [][2]string{
		{`map s=1e3 f=3 prior=Beta(2, 2) caption="Монета"`, `MAP prior＝beta（2，2） F=3.0 s=1000 caption=“硬币”`},
		{`map s=1 f=3 prior=beta(1,1) level=.95`, `map s=1 f=3`},
		{`plot y=["x ^ 2"] x=[−1,1] labels=[а] xlabel=б ylabel=в`, `plot y="x^2" x=[-1,1]`},
		{`value "a.n - b.n"`, `value “a.n−b.n”`},
	} {
		if x, y := canonical(same[0]), canonical(same[1]); x != y {
			t.Errorf("%s differs from %s", x, y)
		}
	}
	got := canonical("map s=7 prior=beta(2,3) f=3 id=Coin")
	want := "[{f [3] false} {id [Coin] false} {prior [beta( 2 , 3 )] false} {s [7] false}]"
	if got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryReasonHasItsWords(t *testing.T) {
	for _, lang := range locale.Langs {
		for _, why := range []estimator.Reason{
			estimator.NoData, estimator.Flat, estimator.UShaped, estimator.Unbounded, estimator.Impossible, estimator.RankDeficient,
			estimator.IllConditioned, estimator.NotUnique, estimator.NoIntegral, result.NotFinite, "no_weight",
		} {
			wantNone(t, result.Explain(why, themeStrings.Locale(lang)), "⟦")
		}
	}
}
