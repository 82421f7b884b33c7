package estimator_test

import (
	"errors"
	"math"
	"testing"

	"urok/generator/estimator"
)

// The normal's values are by R's integrate and qnorm. The Poisson's, without its zero, are in closed form.
func TestTruncated(t *testing.T) {
	normal, inf := must(estimator.NewNormal(0, 1)), math.Inf(1)
	mean := 2 / (1 - math.Exp(-2))
	for _, c := range []struct {
		d                  estimator.Truncated
		mean, sd, quantile float64
	}{
		{must(estimator.NewTruncated(normal, 0, inf)), 0.7978845608029, 0.6028102749891, 0.3853204664076},
		{must(estimator.NewTruncated(normal, 8, 9)), 8.121188992980, 0.118947647235, 8.043792130390},
		{must(estimator.NewTruncated(must(estimator.NewPoisson(2)), 0.5, inf)), mean, math.Sqrt(mean * (3 - mean)), 1},
	} {
		mean, sd := c.d.Moments()
		within(t, "the mean", mean, c.mean, 1e-7)
		within(t, "the sd", sd, c.sd, 1e-7)
		within(t, "the 30 % quantile", must(c.d.Quantile(0.3)), c.quantile, 1e-9)
		within(t, "both tails", c.d.CDF(mean)+c.d.Survival(mean), 1, 1e-12)
		if below := c.d.Support().Low - 1; c.d.CDF(below) != 0 || !math.IsInf(c.d.LogDensity(below), -1) {
			t.Errorf("%v has probability below its interval", c.d)
		}
	}
	for _, ends := range [][2]float64{{2, 1}, {1, 1}, {50, inf}, {math.NaN(), 1}} {
		if _, err := estimator.NewTruncated(normal, ends[0], ends[1]); !errors.Is(err, estimator.ErrDomain) {
			t.Errorf("from %v to %v: %v", ends[0], ends[1], err)
		}
	}
}
