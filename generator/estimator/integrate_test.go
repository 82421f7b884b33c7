package estimator_test

import (
	"errors"
	"math"
	"testing"

	"urok/generator/estimator"
)

// The integrals have closed forms. A want of NaN means that there is none.
func TestIntegrate(t *testing.T) {
	bell := func(x float64) float64 { return math.Exp(-x * x) }
	power := func(centre, exponent float64) func(float64) float64 {
		return func(x float64) float64 { return math.Pow(math.Abs(x-centre), exponent) }
	}
	for name, c := range map[string]struct {
		f                          func(float64) float64
		low, high, want, tolerance float64
	}{
		"smooth":             {bell, -1, 2, math.SqrtPi / 2 * (math.Erf(1) + math.Erf(2)), 1e-13},
		"wide":               {bell, -1e9, 3e8, math.SqrtPi, 1e-12},
		"far tail":           {bell, 10, 100, math.SqrtPi / 2 * math.Erfc(10), 1e-12},
		"empty":              {bell, 1, 1, 0, 0},
		"odd":                {math.Sin, -2, 2, 0, 0},
		"kink":               {power(0.3, 1), 0, 1, 0.29, 1e-12},
		"jump":               {math.Floor, 0, 2.7, 2.4, 1e-11},
		"logarithm":          {math.Log, 0, 1, -1, 1e-11},
		"singular at 0":      {power(0, -0.99), 0, 1, 100, 1e-7},
		"singular at 1":      {power(1, -0.8), 0, 1, 5, 1e-6},
		"singular inside":    {power(0.3, -0.5), 0, 1, 2 * (math.Sqrt(0.3) + math.Sqrt(0.7)), 1e-6},
		"divergent at 0":     {power(0, -1), 0, 1, math.NaN(), 0},
		"divergent inside":   {power(1.0/3, -2), 0, 1, math.NaN(), 0},
		"principal value":    {math.Tan, 0, 3, math.NaN(), 0},
		"partly not defined": {math.Sqrt, -1, 1, math.NaN(), 0},
	} {
		got, err := estimator.Integrate(c.f, c.low, c.high)
		if err != nil || math.IsNaN(c.want) != (got.Reason == estimator.NoIntegral) ||
			math.Abs(got.Value-c.want) > c.tolerance*math.Abs(c.want) {
			t.Errorf("%s: got %v, %v, want %v", name, got, err, c.want)
		}
	}
	if _, err := estimator.Integrate(bell, 1, 0); !errors.Is(err, estimator.ErrDomain) {
		t.Errorf("reversed ends give %v", err)
	}
}
