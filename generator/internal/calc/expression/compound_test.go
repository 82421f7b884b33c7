package expression

import (
	"math"
	"testing"

	"urok/generator/estimator"
	"urok/generator/internal/calc/family"
)

// The normal's log is SciPy's log_ndtr, and the others are in closed form.
func TestTailsThatUnderflow(t *testing.T) {
	for _, c := range []struct {
		f     *family.Family
		args  Args
		upper bool
		want  float64
	}{
		{family.Find("normal", 2), Args{40, 0, 1}, true, -804.6084420137539},
		{family.Find("normal", 2), Args{-79, 1, 2}, false, -804.6084420137539},
		{family.Find("gamma", 2), Args{1000, 2, 1}, true, math.Log(1001) - 1000},
		{family.Find("poisson", 1), Args{1, 1000}, false, math.Log(1001) - 1000},
		{family.Find("uniform", 2), Args{3, 0, 1}, true, math.Inf(-1)},
	} {
		got := logTail(c.f, c.upper).Apply(c.args)
		if got != c.want && !(estimator.Reals().Contains(c.want) && math.Abs(got-c.want) < 1e-5) {
			t.Errorf("%s%v: the log of the tail is %v, want %v", c.f.Name, c.args, got, c.want)
		}
	}
}
