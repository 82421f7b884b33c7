package expression

import (
	"math"
	"testing"
)

// The expected values are by mpmath. L is a likelihood over a grid, whose greatest element is 10⁻⁴⁷⁶.
func TestListsOutOfRange(t *testing.T) {
	names := map[string]Value{"p": computed(t, "seq(0, 1, by=0.01)", nil)}
	names["L"] = computed(t, "p^700*(1 - p)^900", names)
	steps := Value{Layout: shaped(3)}
	for _, src := range []string{"1", "0.5^2000", "2"} {
		steps.Append(computed(t, src, nil))
	}
	names["steps"] = steps
	for src, want := range map[string]float64{
		"p[argmax(L)]":                   0.44,
		"argmin(L[p > 0.2 and p < 0.9])": 68,
		"log(max(L))":                    -1096.52303218,
		"log(min(L[L > 0]))":             -4151.68840249,
		"sum(p*L/sum(L))":                0.437578027466,
		"(p @ L)/sum(L)":                 0.437578027466,
		"cumsum(L)[43]/sum(L)":           0.416143265696,
		"log(diff(L)[40])":               -1099.11089229,
		"log(last(sort(L)))":             -1096.52303218,
		"log(quantile(L, 0.9))":          -1105.35501945,
		"log(median(L))":                 -1333.24798465,
		"log(var(L))":                    -2196.8677045,
		"log(sd(L))":                     -1098.43385225,
		"cor(p, L)":                      -0.0456583846383,
		"log(-cov(p, L))":                -1102.74799711,
		"log(sum([L, L^2], axis=1)[1])":  -2192.21806175,
		"log(prod([L, L], axis=0)[44])":  -2193.04606435,
		"log(outer(L, L)[44, 44])":       -2193.04606435,
		"log(diag(L)[44, 44])":           -1096.52303218,
		"argmax(prod(reshape(rep([0.1, 0.2], 500), 500, 2), axis=0))": 1,
		"argmax(factorial([171, 200, 180]))":                          1,
		"max(factorial([171, 200]))/factorial(199)":                   200,
		"log([1e-200, 0] @ [1e-200, 1e-201])":                         -921.034037198,
		"log(steps[1])":                                               -1386.29436112,
		"steps[0] + steps[2]":                                         3,
	} {
		if got := computed(t, src, names).Numbers[0]; !(math.Abs(got/want-1) < 1e-9) {
			t.Errorf("%s = %.12g, want %g", src, got, want)
		}
	}
}
