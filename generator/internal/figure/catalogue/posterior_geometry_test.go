package catalogue_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

func TestDensityViewGeometry(t *testing.T) {
	p := panels(t, `posterior s=7 n=10 view=laplace(p) model="p ~ beta(2, 2); s ~ binomial(n, p)"`)[0]
	prior, coin, posterior := distuv.Beta{
		Alpha: 2,
		Beta:  2,
	}, distuv.Beta{
		Alpha: 8,
		Beta:  4,
	}, distuv.Beta{
		Alpha: 9,
		Beta:  5,
	}
	laplace := distuv.Normal{Mu: 2.0 / 3, Sigma: math.Sqrt(2.0 / 9 / 12)}
	likelihood := func(x float64) float64 { return coin.Prob(x) / coin.Prob(0.7) * posterior.Prob(2.0/3) }
	for _, x := range []float64{0.3, 0.55, 0.8} {
		p.Passes("the prior", p.Lines("prior"), x, prior.Prob(x))
		p.Passes("the likelihood", p.Lines("lik"), x, likelihood(x))
		p.Passes("the posterior", p.Lines("post"), x, posterior.Prob(x))
		p.Passes("Laplace's approximation", p.Lines("ev"), x, laplace.Prob(x))
	}
	p.Passes("the interval", p.Fills("post"), posterior.Quantile(0.025), posterior.Prob(posterior.Quantile(0.025)))
	if area := p.Area(p.Fills("post")); !near(area, 0.95, 0.005) {
		t.Errorf("the interval holds %v", area)
	}

	p = panels(t, `posterior k=[3,5,4] view=density(next) model="rate ~ gamma(2, 1); k ~ poisson(rate); next ~ poisson(rate)"`)[0]
	// The prediction is negative binomial, with 14 and 4/5.
	mass := math.Pow(0.8, 14)
	for k, bar := range p.Fills("ev")[:6] {
		if got := p.Y.Value(bar[1].Y); math.Abs(got-mass) > 0.004 {
			t.Errorf("the bar at %d is %.4f high, want %.4f", k, got, mass)
		}
		mass *= 0.2 * float64(14+k) / float64(k+1)
	}
}

const lineModel = `posterior ` +
	fivePoints + ` model="a ~ normal(0, 2); b ~ normal(0, 2); mu = a + b*x; y ~ normal(mu, sigma)" `

func TestViewsOfALine(t *testing.T) {
	fit, z := fitLine(1.0/4), distuv.UnitNormal.Quantile(0.975)
	sd0, sd1 := math.Sqrt(fit.var0), math.Sqrt(fit.var1)
	drawn := panels(t, lineModel+"view=[joint(a,b), intervals(a,b), fit(x,mu), fit(x,y)]")

	p := drawn[0]
	for i, share := range []float64{0.99, 0.9, 0.5} {
		region, squared := p.Fills("post")[i:i+1], distuv.ChiSquared{K: 2}.Quantile(share)
		if got, want := p.Area(region), math.Pi*squared*math.Sqrt(fit.var0*fit.var1-fit.cov*fit.cov); !near(got, want, 0.02) {
			t.Errorf("the region of %v has the area %.4f, want %.4f", share, got, want)
		}
		if r := math.Sqrt(squared); p.Distance(region, fit.w0+r*sd0, fit.w1+r*fit.cov/sd0) > 1.5 {
			t.Errorf("the region of %v leans the wrong way", share)
		}
	}
	p.Passes("the MAP", p.Fills("data"), fit.w0, fit.w1)

	p = drawn[1]
	p.Passes("the medians", p.Fills("post"), fit.w0, 0, fit.w1, 1)
	for row, want := range [][2]float64{{fit.w0, sd0}, {fit.w1, sd1}} {
		if end := want[0] + z*want[1]; p.Distance(p.Lines("post"), end, float64(row)) > 0.4 ||
			p.Distance(p.Lines("post"), end+0.05, float64(row)) < 2 {
			t.Errorf("the interval in row %d does not end at %.3f", row, end)
		}
	}

	for i, role := range []string{"post", "ev"} {
		p = drawn[2+i]
		p.Passes("the data", p.Fills("data"), 0, 1.1, 4, 5.1)
		for _, x := range []float64{0.2, 2, 3.8} {
			reach := z * math.Sqrt(fit.var0+2*x*fit.cov+x*x*fit.var1+0.25*float64(i))
			p.Passes("the mean", p.Lines(role), x, fit.at(x))
			miss := max(p.Distance(p.Fills(role), x, fit.at(x)-reach), p.Distance(p.Fills(role), x, fit.at(x)+reach))
			if miss > 1 {
				t.Errorf("at %v the band of %s is off by %.1f units", x, role, miss)
			}
		}
	}
}

func TestTraceShowsFourChainsInThePosterior(t *testing.T) {
	fit := fitLine(1.0 / 4)
	p := panels(t, lineModel+"method=mcmc view=trace(b)")[0]
	var medians []float64
	for _, role := range []string{"s1", "s2", "s3", "s4"} {
		var draws []float64
		for _, point := range slices.Concat(p.Lines(role)...) {
			draws = append(draws, p.Y.Value(point.Y))
		}
		slices.Sort(draws)
		if medians = append(medians, draws[len(draws)/2]); math.Abs(draws[len(draws)/2]-fit.w1) > 0.4*math.Sqrt(fit.var1) {
			t.Errorf("the chain %s has the median %v, want about %v", role, draws[len(draws)/2], fit.w1)
		}
	}
	if slices.Min(medians) == slices.Max(medians) {
		t.Error("the chains are all the same")
	}
}
