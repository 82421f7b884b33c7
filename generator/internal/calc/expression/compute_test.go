package expression

import (
	"math"
	"slices"
	"strings"
	"testing"
)

var fixed = map[string]Value{
	"x":              {},
	"y":              Vector([]float64{1, 2, 6}),
	"pair":           Vector([]float64{0.1, 0.2}),
	"ab.better.mean": Scalar(0.5),
	"m.θ.mean":       Vector([]float64{4, 5}),
	"c.map":          Scalar(2.0 / 3),
	"u.mean":         Scalar(math.Nextafter(2.0/3, 1)),
}

func compileWithLists(t *testing.T, src string) (*Compiled, []Value) {
	t.Helper()
	e, err := Compile(src, func(name string) bool { _, ok := fixed[name]; return ok })
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	var values []Value
	for _, v := range e.Variables() {
		values = append(values, fixed[v.Name])
	}
	return e, values
}

func TestCompute(t *testing.T) {
	for src, want := range map[string][]float64{
		"2*y - 1": {1, 3, 11}, "y > 1": {0, 1, 1}, "if(y > 1, y, 0)": {0, 2, 6}, "y[2] + m.θ.mean[1]": {11}, "y[[2, 0]]": {6, 1},
		"[sum(y), mean(y), sd(y)^2, median(y), min(y), max(y), len(y), median(m.θ.mean)]": {9, 3, 7, 2, 1, 6, 3, 4.5}, "1-ab.better.mean": {0.5},

		// What cancels is 0.
		"c.map - u.mean": {0}, "(c.map - 0.6666) - (u.mean - 0.6666)": {0}, "log(c.map/u.mean)": {0}, "0.1 + 0.2 - 0.3": {0}, "sin(pi)": {0},
		"sum(pair - mean(pair))": {0}, "c.map == u.mean": {1}, "c.map < u.mean": {0}, "sqrt(c.map - u.mean)": {0}, "sd([c.map, u.mean])": {0},
		"[floor(0.29*100), ceil(0.07*100), round(0.285*100), floor(2.9999999999), ceil(1e-30)]": {29, 7, 29, 2, 1},
		// What is only small is not.
		"1e15 + 1 - 1e15": {1}, "1e-30 - 2e-30": {-1e-30}, "1 - 0.9990234375": {0x1p-10}, "sin(1e-20)": {1e-20}, "inf > 1": {1},

		"log(1 - sigmoid(y*400))": {-400, -800, -2400},

		// By mpmath.
		"cdf(normal(0,1),10) - cdf(normal(0,1),9)": {1.1285122074235990e-19}, "log(prod(normal(y, 50, 1)))": {-3323.256815599614},
		"choose(2000,1000)*0.5^2000": {0.01783901114585432}, "factorial(200)/factorial(198)": {39800},
		"normal(39,0,1) > normal(40,0,1)": {1}, "log(sum(normal(y, 50, 1)))": {-968.9189385332047},
	} {
		e, values := compileWithLists(t, src)
		got, fault := e.Compute(values)
		near := func(a, b float64) bool { return a == b || math.Abs(a/b-1) < 1e-11 }
		if fault != nil || !slices.EqualFunc(got.Numbers, want, near) || got.IsList() != (len(want) > 1) {
			t.Errorf("%s = %v, %v; want %v", src, got, fault, want)
		}
	}
}

func TestListsThatDoNotFit(t *testing.T) {
	for marked, want := range map[string]string{
		"y ‸+ pair": "lists of 3 and 2 elements", "y[‸3]": "numbered from 0", "y[‸0.5]": "no element 0.5", "‸mean(c.map)": "takes a list", "c.map‸[0]": "not a list",
	} {
		e, values := compileWithLists(t, strings.Replace(marked, "‸", "", 1))
		if _, fault := e.Compute(values); fault == nil || fault.Offset != strings.Index(marked, "‸") ||
			!strings.Contains(fault.Message, want) {
			t.Errorf("%s: got %#v, want %q", marked, fault, want)
		}
	}
}

func bind(t *testing.T, src string) *Bound {
	t.Helper()
	e, values := compileWithLists(t, src)
	bound, fault := e.Bind(values, "x")
	if fault != nil {
		t.Fatalf("%s: %v", src, fault)
	}
	return bound
}

func TestBind(t *testing.T) {
	for src, want := range map[string]float64{"sum((y - x)^2)": 17, "x*mean(y)": 6, "mean(y <= x)": 2.0 / 3, "sum(y - x >= 0)": 2, "log(sum(exp(-400*x*y)))": -800,
		"7": 7} {
		if got := bind(t, src).At(2); got != want {
			t.Errorf("%s at 2 = %v, want %v", src, got, want)
		}
	}
	e, values := compileWithLists(t, "x*y")
	if _, fault := e.Bind(values, "x"); fault == nil {
		t.Error("a list passes for a function of x")
	}
}
