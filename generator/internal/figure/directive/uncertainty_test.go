package directive_test

import (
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
