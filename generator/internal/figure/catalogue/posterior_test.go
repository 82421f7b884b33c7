package catalogue_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/figure/directive"
)

// agree compares values of the author's model with the closed forms of a fixed directive.
func agree(t *testing.T, text string, want map[string]float64, tolerance float64) {
	t.Helper()
	all := valuesOf(run(t, text))
	for name, right := range want {
		if got := all[name].Items; len(got) != 1 || got[0] == nil || math.Abs(*got[0]-right) > tolerance {
			t.Errorf("%s: %s is %v, want %v", text, name, all[name], right)
		}
	}
}

func TestPosteriorAgreesWithMap(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(7, 8))
	for range 25 {
		s, f := 1+rng.IntN(1<<rng.IntN(20)), 1+rng.IntN(1<<rng.IntN(20))
		prior := fmt.Sprintf("beta(%.2f,%.2f)", 0.2+5*rng.Float64(), 0.2+5*rng.Float64())
		closed, want := valuesOf(run(t, fmt.Sprintf("map s=%d f=%d prior=%s", s, f, prior))), map[string]float64{}
		for _, name := range []string{"mle", "map", "mean", "sd", "ci_low", "ci_high"} {
			want["p."+name] = *closed[name].Items[0]
		}
		agree(t, fmt.Sprintf(`posterior s=%d f=%d model="p ~ %s; s ~ binomial(s + f, p)"`, s, f, prior), want,
			1e-5*want["p.sd"])
	}
}

func TestPosteriorAgreesWithBLR(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(9, 10))
	for range 6 {
		var xs, ys []string
		shift, slope, sigma := 30*rng.NormFloat64(), rng.NormFloat64(), 0.1+rng.Float64()
		for range 2 + rng.IntN(10) {
			x := shift + rng.NormFloat64()
			xs, ys = append(xs, fmt.Sprintf("%.3f", x)), append(ys, fmt.Sprintf("%.3f", slope*x+sigma*rng.NormFloat64()))
		}
		data := fmt.Sprintf("x=[%s] y=[%s] sigma=%.3f", strings.Join(xs, ", "), strings.Join(ys, ", "), sigma)
		closed := valuesOf(run(t, "blr "+data+" prior=normal(0,3) at=[2]"))
		at := func(name string, i int) float64 { return *closed[name].Items[i] }
		text := "posterior " +
			data + ` model="a ~ normal(0, 3); b ~ normal(0, 3); y ~ normal(a + b*x, sigma); next ~ normal(a + 2*b, sigma)"`
		for name, want := range map[string][2]float64{"a": {at("mean", 0), math.Sqrt(at("cov", 0))}, "b": {at("mean", 1), math.Sqrt(at("cov", 3))}} {
			agree(
				t,
				text,
				map[string]float64{
					name + ".mean":       want[0],
					name + ".map":        want[0],
					name + ".sd":         want[1],
					name + ".laplace_sd": want[1],
				},
				1e-3*want[1],
			)
		}
		agree(
			t,
			text,
			map[string]float64{
				"next.mean":    at("pred_mean", 0),
				"next.sd":      at("pred_sd", 0),
				"log_evidence": at("log_evidence", 0),
			},
			1e-3*at("pred_sd", 0),
		)
	}
}

func BenchmarkPosterior(b *testing.B) {
	for _, c := range [][2]string{
		{"one", `s=7 n=10 model="p ~ beta(2, 2); s ~ binomial(n, p)"`},
		{"two", `y=[4.8,5.1,5.3,4.7,5.6] model="mu ~ normal(0, 10); s ~ halfnormal(2); y ~ normal(mu, s)"`},
		{"two_compared", `ka=48 kb=66 n=1000 model="pa ~ beta(1,1); ka ~ binomial(n, pa); pb ~ beta(1,1); kb ~ binomial(n, pb); better = pb > pa"`},
		{"two_with_ratio", `dose=[-0.86,-0.3,-0.05,0.73] dead=[0,1,3,5] view=[joint(a,b), density(ld50)]
			model="a ~ normal(0, 10); b ~ normal(0, 10); dead ~ binomial(5, sigmoid(a + b*dose)); ld50 = -a/b"`},
		{"eight_schools", `school=[1,2,3,4,5,6,7,8] y=[28,8,-3,7,-1,1,18,12] se=[15,10,16,11,9,11,10,18]
			model="mu ~ normal(0, 5); tau ~ halfcauchy(5); theta[school] ~ normal(mu, tau); y ~ normal(theta[school], se)"`},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				f := run(b, "posterior "+c[1])
				body(f)
				f.SVG()
			}
		})
	}
}

func BenchmarkPosteriorRows(b *testing.B) {
	for _, c := range [][2]string{{"linear", "s ~ exponential(1); y ~ normal(a + b*x + c*z, s)"}, {"logistic", "hit ~ bernoulli(sigmoid(a + b*x + c*z))"}} {
		for _, rows := range []int{1000, 10_000} {
			rng, file := rand.New(rand.NewPCG(5, 6)), []byte("x,z,y,hit")
			for range rows {
				x, z := rng.NormFloat64(), rng.NormFloat64()
				y := x - z/2 + 2*rng.NormFloat64()
				file = fmt.Appendf(file, "\n%.4f,%.4f,%.4f,%.0f", x, z, y, (1+math.Copysign(1, y))/2)
			}
			env := directive.Surroundings{
				Locale:   russian,
				ReadData: func(name string) (*dataset.File, error) { return dataset.NewFile(name, file), nil },
			}
			b.Run(fmt.Sprint(c[0], "/", rows), func(b *testing.B) {
				for b.Loop() {
					f, faults := directive.Run(b.Context(),
						`<<posterior data=rows.csv model="a ~ flat(); b ~ flat(); c ~ flat(); `+c[1]+`">>`, env)
					if faults != nil {
						b.Fatal(faults)
					}
					body(f)
				}
			})
		}
	}
}

func TestNamesThatDifferOnlyInCase(t *testing.T) {
	f := run(t, `posterior k=[3,5,4] values=[K] model="rate ~ gamma(2, 1); k ~ poisson(rate); K ~ poisson(rate)"`)
	wantAll(t, f.Table(), "K.mean", "3,5")
	wantNone(t, f.Table(), "k[0]")

	figures := map[string]*directive.Figure{"rows": run(t, `simulate n=4 model="N ~ binomial(7, 1)"`)}
	if q, faults := directive.Inline(`<<value "sum(rows.N) + rows.n">>`, figures, russian); faults != nil ||
		q.Text() != "32" {
		t.Errorf("got %v and %v, want 32", q, faults)
	}
}

func TestRHatHasThreeDecimals(t *testing.T) {
	f := run(t, `posterior y=1 draws=100 digits=2 values=[rhat] method=mcmc model="mu ~ normal(0, 1); y ~ normal(mu, 1)"`)
	want := russian.Number(*valuesOf(f)["rhat"].Items[0], 4)
	q, _ := directive.Inline("<<value f.rhat>>", map[string]*directive.Figure{"f": f}, russian)
	wantAll(t, f.Table(), " "+want+" ")
	wantAll(t, q.Text(), want)
}
