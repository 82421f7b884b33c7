package directive_test

import (
	"strings"
	"testing"

	"urok/generator/internal/figure/catalogue"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/directive"
)

func TestCSVHasEveryDrawnSeries(t *testing.T) {
	for text, rows := range map[string][]string{
		// 1/11 under a flat prior; 0.5^10 × 120 under a fair coin.
		"evidence s=7 f=3 priors=[uniform,point(0.5)]": {
			`"Beta(1, 1)",7,0.09090909091`, `"θ = 0,5",7,0.1171875`,
		},
		`posterior y=1 model="m ~ normal(0,1); y ~ normal(m,1)" method=mcmc view=trace(m)`: {
			"цепь 1,1,", "цепь 4,100,",
		},
		"map s=7 f=3": {
			"s,,7\nf,,3\n", "[θ]: MLE,0.7,1\n", "[θ]: правдоподобие,0.5,-6.931471806\n",
		},
		"ridge x=[1,2] y=[2,5] sigma=1 tau=sweep(1,2)": {
			"\n,данные,1,2\n,данные,2,5\n",
		},
		`plot layers=[points([1,2], ["a","b"], error=0.5, label=k)]`: {
			"k,a,1\n", "k.low,b,1.5\n", "k.high,b,2.5\n",
		},
		`plot x=[0,1] layers=[band(x, "x + 1", label=b), text(0.5, 1, "t")]`: {
			"b.low,0.5,0.5\n", "b.high,1,2\n", "t,0.5,1\n",
		},
		`plot x=[0,1] layers=[contour("x + 0*y", levels=[0.5], label=c)]`: {
			"c = 0.5,0.5,0\n", "c = 0.5,0.5,1\n",
		},
	} {
		wantAll(t, string(run(t, text).CSV()), rows...)
	}
}

func TestEveryLegendItemIsInTheCSV(t *testing.T) {
	for _, s := range catalogue.Specs {
		if f := run(t, strings.Trim(s.Example, "<>")); !f.IsTable() {
			for _, item := range chart.Legend(f.Charts()[0].Panels) {
				wantAll(t, string(f.CSV()), directive.Inert(item.Text.String()))
			}
		}
	}
}

func TestWithholdingGivesOutOnlyWhatIsShown(t *testing.T) {
	env := testEnv(chinese)
	env.Withholds = true
	for _, c := range []struct{ text, shown, secret string }{
		{`plot y="normal(x,0,1)" x=[-3,3] shade=[0,1.3] show=figure`, "y1,0,0.3989\n", "area"},
		{`plot y="normal(x,0,1)" x=[-3,3] shade=[0,1.3] digits=2`, "area,,0.4\n", "0.403"},
		{"map s=7 f=3 prior=beta(2,2) show=figure", "s,,7\n", "0.667,1\n"},
		{"map s=7 f=3 prior=beta(2,2) show=table values=[mle]", "mle,,0.7\n", "0.667"},
		{`plot y="a*x" x=[0,1] a=sweep(1/7,1)`, "0.1429,y1,", "0.14285"},
		{"map s=sweep(6,7) f=3 values=[n]", "7,n,,10\n", "mean"},
		{"plot ylim=[0,2] layers=[points([0,1,2], [1,77777,1])]", "y1,0,1\n", "77777"},
		{"calc a=1/3 b=1/7 show=table values=[a]", "a,,0.333\n", "0.14"},
		{`simulate n=1 model="u ~ normal(0,1); z = 0*u + 1/3" show=table`, ",0.333\n", "0.3333"},
	} {
		f, faults := directive.Run(t.Context(), "<<"+c.text+">>", env)
		if faults != nil {
			t.Fatalf("%s: %+v", c.text, faults)
		}
		wantAll(t, string(f.CSV()), c.shown)
		wantNone(t, string(f.CSV()), c.secret)
		if hasSVG := f.Files()[".svg"] != nil; hasSVG != strings.Contains(body(f), "<svg") {
			t.Errorf("%s has an SVG file: %v", c.text, hasSVG)
		}
	}

	all, figures := directive.RunAll(t.Context(), []string{"<<map id=coin s=7 f=3>>", "<<calc id=key a=1/7>>"}, env)
	q, _ := directive.Inline(`<<value "coin.map + key.a" digits=1>>`, figures, chinese)
	wantNone(t, string(q.HTML(all[0])), "0.142")
}
