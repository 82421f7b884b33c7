package inference

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/model"
)

// Whatever the text, the result is a fault inside it, or a report in which every number is one and the quantiles are in order.
func FuzzModel(f *testing.F) {
	for _, text := range []string{
		"p ~ beta(1, 1); k ~ binomial(n, p)\nodds = p/(1 - p) # a comment",
		"μ ~ flat(); log(time) ~ normal(μ, var=2); next ~ lognormal(μ, 1); big = next > 2",
		"theta[g] ~ normal(0, 1); y ~ student(3, theta[g] + theta[0], 1)",
		"p ~ dirichlet([1, 1, 1]); votes ~ multinomial(p)",
		"u ~ density(1 - abs(u), -1, 1); hit ~ bernoulli(sigmoid(u*x))",
		"u ~ exponential(1, size=3); m = if(sum(u) > 2, mean(u), 0)；v～poisson（m）",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		check := func(err error) {
			if fault, ok := errors.AsType[*diag.Fault](err); ok && fault.Message != "" && fault.Offset >= 0 &&
				fault.Offset <= len(text) {
				return
			}
			if err != nil && !errors.Is(err, context.DeadlineExceeded) {
				t.Fatalf("%q: the error %#v has no message or no place", text, err)
			}
		}
		m, fault := model.Parse(text, scopeOf(table))
		if fault != nil {
			check(fault)
			return
		}
		// A sound model may take a minute, which the fuzzer would take for a hang.
		ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
		defer cancel()
		_, err := Simulate(ctx, m, table, 6, 1)
		check(err)
		report, err := trySolve(ctx, m, table, Options{Draws: 200}, nil)
		if check(err); err != nil {
			return
		}
		for _, q := range report.Quantities {
			for _, e := range q.Elements {
				slack := 1e-9 * math.Abs(e.Median.Value)
				if !(e.Low.Value <= e.Median.Value+slack && e.Median.Value <= e.High.Value+slack) ||
					math.IsNaN(e.Mean.Value.Value) || !(e.SD.Value.Value >= 0) {
					t.Fatalf("%q: %s is %+v", text, q.Name, e)
				}
			}
		}
	})
}
