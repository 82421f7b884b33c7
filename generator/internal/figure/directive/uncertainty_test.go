package directive_test

import (
	"regexp"
	"slices"
	"testing"

	"urok/generator/internal/figure/directive"
	"urok/generator/internal/figure/result"
)

func TestErrorsTravelThroughDirectives(t *testing.T) {
	all, figures := directive.RunAll(t.Context(), []string{
		`<<posterior id=p y=[1,2,3,4] method=mcmc show=none model="m ~ normal(0,10, size=4); y ~ normal(m,1)">>`,
		`<<posterior id=q y=3 method=mcmc show=none model="m ~ normal(0,10); y ~ normal(m,1)">>`,
		`<<map id=coin s=0 f=0 prior=beta(q.m.mean,1) digits=8>>`,
		`<<plot id=area y="2*q.m.mean" x=[0,1] shade=[0,1] digits=8>>`,
		`<<posterior id=next y=q.m.mean model="m ~ normal(0,1); y ~ normal(m,1)" digits=8>>`,
		`<<ridge id=line x=[0,1,2,3] y=p.m.mean degree=0 sigma=1 tau=1 digits=8>>`,
		`<<plot id=gap y="p.m.mean[3] - p.m.mean[0]" x=[0,1] shade=[0,1]>>`,
		`<<plot id=exact y=x x=[0,1] shade=[0,1] layers=[vline(q.m.mean/9)]>>`,
	}, testEnv(chinese))
	for _, f := range all {
		if f.Failed() {
			t.Fatalf("%s: %+v", f.ID, f.Faults)
		}
	}
	find := func(id, name string) *result.Value { return firstFrame(figures[id]).Find(name) }
	m, each := find("q", "m.mean"), find("p", "m.mean").StdErrs
	a, e := m.Numbers[0], m.StdErr(0)
	for _, c := range []struct {
		id, name string
		want     float64 // the derivative times the error
	}{
		{"coin", "mean", e / (a + 1) / (a + 1)}, {"coin", "prior.a", e}, {"coin", "n", 0},
		{"area", "area", 2 * e}, {"next", "m.mean", e / 2}, {"exact", "area", 0},
		{"line", "w_map", (each[0] + each[1] + each[2] + each[3]) / 5}, {"gap", "area", each[0] + each[3]},
	} {
		if got := find(c.id, c.name).StdErr(0); !near(got, c.want, 0.05) || c.want == 0 && got != 0 {
			t.Errorf("%s.%s has the error %g, want %g", c.id, c.name, got, c.want)
		}
	}
	if q, _ := directive.Inline("<<value area.area>>", figures, chinese); len(q.Text()) > len("5.94") {
		t.Errorf("the area is %s", q.Text())
	}
	if figures["coin"].Widget() != nil {
		t.Error("the widget would show all eight digits")
	}
}

func TestErrorsTravelIntoColumnsAndLabels(t *testing.T) {
	all, figures := lessonOf(t,
		`posterior id=q y=3 method=mcmc show=none model="m ~ normal(0,10); y ~ normal(m,1)"`,
		`simulate id=sim n=200 show=table digits=8 model="z ~ normal(0,1); x = q.m.mean*z"`,
		`iterate id=steps show=table digits=8 model="t in 0..2; x[0] = q.m.mean; x[t+1] = 2*x[t]"`,
		`table id=copy data=sim columns=[x] rows=3 digits=8`,
		`calc id=spread data=copy ratio="sd(x)/sd(z)" r="cor(x, z)"`,
		`ridge id=line data=sim x=z target=x sigma=1 tau=1e6`,
		`calc id=last data=steps end="last(x)"`,
		`map id=coin s=1 f=1 prior=beta(sweep(q.m.mean, 1/3),1)`,
		`blr id=fit x=[0,1] y=[0,1] sigma=sweep(q.m.mean, 2) at=[q.m.mean]`,
	)
	for _, f := range all {
		if f.Failed() {
			t.Fatalf("%s: %+v", f.ID, f.Faults)
		}
	}
	find := func(id, name string) *result.Value { return firstFrame(figures[id]).Find(name) }
	m := find("q", "m.mean")
	e, shown := m.StdErr(0), m.Text(0, 8, russian)
	for name, c := range map[string]struct{ got, want float64 }{
		"the ratio of spreads": {find("spread", "ratio").StdErr(0), e},
		"the correlation":      {find("spread", "r").StdErr(0), 0},
		"the slope":            {find("line", "w_map").StdErr(1), e},
		"the last step":        {find("last", "end").StdErr(0), 8 * e},
	} {
		if !near(c.got, c.want, 1e-6) {
			t.Errorf("%s has the error %g, want %g", name, c.got, c.want)
		}
	}
	wantValues(t, figures, map[string]string{
		`"sd(sim.x)/sd(sim.z)" digits=8`: shown, `"copy.x[0]/copy.z[0]" digits=8`: shown, `steps.x[0] digits=8`: shown,
	})
	for _, id := range []string{"steps", "copy"} {
		if table := figures[id].Table(); regexp.MustCompile(`,\d{5}`).MatchString(table) {
			t.Errorf("%s prints\n%s", id, table)
		}
	}
	wantAll(t, figures["coin"].Table(), "Beta("+shown, "Beta(0,3333; 1)")
	wantAll(t, figures["fit"].Table(), "σ = "+shown+"\n", "["+shown+"]")
}

// Moving these numbers one at a time would take hours.
func TestErrorsOfALongListTravel(t *testing.T) {
	const n = 50_000
	x := result.List("x", result.Positions(n), slices.Repeat([]float64{1.2345}, n))
	x.StdErrs = slices.Repeat([]float64{0.05}, n)
	wantValues(t, directive.Figures{"m": directive.TableOf("m", []result.Value{x}, russian)}, map[string]string{
		`"sum(m.x)" digits=8`: "60000", `"m.x[0] - m.x[64] + 0.123" digits=8`: "0,1", `"3*m.x[7]" digits=8`: "3,7",
	})
}

func TestANumberBelowFloat64IsABound(t *testing.T) {
	const bound = "<\u00a01×10⁻³⁰⁰"
	wantValues(t, nil, map[string]string{
		`"quantile(gamma(0.001, 1), 0.01)"`: bound, `"0.5^2000"`: bound, `"prod(rep(0.5, 2000))"`: bound,
		`"1 - cdf(normal(0, 1), 40)"`: bound, `"log(1 - cdf(normal(0, 1), 40))"`: "−805",
	})
}
