package estimator

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestRisingOrderSorts(t *testing.T) {
	rng, values := rand.New(rand.NewPCG(1, 2)), []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), 1, 1, 5e-324}
	for range 1000 {
		values = append(values, rng.NormFloat64()*math.Pow(10, float64(rng.IntN(9)-4)))
	}
	if got := elementsAt(values, risingOrder(values)); !slices.Equal(got, slices.Sorted(slices.Values(values))) {
		t.Errorf("got %v", got)
	}
}
