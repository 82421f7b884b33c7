package inference

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"urok/generator/estimator"
	"urok/generator/internal/base/cache"
	"urok/generator/internal/calc/model"
)

func TestSamplingAgreesWithQuadrature(t *testing.T) {
	for _, text := range []string{
		"p ~ beta(0.5, 0.5); k ~ binomial(n, p); odds = p/(1 - p); next ~ binomial(n, p)",
		"mu ~ normal(0, 3); s ~ halfnormal(2); y ~ normal(mu, s); next ~ normal(mu, s); above = mu > 1",
		"a ~ normal(0, 3); b ~ laplace(0, 1); hit ~ bernoulli(sigmoid(a + b*x)); p = sigmoid(a + b)",
		"shape ~ exponential(0.2); rate ~ gamma(2, 1); time ~ gamma(shape, rate)",
		"tau ~ gamma(3, 2); mu ~ normal(0, tau); y ~ student(4, mu, 1)",
		"p ~ dirichlet([1, 2, 0.5]); votes ~ multinomial(p); lead = p[0] - p[2]",
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			exact := solve(t, text, table, Options{Method: Quadrature})
			sampled := solve(t, text, table, Options{Method: MCMC, Seed: 1})
			for i, q := range exact.Quantities {
				for j, want := range q.Elements {
					got := sampled.Quantities[i].Elements[j]
					for name, pair := range map[string][2]estimator.Estimate{
						"mean": {got.Mean.Value, want.Mean.Value}, "sd": {got.SD.Value, want.SD.Value},
						"median": {got.Median, want.Median}, "low": {got.Low, want.Low}, "high": {got.High, want.High},
					} {
						within(t, q.Name+"."+name, pair[0].Value, pair[1].Value, 4.5*pair[0].Error+1e-3*want.SD.Value.Value)
					}
					if got.Mean.Value.Error > want.SD.Value.Value/30 {
						t.Errorf("%s.mean has the error %v, beside an sd of %v", q.Name, got.Mean.Value.Error, want.SD.Value.Value)
					}
				}
			}
		})
	}
}

// Simulation-based calibration (Talts and others, 2018): if the truth is drawn from the prior and the data from the truth,
// then the truth's rank among the posterior's draws is uniform. The model is a funnel, which a plain sampler fails on.
func TestSamplerIsCalibrated(t *testing.T) {
	t.Parallel()
	const (
		text         = "mu ~ normal(0, 2); tau ~ halfnormal(1); theta[g] ~ normal(mu, tau); y ~ normal(theta[g], se)"
		rounds, bins = 200, 8
	)
	rng := rand.New(rand.NewPCG(5, 6))
	var ranks [3][bins]float64
	for round := range uint64(rounds) {
		mu, tau, noise := 2*rng.NormFloat64(), math.Abs(rng.NormFloat64()), []float64{0.2, 0.5, 1, 2}
		var theta, y []float64
		for i, se := range noise {
			theta = append(theta, mu+tau*rng.NormFloat64())
			y = append(y, theta[i]+se*rng.NormFloat64())
		}
		data := model.Data{"g": list(1, 2, 3, 4), "y": list(y...), "se": list(noise...)}
		// A run that is distrusted counts too, since leaving some out would bias the ranks.
		s, fault := Prepare(parse(t, text, data), data, Options{Method: MCMC, Seed: round, Draws: 200})
		if fault != nil {
			t.Fatal(fault.Message)
		}
		if err := s.sample(t.Context(), nil); s.sampled == nil {
			t.Fatal(err)
		}
		for i, truth := range []float64{mu, tau, theta[0]} {
			draws, err := s.DrawsOf(t.Context(), s.Values[s.Statements[i]].Node)
			if err != nil {
				t.Fatal(err)
			}
			all := slices.Sorted(slices.Values(slices.Concat(draws[0]...)))
			rank, _ := slices.BinarySearch(all, truth)
			ranks[i][rank*bins/(len(all)+1)]++
		}
	}
	for _, counts := range ranks {
		even := slices.Repeat([]float64{rounds / bins}, bins)
		if p := (distuv.ChiSquared{K: bins - 1}).Survival(stat.ChiSquare(counts[:], even)); p < 0.001 {
			t.Errorf("the ranks %v are not uniform: p = %.2g", counts, p)
		}
	}
}

const regression = "a ~ normal(0, 5); b ~ normal(0, 5); s ~ exponential(1); y ~ normal(a + b*x, s)"

// patient is a context that ends after it has been asked so many times, and so in the middle of the work.
type patient struct {
	context.Context
	asked chan struct{}
}

func (p patient) Err() error {
	select {
	case p.asked <- struct{}{}:
		return nil
	default:
		return context.Canceled
	}
}

func TestCancelledRunIsNotCached(t *testing.T) {
	t.Parallel()
	for _, text := range []string{regression, "a ~ normal(0, 5); s ~ exponential(1); y ~ normal(a, s); next ~ normal(a, s)"} {
		m, store := parse(t, text, table), cache.Open("")
		want := solve(t, text, table, Options{})
		for patience := 1; ; patience *= 2 {
			got, err := trySolve(patient{t.Context(), make(chan struct{}, patience)}, m, table, Options{}, store)
			if errors.Is(err, context.Canceled) {
				continue
			}
			if err != nil || patience < 100 || fmt.Sprint(got.Quantities) != fmt.Sprint(want.Quantities) {
				t.Errorf("%s: after %d steps the result differs, or came too soon (%v)", text, patience, err)
			}
			break
		}
	}
}

// The rates are conjugate, so each place of the change has its weight in closed form.
func TestChangePoint(t *testing.T) {
	t.Parallel()
	counts := []float64{5, 4, 6, 5, 7, 1, 0, 2, 1, 1}
	logEvidence := func(part []float64) float64 {
		logGamma, _ := math.Lgamma(floats.Sum(part) + 1)
		return logGamma - (floats.Sum(part)+1)*math.Log(float64(len(part))+0.2)
	}
	var places, weights []float64
	for j := 1; j < len(counts); j++ {
		places = append(places, float64(j)+0.5)
		weights = append(weights, math.Exp(logEvidence(counts[:j])+logEvidence(counts[j:])))
	}
	const text = "t ~ uniform(1, 10); before ~ exponential(0.2); after ~ exponential(0.2); k ~ poisson(if(year < t, before, after))"
	got := solve(t, text, model.Data{"year": list(1, 2, 3, 4, 5, 6, 7, 8, 9, 10), "k": list(counts...)},
		Options{}).Quantities[0].Elements[0]
	mean, variance := stat.PopMeanVariance(places, weights)
	within(t, "the mean", got.Mean.Value.Value, mean, 4*got.Mean.Value.Error)
	within(t, "the sd", got.SD.Value.Value, math.Sqrt(variance+1.0/12), 4*got.SD.Value.Error)
}

// The climb to a top runs down the funnel of the groups. The mean is by weighting 4,000,000 draws from the priors.
func TestAFunnelIsNoImproperRidge(t *testing.T) {
	const text = "m ~ normal(1, 0.5); s ~ gamma(3, 4); l[g] ~ truncated(normal(m, s), 0, inf); k ~ poisson(l[g])"
	data := model.Data{"k": list(0, 1, 3, 5, 2), "g": list(0, 0, 1, 1, 2)}
	within(t, "the mean", solve(t, text, data, Options{Seed: 1}).Quantities[0].Elements[0].Mean.Value.Value, 1.255, 0.04)
}

// Given the spreads, m is normal around the mean of the data, whose groups are of one size.
func TestRoundingAlongARidgeIsNoHeavyTail(t *testing.T) {
	const text = "m ~ flat(); t ~ exponential(1); s ~ lognormal(0, 1); a[g] ~ normal(m, t); y ~ normal(a[g], s)"
	y := []float64{-4.631, -2.834, -3.409, 5.543, 4.318, 6.791, -3.891, -3.081, -2.176}
	data := model.Data{"y": list(y...), "g": list(0, 0, 0, 1, 1, 1, 2, 2, 2)}
	got := solve(t, text, data, Options{Seed: 1}).Quantities[0].Elements[0].Mean
	within(t, "the mean "+string(got.Reason), got.Value.Value, -3.37/9, 4*got.Value.Error)
}
