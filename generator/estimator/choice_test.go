package estimator

import (
	"math"
	"testing"
)

func TestChoice(t *testing.T) {
	d, err := NewChoice([]float64{2.5, -1, 9, 2.5, 4}, []float64{1, 2, 0, 2, 5})
	if err != nil {
		t.Fatal(err)
	}
	quantile := func(p float64) float64 {
		x, _ := d.Quantile(p)
		return x
	}
	mean, sd := d.Moments()
	for name, pair := range map[string][2]float64{
		"a value listed twice": {math.Exp(d.LogDensity(2.5)), 0.3}, "a weight of 0": {math.Exp(d.LogDensity(9)), 0},
		"CDF": {d.CDF(2.5), 0.5}, "CDF below": {d.CDF(-2), 0}, "survival": {d.Survival(0), 0.8},
		"median": {quantile(0.5), 2.5}, "above it": {quantile(0.51), 4}, "greatest": {quantile(1), 4},
		"mean": {mean, 2.55}, "variance": {sd * sd, 10.075 - 2.55*2.55},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 1e-12) {
			t.Errorf("%s: got %v, want %v", name, pair[0], pair[1])
		}
	}
	for _, weights := range [][]float64{{1}, {0, 0}, {2, -1}, {1, math.NaN()}, {1, math.Inf(1)}} {
		if _, err := NewChoice([]float64{1, 2}, weights); err == nil {
			t.Errorf("the weights %v pass", weights)
		}
	}
}
