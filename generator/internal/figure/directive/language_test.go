package directive_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
)

func TestLanguageCases(t *testing.T) {
	var cases []modelCase
	if err := json.Unmarshal(figuretest.Must(os.ReadFile("testdata/language.json")), &cases); err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			if err := c.check(t); err != nil {
				t.Errorf("%s: %v", c.Directive, err)
			}
		})
	}
}

func TestAnIndexIsWhatTheTablePrints(t *testing.T) {
	all, figures := lessonOf(t,
		`posterior id=years g=[1,0,1,0] y=[20,10,20,10] view=density(a[1]) model="a[g] ~ flat(); y ~ normal(a[g], 1)"`,
		`calc id=c double="2*years.a.mean" big="double > 30" show=table`,
		`iterate id=run model="t in 1..3; z[t] = 10*t"`)
	wantValues(t, figures, map[string]string{
		"years.a.mean[1]":                         "20",
		`"years.a.mean[1] - years.a.mean[1 - 1]"`: "10",
		"c.double[0]":                             "20",
		`"sum(c.double[c.big])"`:                  "40",
		"run.z[1]":                                "10",
	})
	wantAll(t, body(all[0]), `a<sub>1</sub></span></th><td>20</td>`)
	wantAll(t, all[1].Table(), "double[1]  40")
	wantAll(t, string(all[1].CSV()), "double,1,40")
}

func TestListsAndMatricesInFormulas(t *testing.T) {
	_, figures := lessonOf(t, `calc id=c A=[[4,1],[2,3]] B="inv(A)" Z="inv(0*A)"`)
	for source, want := range map[string]string{
		"c.B": `\begin{pmatrix}0{,}3 & -0{,}1 \\ -0{,}2 & 0{,}4\end{pmatrix}`, "c.B[0]": `(0{,}3;\,\allowbreak -0{,}1)`, "c.Z": `\text{—}`,
	} {
		if q, faults := directive.InFormula("<<value "+source+">>", figures, russian); faults != nil || q.TeX() != want {
			t.Errorf("%s: got %v, want %s", source, faults, want)
		}
	}
	for _, text := range []string{`<<value "eye(21)">>`, `<<answer c.B>>`} {
		if _, faults := directive.InFormula(text, figures, russian); len(faults) != 1 {
			t.Errorf("%s has the faults %v", text, faults)
		}
	}
}

func TestTableOfSteps(t *testing.T) {
	f := run(t, `iterate show=table model="t in 0..1; x[0] = [1, 2]; s[t] = sum(x[t]); x[t+1] = x[t]*s[t]; end = max(x)"`)
	const want = "t x[t, 0] x[t, 1] s 0 1 2 3 1 3 6 9 2 27 54 end 54"
	if got := strings.Join(strings.Fields(f.Table()), " "); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	wantAll(t, body(f), "x[t, 1]", `data-value="end"`)
	wantAll(t, string(f.CSV()), `x,"2, 1",54`)
}

func BenchmarkGaussianProcess(b *testing.B) {
	texts := []string{
		`<<calc id=gp x="seq(0, 10, n=500)" y="sin(x) + 0.1*cos(37*x)" xs="seq(-1, 11, n=200)" K="exp(-dist(x, x)^2/2) + 0.01*eye(500)"
			S="exp(-dist(xs, x)^2/2)" m="S @ solve(K, y)" s="sqrt(1 - diag(S @ solve(K, transpose(S))))">>`,
		`<<plot x=gp.xs layers=[band("gp.m - 2*gp.s", "gp.m + 2*gp.s"), curve(gp.m), points(gp.x, gp.y)]>>`,
	}
	for b.Loop() {
		if all, _ := directive.RunAll(b.Context(), texts, testEnv(russian)); all[1].SVG() == nil {
			b.Fatal(all[0].Faults, all[1].Faults)
		}
	}
}
