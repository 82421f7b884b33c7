package expression

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"urok/generator/estimator"
)

var elementary = []Function{
	unary("sqrt", math.Sqrt, func(_, y float64) float64 { return 0.5 / y }, "square root"),
	unary("cbrt", math.Cbrt, func(_, y float64) float64 { return 1 / (3 * y * y) }, "cube root"),
	unary("exp", math.Exp, func(_, y float64) float64 { return y }, "e to the power x").
		withLog(func(x float64) float64 { return x }, func(float64, float64) float64 { return 1 }).
		withBelowOne(func(x float64) float64 { return -math.Expm1(x) }),
	unary("log", math.Log, func(x, _ float64) float64 { return 1 / x }, "natural logarithm"),
	unary("log2", math.Log2, func(x, _ float64) float64 { return 1 / (x * math.Ln2) }, "logarithm to base 2"),
	unary("log10", math.Log10, func(x, _ float64) float64 { return 1 / (x * math.Ln10) }, "logarithm to base 10"),
	unary("log1p", math.Log1p, func(x, _ float64) float64 { return 1 / (1 + x) }, "log(1+x), precise for small x"),
	unary("expm1", math.Expm1, func(_, y float64) float64 { return y + 1 }, "exp(x)-1, precise for small x"),
	elementwise("pow(x, y)", "x to the power y", power, powerPartials),

	unary("sin", math.Sin, func(x, _ float64) float64 { return math.Cos(x) }, "sine, of radians"),
	unary("cos", math.Cos, func(x, _ float64) float64 { return -math.Sin(x) }, "cosine").
		withBelowOne(func(x float64) float64 { return 2 * math.Pow(math.Sin(x/2), 2) }),
	unary("tan", math.Tan, func(_, y float64) float64 { return 1 + y*y }, "tangent"),
	unary("cot", func(x float64) float64 { return 1 / math.Tan(x) }, func(_, y float64) float64 { return -1 - y*y },
		"cotangent"),
	unary("asin", math.Asin, func(x, _ float64) float64 { return 1 / math.Sqrt(1-x*x) }, "inverse sine"),
	unary("acos", math.Acos, func(x, _ float64) float64 { return -1 / math.Sqrt(1-x*x) }, "inverse cosine"),
	unary("atan", math.Atan, func(x, _ float64) float64 { return 1 / (1 + x*x) }, "inverse tangent"),
	unary("sinh", math.Sinh, func(x, _ float64) float64 { return math.Cosh(x) }, "hyperbolic sine"),
	unary("cosh", math.Cosh, func(x, _ float64) float64 { return math.Sinh(x) }, "hyperbolic cosine"),
	unary("tanh", math.Tanh, func(_, y float64) float64 { return 1 - y*y }, "hyperbolic tangent").
		withBelowOne(func(x float64) float64 { return 2 * Sigmoid(-2*x) }),

	unary("abs", math.Abs, func(x, _ float64) float64 { return sign(x) }, "absolute value"),
	unary("sign", sign, nil, "-1, 0 or 1"),
	unary("floor", stepping(math.Floor), nil, "round down"),
	unary("ceil", stepping(math.Ceil), nil, "round up"),
	unary("round", stepping(math.Round), nil, "nearest integer, with halves away from zero"),
	extremum("min", math.Min, "the least"),
	extremum("max", math.Max, "the greatest"),
	elementwise("if(condition, a, b)", "a where the condition holds, and b elsewhere", branch, branchPartials),
}

// aliases are the other names of functions, such as those of Russian textbooks.
var aliases = map[string][]string{
	"log": {"ln"}, "log10": {"lg"}, "sign": {"sgn"}, "tan": {"tg"}, "cot": {"ctg"},
	"asin": {"arcsin"}, "acos": {"arccos"}, "atan": {"arctan", "arctg"}, "sinh": {"sh"}, "cosh": {"ch"}, "tanh": {"th"},
}

var special = []Function{
	unary("sigmoid", Sigmoid, func(x, y float64) float64 { return y * Sigmoid(-x) }, "1/(1+exp(-x))").
		withLog(LogSigmoid, func(x, _ float64) float64 { return Sigmoid(-x) }).
		withBelowOne(func(x float64) float64 { return Sigmoid(-x) }),
	unary("logit", func(x float64) float64 { return math.Log(x / (1 - x)) },
		func(x, _ float64) float64 { return 1 / (x * (1 - x)) }, "log(x/(1-x))"),
	unary("erf", math.Erf, func(x, _ float64) float64 { return 2 / math.SqrtPi * math.Exp(-x*x) }, "error function").
		withBelowOne(math.Erfc),
	unary("erfc", math.Erfc, func(x, _ float64) float64 { return -2 / math.SqrtPi * math.Exp(-x*x) }, "1-erf(x)"),
	unary("gamma", math.Gamma, func(x, y float64) float64 { return y * mathext.Digamma(x) }, "gamma function").
		withLog(logPositiveGamma, func(x, _ float64) float64 { return mathext.Digamma(x) }),
	unary("lgamma", logGamma, func(x, _ float64) float64 { return mathext.Digamma(x) },
		"log of the absolute value of the gamma function"),
	unary("digamma", digamma, trigamma, "derivative of lgamma"),
	elementwise("xlogy(x, y)", "x*log(y), and 0 where x is 0", xLogY, xLogYPartials),
	unary("factorial", func(x float64) float64 { return math.Gamma(x + 1) },
		func(x, y float64) float64 { return y * mathext.Digamma(x+1) }, "1*2*…*x").
		withLog(func(x float64) float64 { return logPositiveGamma(x + 1) }, func(x, _ float64) float64 {
			return mathext.Digamma(x + 1)
		}),
	{
		Name: "choose", Parameters: []string{"n", "k"}, Summary: "ways to choose k of n", Apply: choose,
		Log: &Function{Name: "log choose", Apply: logChoose},
	},
}

// unary takes the derivative as a function of x and the function's value y.
func unary(name string, f func(float64) float64, slope func(x, y float64) float64, summary string) Function {
	function := elementwise(name+"(x)", summary, func(a Args) float64 { return f(a[0]) }, nil)
	if slope != nil {
		function.Partials = func(a Args, y float64) Args { return Args{slope(a[0], y)} }
	}
	return function
}

func (f Function) withLog(log func(float64) float64, slope func(x, y float64) float64) Function {
	f.Log = new(unary("log "+f.Name, log, slope, ""))
	return f
}

func (f Function) withBelowOne(distance func(float64) float64) Function {
	f.belowOne = func(a Args) float64 { return distance(a[0]) }
	return f
}

func extremum(name string, pick func(x, y float64) float64, summary string) Function {
	partials := func(a Args, y float64) Args {
		if y == a[0] {
			return Args{1, 0}
		}
		return Args{0, 1}
	}
	return elementwise(name+"(x, y, …)", summary, func(a Args) float64 { return pick(a[0], a[1]) }, partials)
}

func branch(a Args) float64 {
	switch {
	case math.IsNaN(a[0]):
		return a[0]
	case a[0] != 0:
		return a[1]
	}
	return a[2]
}

func branchPartials(a Args, _ float64) Args {
	if a[0] != 0 {
		return Args{0, 1, 0}
	}
	return Args{0, 0, 1}
}

func sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

// Sigmoid is 1/(1+e⁻ˣ).
func Sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// LogSigmoid is the logarithm of [Sigmoid], for any x.
func LogSigmoid(x float64) float64 { return min(x, 0) - math.Log1p(math.Exp(-math.Abs(x))) }

func logGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}

func logPositiveGamma(x float64) float64 {
	if x <= 0 {
		return math.NaN()
	}
	return logGamma(x)
}

// logChoose comes from the binomial probability at its peak, where no digits cancel.
func logChoose(a Args) float64 {
	n, k := a[0], a[1]
	coin, err := estimator.NewBinomial(n, min(max(k/max(n, 1), 0), 1))
	switch {
	case err != nil || k != math.Trunc(k):
		return math.NaN()
	case k <= 0 || k >= n:
		return coin.LogDensity(k)
	}
	return coin.LogDensity(k) - k*math.Log(k/n) - (n-k)*math.Log1p(-k/n)
}

// choose is exact wherever float64 can hold the whole number.
func choose(a Args) float64 {
	rough := math.Exp(logChoose(a))
	if !(rough >= 1 && rough < 1<<53) {
		return rough
	}
	n, ways := uint64(a[0]), uint64(1)
	for i := range min(uint64(a[1]), n-uint64(a[1])) {
		ways = ways * (n - i) / (i + 1) // at most 53 + 6 bits, as i stays below 64
	}
	return float64(ways)
}

// xLogY is x·log y, with 0·log 0 = 0.
func xLogY(a Args) float64 {
	if a[0] == 0 && !math.IsNaN(a[1]) {
		return 0
	}
	return a[0] * math.Log(a[1])
}

func xLogYPartials(a Args, _ float64) (d Args) {
	d[0] = math.Log(a[1])
	if a[0] != 0 {
		d[1] = a[0] / a[1]
	}
	return d
}

// digamma steps up to where the library's series is good to the last digits. Below 7 it has only ten.
func digamma(x float64) (sum float64) {
	for ; x > 0 && x < 30; x++ {
		sum -= 1 / x
	}
	return sum + mathext.Digamma(x)
}

// trigamma is the derivative of digamma. Hurwitz's zeta function panics at its poles, and is slow far below 0.
func trigamma(x, _ float64) float64 {
	switch {
	case x > 0 && !math.IsInf(x, 0):
		return mathext.Zeta(2, x)
	case x < 0 && x != math.Trunc(x):
		return math.Pow(math.Pi/math.Sin(math.Pi*x), 2) - mathext.Zeta(2, 1-x)
	}
	return math.NaN()
}

// stepping rounds a number that is on a step but for its last bits as if it were on it.
func stepping(round func(float64) float64) func(float64) float64 {
	return func(x float64) float64 { return round(onStep(x)) }
}
