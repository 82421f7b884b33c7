package estimator_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"urok/generator/estimator"
)

func within(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %.2g", name, got, want, tolerance)
	}
}

// line is a target of one number, whose derivative is a central difference.
func line(domain estimator.Domain, logDensity func(float64) float64) estimator.Target {
	return estimator.Target{Domains: []estimator.Domain{domain}, LogDensity: func(x, gradient []float64) float64 {
		if step := 1e-6 * min(1+math.Abs(x[0]), x[0]-domain.Low, domain.High-x[0]); gradient != nil {
			gradient[0] = (logDensity(x[0]+step) - logDensity(x[0]-step)) / (2 * step)
		}
		return logDensity(x[0])
	}}
}

// ridge is a normal density of two numbers, with standard deviations 1 and 100, that lacks its constant.
func ridge(centre, correlation float64) estimator.Target {
	return estimator.Target{
		Domains: []estimator.Domain{estimator.Reals(), estimator.Reals()},
		LogDensity: func(x, gradient []float64) float64 {
			a, b, rest := x[0]-centre, x[1]/100, 1-correlation*correlation
			if gradient != nil {
				gradient[0], gradient[1] = (correlation*b-a)/rest, (correlation*a-b)/rest/100
			}
			return -(a*a - 2*correlation*a*b + b*b) / (2 * rest)
		},
	}
}

func TestQuadratureRecoversKnownDistributions(t *testing.T) {
	type reference interface {
		LogProb(float64) float64
		Quantile(float64) float64
		Mean() float64
		StdDev() float64
	}
	rng := seeded()
	for range 15 {
		a, b := logUniform(rng, -0.3, 3), logUniform(rng, -0.3, 3)
		for want, domain := range map[reference]estimator.Domain{
			distuv.Beta{Alpha: a, Beta: b}:                       {High: 1},
			distuv.Gamma{Alpha: a, Beta: b}:                      estimator.Positives(),
			distuv.Normal{Mu: 1000 * a, Sigma: 1 / b}:            estimator.Reals(),
			distuv.Laplace{Mu: -a, Scale: b}:                     estimator.Reals(),
			distuv.StudentsT{Mu: b, Sigma: 1 / b, Nu: 4 + a/100}: estimator.Reals(),
		} {
			const offset = -5000 // the density itself would underflow
			got, err := estimator.Quadrature(t.Context(), line(domain, func(x float64) float64 {
				return want.LogProb(x) + offset
			}))
			if err != nil {
				t.Fatalf("%#v: %v", want, err)
			}
			mean, sd := got.Marginals[0].Moments()
			tolerance := 1e-5 * want.StdDev()
			within(t, "the log integral", got.LogIntegral, offset, 1e-6)
			within(t, "the mean", mean, want.Mean(), tolerance)
			within(t, "the sd", sd, want.StdDev(), tolerance)
			within(t, "the 2.5 % quantile", must(got.Marginals[0].Quantile(0.025)), want.Quantile(0.025), tolerance)
			if t.Failed() {
				t.Fatalf("of %#v", want)
			}
		}
	}
}

func TestMethodsAgreeOnANarrowRidge(t *testing.T) {
	const centre, correlation = 500, 0.9999
	target := ridge(centre, correlation)
	integrated := must(estimator.Quadrature(t.Context(), target))
	within(t, "the log integral", integrated.LogIntegral,
		math.Log(2*math.Pi*100*math.Sqrt(1-correlation*correlation)), 1e-5)
	draws := must(estimator.Sample(t.Context(), target, estimator.SampleOptions{}))
	if draws.Divergences > 0 || draws.Worst.RHat > 1.01 || draws.Worst.BulkESS < 1600 {
		t.Errorf("%d divergences and %+v", draws.Divergences, draws.Worst)
	}
	mode := value(t, must(estimator.FindMode(t.Context(), target)))
	covariance := value(t, mode.Covariance)
	within(t, "the covariance", covariance[0][1], 100*correlation, 0.01)
	for i, want := range []distuv.Normal{{Mu: centre, Sigma: 1}, {Sigma: 100}} {
		within(t, "the mode", mode.At[i], want.Mu, 1e-6*want.Sigma)
		within(t, "the integrated quantile", must(integrated.Marginals[i].Quantile(0.975)), want.Quantile(0.975),
			1e-4*want.Sigma)
		summary := must(estimator.Summarise(draws.Coordinate(i), target.Domains[i], 0.95))
		within(t, "the sampled mean", summary.Mean.Value.Value, want.Mu, 4*summary.Mean.Value.Error)
		within(t, "the sampled sd", summary.SD.Value.Value, want.Sigma, 4*summary.SD.Value.Error)
		within(t, "the sampled quantile", summary.High.Value, want.Quantile(0.975), 4*summary.High.Error)
	}
}

func TestDrawsDependOnlyOnTheSeed(t *testing.T) {
	sample := func(cores int, seed uint64) [][][]float64 {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		return must(estimator.Sample(t.Context(), ridge(0, 0.5), estimator.SampleOptions{Seed: seed, Draws: 200})).Chains
	}
	if alone := sample(1, 7); !reflect.DeepEqual(alone, sample(8, 7)) || reflect.DeepEqual(alone, sample(1, 8)) {
		t.Error("the draws depend on the cores, or not on the seed")
	}
}

// In the chain x′ = φx + noise, the effective size of the mean is n(1 − φ)/(1 + φ).
func TestDiagnoseAutoregression(t *testing.T) {
	const length = 10_000
	rng := seeded()
	for _, phi := range []float64{0, 0.5, 0.9, -0.3} {
		chains := make([][]float64, 4)
		for c := range chains {
			for x := rng.NormFloat64(); len(chains[c]) < length; x = phi*x + math.Sqrt(1-phi*phi)*rng.NormFloat64() {
				chains[c] = append(chains[c], x)
			}
		}
		ess, diagnosis := 4*length*(1-phi)/(1+phi), estimator.Diagnose(chains)
		within(t, "the effective size", diagnosis.BulkESS, ess, 0.12*ess)
		within(t, "R̂", diagnosis.RHat, 1, 0.005)
		within(t, "the error of the mean",
			must(estimator.Summarise(chains, estimator.Reals(), 0.9)).Mean.Value.Error*math.Sqrt(ess), 1, 0.07)
		for name, spoil := range map[string]func(float64) float64{
			"shifted": func(x float64) float64 { return x + 1 },
			"wider":   func(x float64) float64 { return 3 * x },
		} {
			odd := make([]float64, length)
			for i, x := range chains[0] {
				odd[i] = spoil(x)
			}
			if rHat := estimator.Diagnose(append([][]float64{odd}, chains[1:]...)).RHat; rHat < 1.05 {
				t.Errorf("with one chain %s, R̂ is only %v", name, rHat)
			}
		}
	}
}

func TestNoMode(t *testing.T) {
	for want, target := range map[estimator.Reason]estimator.Target{
		estimator.UShaped:    line(estimator.Domain{High: 1}, distuv.Beta{Alpha: 0.5, Beta: 0.5}.LogProb),
		estimator.NotUnique:  line(estimator.Reals(), func(x float64) float64 { return -(x*x - 1) * (x*x - 1) }),
		estimator.NoMaximum:  line(estimator.Reals(), func(x float64) float64 { return -math.Log1p(math.Exp(-x)) }),
		estimator.Impossible: line(estimator.Reals(), func(float64) float64 { return math.Inf(-1) }),
	} {
		because(t, must(estimator.FindMode(t.Context(), target)), want)
	}
}

func TestTargetErrors(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	short := ridge(0, 0.5)
	short.MaxEvaluations = 100
	for name, c := range map[string]struct {
		ctx    context.Context
		target estimator.Target
		want   error
	}{
		"empty":          {t.Context(), estimator.Target{}, estimator.ErrSize},
		"no interval":    {t.Context(), line(estimator.Domain{Low: 1}, math.Sin), estimator.ErrDomain},
		"zero":           {t.Context(), line(estimator.Reals(), func(float64) float64 { return math.NaN() }), estimator.ErrImpossible},
		"flat":           {t.Context(), line(estimator.Positives(), func(float64) float64 { return 0 }), estimator.ErrImproper},
		"1/x":            {t.Context(), line(estimator.Domain{High: 1}, func(x float64) float64 { return -math.Log(x) }), estimator.ErrImproper},
		"one datum":      {t.Context(), normalSample(3), estimator.ErrImproper},
		"equal data":     {t.Context(), normalSample(3, 3, 3, 3, 3), estimator.ErrPrecision},
		"too much work":  {t.Context(), short, estimator.ErrWork},
		"cancelled work": {cancelled, ridge(0, 0.5), context.Canceled},
	} {
		if _, err := estimator.Quadrature(c.ctx, c.target); !errors.Is(err, c.want) {
			t.Errorf("%s: Quadrature gives %v, want %v", name, err, c.want)
		}
		if _, err := estimator.Sample(c.ctx, c.target, estimator.SampleOptions{}); !errors.Is(err, c.want) {
			t.Errorf("%s: Sample gives %v, want %v", name, err, c.want)
		}
	}
}
