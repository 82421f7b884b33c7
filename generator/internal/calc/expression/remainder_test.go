package expression

import (
	"math"
	"testing"
)

func computed(t *testing.T, src string, names map[string]Value) Value {
	t.Helper()
	e, err := Compile(src, func(name string) bool { return names[name].Numbers != nil })
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	var values []Value
	for _, v := range e.Variables() {
		values = append(values, names[v.Name])
	}
	result, fault := e.Compute(values)
	if fault != nil {
		t.Fatalf("%s: %v", src, fault)
	}
	return result
}

// The expected values are by mpmath, at 120 digits.
func TestNumbersNextToOneKeepTheirDistanceFromIt(t *testing.T) {
	names := map[string]Value{
		"a":    computed(t, "cdf(normal(0,1), 10)", nil),
		"b":    computed(t, "cdf(normal(0,1), 9)", nil),
		"both": computed(t, "cdf(normal(0,1), [9, 10])", nil),
	}
	for src, want := range map[string]float64{
		"a - b":             1.128512207424e-19,
		"both[1] - both[0]": 1.128512207424e-19,
		"max(1 - both)":     1.128588405954e-19,
		"log(b)":            -1.128588405954e-19,
		"b < a":             1,
		"1 - (cdf(normal(0,1), 9) - cdf(normal(0,1), -9))":                                 2.257176811908e-19,
		"1 - cdf(truncated(normal(0,1), 0, inf), 9)":                                       2.257176811908e-19,
		"cdf(truncated(normal(0,1), 0, inf), 10) - cdf(truncated(normal(0,1), 0, inf), 9)": 2.257024414847e-19,
		"1 - cdf(mixture([0.5, 0.5], [normal(0,1), normal(1,1)]), 10)":                     5.643323022420e-20,
		"1 - b^10":                        1.128588405954e-18,
		"1 - (b - cdf(normal(0,1), -9))":  2.257176811908e-19,
		"100 - 100*cdf(normal(0,1), 8)":   6.220960574272e-14,
		"1 - (1 - 1e-20)^1000":            1e-17,
		"1 - (1 - 1e-15)^3":               3e-15,
		"(1 + 1/10^12)^(10^12)":           2.718281828458,
		"(1 + 1e-17)^1e17":                2.718281828459,
		"1 - prod(1 - [1e-18, 5e-18])":    6e-18,
		"1 - exp(-1e-20)":                 1e-20,
		"1 - cos(1e-9)":                   5e-19,
		"1 - 1/(1 + exp(-50))":            1.928749847964e-22,
		"1 - tanh(30)^2":                  3.502604305079e-26,
		"1 - erf(7)^2":                    8.367651215559e-23,
		"1 - sigmoid(45)*sigmoid(44)":     1.064365082168e-19,
		"1 - binomial(0, 1000, 1e-20)":    1e-17,
		"1 - binomial(20, 20, 1 - 1e-18)": 2e-17,
		"1 - poisson(0, 1e-18)":           1e-18,
		"sqrt(1 + 1e-20) - 1":             5e-21,
		"log(1 + 1e-13)":                  1e-13,
	} {
		if got := computed(t, src, names).Numbers[0]; !(math.Abs(got/want-1) < 1e-11) {
			t.Errorf("%s = %g, want %g", src, got, want)
		}
	}
}

func TestRemaindersLeaveNothingWhereTermsCancel(t *testing.T) {
	for _, src := range []string{
		"1/3 + 1/3 + 1/3 - 1", "1/10 + 2/10 - 0.3", "1/10 + 2/10 - 3/10", "(1 - 1e-20) + 1e-20 - 1", "sqrt(2)^2 - 2",
		"sqrt(1/9) - 1/3", "sqrt(2)*sqrt(3) - sqrt(6)", "abs(1/3) - 1/3", "exp(log(1/3)) - 1/3", "1000^(1/3) - 10",
		"sin(1e-9)^2 + cos(1e-9)^2 - 1", "cosh(1e-9)^2 - sinh(1e-9)^2 - 1", "exp(1e-9)*exp(-1e-9) - 1",
		"sigmoid(30) + sigmoid(-30) - 1", "erf(5) + erfc(5) - 1", "(1 - 1e-9)^2 - (1 - 1e-9)*(1 - 1e-9)",
		"bernoulli(1, 1 - 1e-10) - (1 - 1e-10)", "cdf(uniform(0,1), 0.9999999) - (1 - 1e-7)",
		"cdf(normal(0,1), 6) + cdf(normal(0,1), -6) - 1", "cdf(poisson(2), 20) - sum(poisson(seq(0, 20), 2))",
	} {
		if got := computed(t, src, nil).Numbers[0]; got != 0 {
			t.Errorf("%s = %g, want 0", src, got)
		}
	}
}
