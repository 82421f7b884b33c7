package catalogue_test

import (
	"math"
	"regexp"
	"strings"
	"testing"

	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
)

const line = `x=[-1,0,1,2] y=[-0.4,0.3,1.4,1.9] model="a ~ normal(0, 2); b ~ normal(0, 2); s ~ gamma(4, 4); y ~ normal(a + b*x, s)"`

func TestCostlyValuesAreComputedOnlyIfRead(t *testing.T) {
	env := figuretest.Env(figuretest.Russian)
	env.Source = `As <<value "first.loo_se - second.a.mean">> and <<value second.b.hdi_low>> show, first.look is no value.`
	texts := []string{
		"<<posterior id=first " + line + ">>",
		"<<posterior id=second " + line + ">>",
		`<<calc e="second.log_evidence">>`,
	}
	figures, _ := directive.RunAll(t.Context(), texts, env)
	for i, want := range []map[string]bool{{"loo": true, "waic": true}, {"a.hdi_high": true, "log_evidence": true}} {
		for _, name := range []string{"loo", "waic", "a.hdi_high", "log_evidence"} {
			v := figuretest.FirstFrame(figures[i]).Find(name)
			if has := v != nil && v.Why == ""; has != want[name] || has && v.StdErr(0) == 0 {
				t.Errorf("figure %d has %s = %+v", i, name, v)
			}
		}
	}
}

// The posterior of m is normal(1, 1/2), so that of its square has the mean 5/4, and m > 1 has the chance 1/2.
func TestDrawsAsData(t *testing.T) {
	for _, method := range []string{"quadrature", "mcmc"} {
		figures, byID := figuretest.LessonOf(t,
			`calc id=c data=post digits=8 rows="len(m)" above="mean(m > 1)" square="mean(pair_1)" shifted="m + 1"`,
			`posterior id=post method=`+method+` y=[0,1,1,2] model="m ~ flat(); y ~ normal(m, 1); pair = [m, m^2]"`,
			`calc id=later digits=8 centre="mean(c.shifted)"`)
		if figures[0].Failed() {
			t.Fatal(figures[0].Faults)
		}
		figuretest.WantValues(t, byID, map[string]string{"c.rows digits=4": "4000"})
		for name, want := range map[string]float64{"c.above": 0.5, "c.square": 1.25, "later.centre": 2} {
			id, value, _ := strings.Cut(name, ".")
			v := figuretest.FirstFrame(byID[id]).Find(value)
			if stdErr := v.StdErr(0); stdErr < 0.002 || stdErr > 0.08 || math.Abs(v.Numbers[0]-want) > 4*stdErr {
				t.Errorf("%s: %s is %v ± %v, want %v", method, name, v.Numbers[0], stdErr, want)
			}
		}
	}
}

func TestShortestIntervalInTableAndFigure(t *testing.T) {
	f := figuretest.Run(t, `posterior s=6 interval=hdi model="p ~ uniform(0, 1); s ~ binomial(9, p)"`)
	figuretest.WantAll(t, figuretest.Body(f), "0,367", "0,893", "HDI 95", "кратчайший интервал 95")
	figuretest.WantNone(t, f.Table(), "ci_low")
}

func TestViewsOfCompoundDistributions(t *testing.T) {
	figuretest.Run(t, `posterior x=[0,1,2,3] y=[0.3,2.5,3.1,4] z=[1,0,2] view=[fit(x,y), check(y), check(z), graph] model="
		b ~ normal(0, 1);  y ~ truncated(normal(b*x, 1), 0, inf)
		z ~ mixture([0.5, 0.5], [poisson(exp(b)), integers(0, 0)]);  target += -b^2"`).SVG()
}

// The values are SciPy's.
func TestCompoundDistributionsAsFunctions(t *testing.T) {
	for text, want := range map[string]float64{
		"mixture(1, [0.3, 0.7], [normal(0, 1), normal(3, 1)])":                          0.110384893915,
		"mixture(1, [0.3, 0.3], [normal(0, 1), normal(3, 1)])":                          math.NaN(),
		"quantile(mixture([0.5, 0.5], [normal(0, 1), normal(4, 1)]), 0.5)":              2,
		"cdf(truncated(poisson(2), 1, inf), 2)":                                         0.6260705709987,
		"truncated(10.1, normal(0, 1), 10, 11)":                                         3.696445537514,
		"truncated(-1, normal(0, 1), 0, inf)":                                           0,
		"cdf(mixture([0.5, 0.5], [truncated(normal(0, 1), 0, 1), uniform(0, 2)]), 0.5)": 0.405453212594,
		"mvnormal([1, 0], [0, 1], [[2, 1], [1, 3]])":                                    0.03534508188502,
		"negbinomial(2, mean=3, shape=2)":                                               0.1728,
		"hypergeometric(2, n=5, N=20, K=7)":                                             0.3873839009288,
	} {
		got := figuretest.FirstFrame(figuretest.Run(t, `calc v="`+text+`"`)).Values[0].Numbers[0]
		if !(math.Abs(got-want) <= 1e-9*math.Abs(want)) && !(math.IsNaN(got) && math.IsNaN(want)) {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
}

func TestEachFailureHasItsCure(t *testing.T) {
	const apart = "y=[-2.1,-1.7,-2.4,-1.9,3.1,2.6,3.3,2.9] "
	for text, want := range map[string]string{
		apart + `model="w ~ beta(2, 2); a ~ normal(0, 5); b ~ normal(0, 5); y ~ mixture([w, 1 - w], [normal(a, 0.5), normal(b, 0.5)])"`: "can swap places.*truncated",
		`y=1 model="w ~ beta(2, 2); y ~ mixture([w, w], [normal(0, 1), normal(1, 1)])"`:                                                 "total weight.*1 minus the others",
		`y=1 model="w ~ beta(2, 2); y ~ mixture([w, 1 - w], [poisson(1), normal(1, 1)])"`:                                               "cannot be mixed.*bernoulli",
		`y=1 model="s ~ normal(0, 1); y ~ mixture([0.5, 0.5], [normal(0, s), normal(1, 1)])"`:                                           "normal's sd.*halfnormal",
		`y=1 model="m ~ truncated(exponential(1), -2, -1); y ~ normal(m, 1)"`:                                                           "no probability.*lower bound first",
		`y=1 model="m ~ truncated(flat(), 0, 1); y ~ normal(m, 1)"`:                                                                     "cannot be a part.*density",
		`y=1 model="m ~ normal(0, 1) T[0,]; y ~ normal(m, 1)"`:                                                                          "write truncated",
		`y=1 model="m ~ normal(0, 1); target += normal_lpdf(y | m, 1)"`:                                                                 `write log\(normal`,
		`y=1 model="m ~ normal(0, 1); target += y*log(m)"`:                                                                              "log cannot take.*positive",
		`y=1 model="m ~ normal(0, 1); m += y"`:                                                                                          "only target",
		`y=1 model="m ~ exponential(1); y ~ neg_binomial_2(m, 1)"`:                                                                      `write negbinomial\(mean=`,
		`y=[1,2] model="r ~ normal(0, 1); y ~ mvnormal(0, [[1, r], [r, 1]])"`:                                                           "positive definite.*correlations",
		`y=[1,2,3] model="m ~ normal(0, 1); y ~ mvnormal(m, eye(2))"`:                                                                   "a list of 3.*a row and a column",
		`y=1 values=[loo] model="m ~ normal(0, 1); target += -(y - m)^2"`:                                                               "row by row.*log_evidence",
		`y=[1,2] values=[loo] model="a ~ flat(); b ~ flat(); y ~ normal([a, b], 1)"`:                                                    "without row 1 of y.*improper.*waic",
	} {
		_, faults := figuretest.Try("posterior "+text, figuretest.Russian)
		if len(faults) != 1 || !regexp.MustCompile(want).MatchString(faults[0].Message+" "+faults[0].Fix) {
			t.Errorf("%s: got %v, want %s", text, faults, want)
		}
	}
}
