package estimator

import (
	"errors"
	"math"
	"testing"
)

func lineTarget(domain Domain, logDensity func(x float64) float64, guesses ...float64) Target {
	target := Target{Domains: []Domain{domain}, LogDensity: func(x, _ []float64) float64 { return logDensity(x[0]) }}
	for _, guess := range guesses {
		target.Guesses = append(target.Guesses, []float64{guess})
	}
	return target
}

func TestExploreFindsWhatNoSlopeLeadsTo(t *testing.T) {
	// Over whole turns, exp(κ cos x) has the mean I₀(κ), which is this by its asymptotic series.
	const kappa = 400
	logBessel := kappa - math.Log(2*math.Pi*kappa)/2 + math.Log1p(1.0/(8*kappa)+9.0/(128*kappa*kappa))
	waves := lineTarget(Domain{High: 200 * math.Pi}, func(x float64) float64 { return kappa * math.Cos(x-1) },
		0.1, 10, 100, 300, 500, 620, 628.2)
	spike := lineTarget(Reals(), func(x float64) float64 {
		return math.Log(math.Exp(-x*x/2) + 1e4*math.Exp(-(x-77)*(x-77)*1e8/2))
	}, -1, 1)
	spike.Turns = func(x []float64) []float64 { return []float64{x[0] - 77} }
	for name, c := range map[string]struct {
		Target
		want float64
	}{"waves": {waves, logBessel + math.Log(200*math.Pi)}, "spike": {spike, math.Log(2 * math.Sqrt(2*math.Pi))}} {
		guesses, err := Explore(t.Context(), c.Target, nil)
		if err != nil {
			t.Fatal(name, err)
		}
		c.Guesses = append(c.Guesses, guesses...)
		if q, err := Quadrature(t.Context(), c.Target); err != nil || math.Abs(q.LogIntegral-c.want) > 1e-6 {
			t.Errorf("%s: got %+v and %v, want the log integral %v", name, q, err, c.want)
		}
	}
}

func TestExploreRefusesWavesItCannotResolve(t *testing.T) {
	target := lineTarget(Domain{High: 1}, func(x float64) float64 { return 50 * math.Sin(1e9*x) }, 0.1, 0.9)
	if target.MaxEvaluations = 100_000; !errors.Is(second(Explore(t.Context(), target, nil)), ErrManyModes) {
		t.Error("they are not refused")
	}
}

func second[T any](_ T, err error) error { return err }

func TestNormaliseSums(t *testing.T) {
	logFactorial := func(k float64) float64 {
		log, _ := math.Lgamma(k + 1)
		return log
	}
	counts, all := Domain{High: math.Inf(1), Whole: true}, Domain{Low: math.Inf(-1), High: math.Inf(1), Whole: true}
	for name, c := range map[string]struct {
		Target
		sum, median float64
	}{
		"steep":  {lineTarget(counts, func(k float64) float64 { return -k }), 1 / (1 - 1/math.E), 0},
		"gentle": {lineTarget(counts, func(k float64) float64 { return -k / 16 }), -1 / math.Expm1(-1.0/16), 11},
		"slow":   {lineTarget(counts, func(k float64) float64 { return -k / 1e4 }), -1 / math.Expm1(-1e-4), 6931},
		"power":  {lineTarget(counts, func(k float64) float64 { return -2 * math.Log(k+1) }), math.Pi * math.Pi / 6, 0},
		"far":    {lineTarget(counts, func(k float64) float64 { return k*math.Log(5000) - 5000 - logFactorial(k) }), 1, 5000},
		"narrow": {lineTarget(all, func(k float64) float64 { return -5 * (k + 900) * (k + 900) }), 1 + 2*math.Exp(-5) + 2*math.Exp(-20), -900},
		"even":   {lineTarget(counts, func(k float64) float64 { return math.Log(1-math.Mod(k, 2)) - k/50 }), -1 / math.Expm1(-0.04), 34},
	} {
		c.MaxEvaluations = 20_000
		n, err := Normalise(c.Target)
		if err != nil || math.Abs(math.Exp(n.LogIntegral)/c.sum-1) > 1e-7 || n.Quantile(0.5) != c.median {
			t.Errorf("%s: the sum is %v and the median %v (%v), want %v and %v",
				name, math.Exp(n.LogIntegral), n.Quantile(0.5), err, c.sum, c.median)
		}
	}
	harmonic := lineTarget(counts, func(k float64) float64 { return -math.Log(k + 1) })
	if err := second(Normalise(harmonic)); !errors.Is(err, ErrImproper) {
		t.Errorf("the harmonic series gives %v", err)
	}
}

// With y ~ normal(0, x), the marginal of x falls as its prior does, one power more slowly than the density at a fixed y.
func TestTailAlongRidgeIsThatOfTheMarginal(t *testing.T) {
	target := Target{Domains: []Domain{Positives(), Reals()}, LogDensity: func(p, gradient []float64) float64 {
		x, y := p[0], p[1]
		copy(gradient, []float64{-3/(1+x) - 1/x + y*y/(x*x*x), -y / (x * x)})
		return -3*math.Log1p(x) - math.Log(x) - y*y/(2*x*x)
	}}
	for alongRidge, want := range map[bool]float64{false: 3, true: 2} {
		points := Tail{From: []float64{1, 0.5}, Spread: 1, AlongRidge: alongRidge}.Walk(t.Context(), target)
		before, last := points[len(points)-2], points[len(points)-1]
		if power := (before.LogMass - last.LogMass) / math.Log(last.At[0]/before.At[0]); math.Abs(power-want) > 1e-3 {
			t.Errorf("along the ridge: %v. The power is %v, want %v", alongRidge, power, want)
		}
	}
}
