package inference

import (
	"math"
	"testing"

	"urok/generator/internal/calc/model"
)

func looOf(t *testing.T, text string, data model.Data) float64 {
	t.Helper()
	s, fault := Prepare(parse(t, text, data), data, Options{})
	if fault != nil {
		t.Fatal(fault.Message)
	}
	if err := s.Solve(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	var report Report
	if err := s.AddValidation(t.Context(), &report); err != nil {
		t.Fatal(err)
	}
	return report.Validation.LOO.Value.Value
}

// Given the other four rows, a category has the chance (its alpha + its count)/10.
func TestLOOLeavesOutOneCategoricalRow(t *testing.T) {
	loo := looOf(t, "p ~ dirichlet([1, 2, 3]); y ~ categorical(p)", model.Data{"y": list(0, 0, 2, 1, 0)})
	within(t, "loo", loo, math.Log(0.2)+4*math.Log(0.3), 2e-3)
}

// The evidence of n rows is the integral of t⁻ⁿ/20 from the largest to 20.
func TestLOOFindsABoundInsideADensity(t *testing.T) {
	evidence := func(n, largest float64) float64 { return (math.Pow(largest, 1-n) - math.Pow(20, 1-n)) / (n - 1) }
	want := math.Log(evidence(3, 3)/evidence(2, 2)) + 2*math.Log(evidence(3, 3)/evidence(2, 3))
	within(t, "loo", looOf(t, "t ~ uniform(0, 20); y ~ density(y < t, 0, 20)", model.Data{"y": list(1, 2, 3)}), want, 2e-3)
}
