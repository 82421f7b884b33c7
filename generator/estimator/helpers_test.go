package estimator_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"urok/generator/estimator"
)

// Reference values in these tests come from mpmath, at 50 digits or more.
const tolerance = 1e-11

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func beta(a, b float64) estimator.Beta { return must(estimator.NewBeta(a, b)) }

func counts(s, f float64) estimator.Counts { return must(estimator.NewCounts(s, f)) }

func point(theta float64) estimator.Point { return must(estimator.NewPoint(theta)) }

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// logUniform is spread evenly over the powers of ten from low to high.
func logUniform(rng *rand.Rand, low, high float64) float64 {
	return math.Pow(10, low+(high-low)*rng.Float64())
}

// near checks the relative error, so a zero must be exact.
func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if got != want && !(math.Abs(got-want) <= tolerance*math.Abs(want) && !math.IsInf(want, 0)) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

func nearAll(t *testing.T, name string, got []float64, want ...float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s = %v, want %v", name, got, want)
	}
	for i := range got {
		near(t, name, got[i], want[i])
	}
}

func value[T any](t *testing.T, m estimator.Maybe[T]) T {
	t.Helper()
	v, ok := m.Get()
	if !ok {
		t.Fatalf("no result: %s", m.Reason)
	}
	return v
}

func because[T any](t *testing.T, m estimator.Maybe[T], want estimator.Reason) {
	t.Helper()
	if m.Reason != want {
		t.Errorf("the reason is %q, want %q", m.Reason, want)
	}
}

func randomTable(rng *rand.Rand, n, p int, draw func() float64) (columns [][]float64, y []float64) {
	if draw == nil {
		draw = rng.NormFloat64
	}
	columns = make([][]float64, p+1)
	for j := range columns {
		for range n {
			columns[j] = append(columns[j], draw())
		}
	}
	return columns[:p], columns[p]
}
