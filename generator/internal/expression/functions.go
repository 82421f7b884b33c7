package expression

import (
	"math"
	"slices"
	"strings"
)

// Function is one function that expressions may call.
type Function struct {
	Name       string
	Aliases    []string // other names, such as those of Russian textbooks
	Parameters []string
	Summary    string

	one      func(x float64) float64
	two      func(x, y float64) float64
	three    func(x, y, z float64) float64
	variadic bool   // two is applied from left to right
	browser  string // its postfix token
}

// Signature is the call as help shows it: "normal(x, mean, sd)".
func (f Function) Signature() string {
	parameters := strings.Join(f.Parameters, ", ")
	if f.variadic {
		parameters += ", …"
	}
	return f.Name + "(" + parameters + ")"
}

// Functions lists every function, for help. A name appears once for each number of arguments.
func Functions() []Function {
	return slices.Clone(functions)
}

var functions = []Function{
	inMath("sqrt", math.Sqrt, "square root"),
	inMath("cbrt", math.Cbrt, "cube root"),
	inMath("exp", math.Exp, "e to the power x"),
	inMath("log", math.Log, "natural logarithm", "ln"),
	inMath("log2", math.Log2, "logarithm to base 2"),
	inMath("log10", math.Log10, "logarithm to base 10", "lg"),
	inMath("log1p", math.Log1p, "log(1+x), precise for small x"),
	inMath("expm1", math.Expm1, "exp(x)-1, precise for small x"),
	{Name: "pow", Parameters: []string{"x", "y"}, Summary: "x to the power y", two: math.Pow, browser: "^"},

	inMath("sin", math.Sin, "sine, of radians"),
	inMath("cos", math.Cos, "cosine"),
	inMath("tan", math.Tan, "tangent", "tg"),
	unary("cot", func(x float64) float64 { return 1 / math.Tan(x) }, "cotangent", "ctg"),
	inMath("asin", math.Asin, "inverse sine", "arcsin"),
	inMath("acos", math.Acos, "inverse cosine", "arccos"),
	inMath("atan", math.Atan, "inverse tangent", "arctan", "arctg"),
	inMath("sinh", math.Sinh, "hyperbolic sine", "sh"),
	inMath("cosh", math.Cosh, "hyperbolic cosine", "ch"),
	inMath("tanh", math.Tanh, "hyperbolic tangent", "th"),

	inMath("abs", math.Abs, "absolute value"),
	inMath("sign", sign, "-1, 0 or 1", "sgn"),
	inMath("floor", math.Floor, "round down"),
	inMath("ceil", math.Ceil, "round up"),
	unary("round", math.Round, "nearest integer, with halves away from zero"), // Math.round takes halves up
	{Name: "min", Parameters: []string{"x", "y"}, Summary: "the least", two: math.Min, variadic: true, browser: "min"},
	{Name: "max", Parameters: []string{"x", "y"}, Summary: "the greatest", two: math.Max, variadic: true, browser: "max"},

	unary("sigmoid", func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }, "1/(1+exp(-x))"),
	unary("logit", func(x float64) float64 { return math.Log(x / (1 - x)) }, "log(x/(1-x))"),
	unary("erf", math.Erf, "error function"),
	unary("erfc", math.Erfc, "1-erf(x)"),
	unary("gamma", math.Gamma, "gamma function"),
	unary("lgamma", logGamma, "log of the absolute value of the gamma function"),

	{Name: "normal", Parameters: []string{"x", "mean", "sd"}, Summary: "normal density", three: normal},
	{Name: "beta", Parameters: []string{"x", "a", "b"}, Summary: "beta density", three: beta},
	{Name: "gamma", Parameters: []string{"x", "shape", "rate"}, Summary: "gamma density", three: gamma},
	{Name: "laplace", Parameters: []string{"x", "mean", "scale"}, Summary: "Laplace density", three: laplace},
	{Name: "lognormal", Parameters: []string{"x", "mu", "sigma"}, Summary: "density of exp(N(mu, sigma²))", three: lognormal},
	{Name: "uniform", Parameters: []string{"x", "low", "high"}, Summary: "uniform density", three: uniform},
	{Name: "exponential", Parameters: []string{"x", "rate"}, Summary: "exponential density", two: exponential},
	{Name: "student", Parameters: []string{"x", "df"}, Summary: "Student's t density", two: student},
	{Name: "binomial", Parameters: []string{"k", "n", "p"}, Summary: "probability of k successes; 0 unless k is whole", three: binomial},
	{Name: "poisson", Parameters: []string{"k", "rate"}, Summary: "probability of k events; 0 unless k is whole", two: poisson},
}

func unary(name string, f func(float64) float64, summary string, aliases ...string) Function {
	return Function{Name: name, Aliases: aliases, Parameters: []string{"x"}, Summary: summary, one: f}
}

// inMath is a function that JavaScript's Math has under the same name.
func inMath(name string, f func(float64) float64, summary string, aliases ...string) Function {
	function := unary(name, f, summary, aliases...)
	function.browser = name
	return function
}

func overloads(name string) []*Function {
	var found []*Function
	for i := range functions {
		if f := &functions[i]; f.Name == name || slices.Contains(f.Aliases, name) {
			found = append(found, f)
		}
	}
	return found
}

// find is the function of this name that takes so many arguments, or nil.
func find(name string, arguments int) *Function {
	for _, f := range overloads(name) {
		if arguments == len(f.Parameters) || f.variadic && arguments > len(f.Parameters) {
			return f
		}
	}
	return nil
}

func functionNames() []string {
	var names []string
	for _, f := range functions {
		names = append(append(names, f.Name), f.Aliases...)
	}
	return names
}

func sign(x float64) float64 {
	if x == 0 || math.IsNaN(x) {
		return x
	}
	return math.Copysign(1, x)
}

func logGamma(x float64) float64 {
	value, _ := math.Lgamma(x)
	return value
}
