package expression

import (
	"math"
	"testing"
)

func TestRoundingDecidesNoTieAndNoChoice(t *testing.T) {
	names := map[string]Value{
		"k": computed(t, "seq(0, 2000)", nil),
		"P": computed(t, "binomial(seq(0, 20), 20, 0.5)", nil),
	}
	for src, want := range map[string]float64{
		"argmax([0, 0.3, 0.1 + 0.2])":                                  1,
		"argmin([1, 0.1 + 0.2, 0.3])":                                  1,
		"cdf(binomial(5, 0.5), 2) <= 0.5":                              1,
		"sum(cdf(binomial(2*k + 1, 0.5), k) == 0.5)":                   2001,
		"sum(binomial(k, 2000, 0.5) == binomial(2000 - k, 2000, 0.5))": 2001,
		"sum(P[P <= P[7]])":                                            2 * 137980.0 / (1 << 20), // twice the ways to have at most 7 of 20
		"1e20*(binomial(3, 10, 0.5) - 120/1024)":                       0,
		"choose(100, 50) - choose(99, 49) - choose(99, 50)":            0,
		"1 + 1e-13 > 1":                                                1,
		"1e15 + 1 > 1e15":                                              1,
		"argmax([1, inf, inf])":                                        1,
		"choice(0.3, seq(0, 1, by=0.1))":                               1.0 / 11,
		"cdf(choice(seq(0, 1, by=0.1)), 0.3)":                          4.0 / 11,
		"cdf(choice([0.1, 0.3, 1]), 0.7 - 0.4)":                        2.0 / 3,
	} {
		if got := computed(t, src, names).Numbers[0]; !(math.Abs(got-want) < 1e-12) {
			t.Errorf("%s = %g, want %g", src, got, want)
		}
	}
	if got := computed(t, "tan(pi/2)", nil).Numbers[0]; !math.IsNaN(got) {
		t.Errorf("tan(pi/2) = %g", got)
	}
}
