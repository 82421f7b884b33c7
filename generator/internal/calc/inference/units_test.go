package inference

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/model"
)

// Data in kopecks or in coulombs must give the same posterior as data near 1. In each model, a has the data's unit.
func TestResultsDoNotDependOnUnits(t *testing.T) {
	for _, text := range []string{
		"a ~ flat(); y ~ student(3, a, unit)",
		"a ~ flat(0); y ~ exponential(1/a)",
		"a ~ flat(); s ~ flat(0); y ~ normal(a, s)",
		"a ~ flat(); t ~ flat(); y ~ normal(a, exp(t))",
		"a ~ flat(); v ~ flat(0); y ~ normal(a, var=v)",
		"a ~ flat(); b ~ flat(); y ~ normal(a + b*x, unit)",
		"a ~ halfnormal(10*unit); k ~ exponential(0.2); y ~ gamma(k, k/a)",
		"b ~ flat(); c ~ flat(); hit ~ bernoulli(sigmoid(c + b*y)); a = b*unit^2",
		"a ~ flat(); b ~ flat(); s ~ flat(0); y ~ normal(a + b*x, s)",
		"a ~ flat(); b ~ flat(); s ~ flat(0); x ~ normal(b + a*y/unit^2, s)",
		"a ~ flat(); b ~ flat(); s ~ flat(0); y ~ student(4, b + a*(x + 2000), s)",
		"a ~ flat(); tau ~ halfnormal(3*unit); m[x] ~ normal(a, tau); y ~ normal(m[x], unit)",
	} {
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			in := func(unit float64) (a Element) {
				y := []float64{1.7, 3.1, 2.2, 6.3, 4.1, 9.5, 7.7, 8.4}
				floats.Scale(unit, y)
				data := model.Data{
					"unit": number(unit), "x": list(1, 2, 3, 4, 5, 6, 7, 8), "y": list(y...), "hit": list(0, 1, 0, 0, 1, 1, 0, 1),
				}
				for _, q := range solve(t, text, data, Options{}).Quantities {
					if q.Name == "a" {
						a = q.Elements[0]
					}
				}
				return a
			}
			want := in(1)
			spread := (want.High.Value - want.Low.Value) / 4
			for _, unit := range []float64{1e-6, 1e7, 1e9} {
				got := in(unit)
				for name, pair := range map[string][2]estimator.Estimate{"median": {got.Median, want.Median}, "high": {got.High, want.High}} {
					within(t, fmt.Sprint(name, " in units of ", unit), pair[0].Value/unit, pair[1].Value,
						1e-3*spread+5*math.Hypot(pair[0].Error/unit, pair[1].Error))
				}
				for name, pair := range map[string][2]estimator.Maybe[float64]{"map": {got.MAP, want.MAP}, "laplace_sd": {got.LaplaceSD, want.LaplaceSD}} {
					within(t, fmt.Sprint(name, " in units of ", unit), pair[0].Value/unit, pair[1].Value, 1e-4*spread)
					if pair[0].Reason != pair[1].Reason {
						t.Errorf("in units of %v, %s is missing for the reason %q, want %q", unit, name, pair[0].Reason, pair[1].Reason)
					}
				}
			}
		})
	}
}
