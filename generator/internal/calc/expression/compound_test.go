package expression

import (
	"math"
	"strings"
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

func TestDeepNestingIsRefused(t *testing.T) {
	for _, around := range []string{
		"cdf(truncated(normal(0,1), 0, 1), _)", "1 - cdf(truncated(normal(_, 1), 0, 1), 0.5)",
		"mixture(_, [0.5, 0.5], [normal(0,1), normal(1,1)])",
	} {
		src := "0.5"
		for range 40 {
			src = strings.Replace(around, "_", src, 1)
		}
		if _, err := Compile(src, known); err == nil || !strings.Contains(err.Message, "within one another") {
			t.Errorf("%s: got %v", around, err)
		}
	}
	src := "cdf(" + strings.Repeat("truncated(", 40) + "normal(0,1)" + strings.Repeat(", 0, 1)", 40) + ", 0.5)"
	if _, err := Compile(src, known); err == nil || !strings.Contains(err.Message, "within one another") {
		t.Errorf("got %v", err)
	}
}
