package plot

import (
	"slices"
	"testing"

	"urok/generator/internal/calc/expression"
)

func rootOf(t *testing.T, src string) *expression.Expr {
	t.Helper()
	e, err := expression.Compile(src, func(name string) bool { return name == "x" })
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	bound, fault := e.Bind(make([]expression.Value, 1), "x")
	if fault != nil {
		t.Fatalf("%s: %v", src, fault)
	}
	return bound.Root
}

func TestAtoms(t *testing.T) {
	for src, want := range map[string][2]float64{
		"0.5*poisson(x, 3)": {0, 1}, "binomial(10*x, 10, 0.5)": {0, 0.1}, "bernoulli(x - 0.5, 0.3)": {0.5, 1},
		"poisson(x/2, 3) + poisson(x/3, 3)": {0, 1}, "binomial(7, 10, x)": {}, "poisson(floor(x), 3)": {}, "cdf(poisson(3), x)": {}, "normal(x, 0, 1)": {},
	} {
		if origin, step, ok := atomsOf(rootOf(t, src)); [2]float64{origin, step} != want || ok != (want[1] > 0) {
			t.Errorf("%s: got %v, %v, %v", src, origin, step, ok)
		}
	}
}

func TestLandmarks(t *testing.T) {
	for src, want := range map[string]float64{
		"uniform(x, 0.3, 0.3001)": 0.3001, "normal(2*x - 1, 7, 1e-6)": 4, "normal(5, x, 1e-6)": 5, "binomial(500000, 1000000, x)": 0.5,
		"3 > x/2": 6, "x*x >= 4": 2, "sum(normal(x, [1, 8], 1e-6))": 8, "exp(-(x - 9)^2/1e-9)": 9,
	} {
		if got := landmarksIn(rootOf(t, src), 0, 10); !slices.Contains(got, want) {
			t.Errorf("%s: %v lacks %v", src, got, want)
		}
	}
}
