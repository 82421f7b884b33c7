package inference

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func simulate(t *testing.T, text string, rows int, seed uint64) map[string][]float64 {
	t.Helper()
	columns, err := Simulate(t.Context(), parse(t, text, nil), nil, rows, seed)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	byName := map[string][]float64{}
	for _, column := range columns {
		byName[column.Name] = column.Numbers
	}
	return byName
}

// By the Dvoretzky–Kiefer–Wolfowitz inequality, 2/√n is exceeded once in 1,500 samples.
func TestSimulatedDistributions(t *testing.T) {
	const rows = 2000
	for text, want := range map[string]interface{ CDF(float64) float64 }{
		"v ~ beta(2, 5)":                                distuv.Beta{Alpha: 2, Beta: 5},
		"v ~ invgamma(3, 2)":                            distuv.InverseGamma{Alpha: 3, Beta: 2},
		"v ~ density(v^2, 0, 1)":                        distuv.Beta{Alpha: 3, Beta: 1},
		"v ~ normal(2*u, 1); u ~ normal(1, 1)":          distuv.Normal{Mu: 2, Sigma: math.Sqrt(5)},
		"u ~ exponential(2, size=5); v = mean(u)":       distuv.Gamma{Alpha: 5, Beta: 10},
		"u ~ normal(3, 2, size=4); v = 3*sd(u)^2/4":     distuv.ChiSquared{K: 3},
		"n ~ poisson(8); v ~ binomial(n, 0.25)":         distuv.Poisson{Lambda: 2},
		"u ~ uniform(0, 1, size=10); v = sum(u <= 0.3)": distuv.Binomial{N: 10, P: 0.3},
	} {
		values := slices.Sorted(slices.Values(simulate(t, text, rows, 1)["v"]))
		distance := 0.0
		for _, x := range values {
			distance = max(distance, math.Abs(stat.CDF(x, stat.Empirical, values, nil)-want.CDF(x)))
		}
		if len(values) != rows || distance > 2/math.Sqrt(rows) {
			t.Errorf("%s: %d rows, whose CDF is off by %.3f", text, len(values), distance)
		}
	}
}

func TestMoreRowsOrStatementsKeepTheEarlierNumbers(t *testing.T) {
	const text = "x ~ uniform(0, 1); y ~ normal(x, 1)"
	want := simulate(t, text, 10, 3)["y"]
	if got := simulate(t, text+"; z ~ poisson(x)", 20, 3)["y"]; !slices.Equal(got[:10], want) {
		t.Errorf("got %v, want %v first", got, want)
	}
	if slices.Equal(simulate(t, text, 10, 4)["y"], want) {
		t.Error("another seed gives the same rows")
	}
}
