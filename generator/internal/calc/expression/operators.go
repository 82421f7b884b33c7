package expression

import "math"

var operators = map[string]*Function{
	"+": arithmetic("+", func(a Args) float64 { return a[0] + a[1] }, func(Args, float64) Args { return Args{1, 1} }),
	"-": arithmetic("-", func(a Args) float64 { return a[0] - a[1] }, func(Args, float64) Args { return Args{1, -1} }),
	"*": arithmetic("*", func(a Args) float64 { return a[0] * a[1] }, func(a Args, _ float64) Args { return Args{a[1], a[0]} }),
	"/": arithmetic("/", func(a Args) float64 { return a[0] / a[1] }, func(a Args, y float64) Args { return Args{1 / a[1], -y / a[1]} }),
	"^": arithmetic("^", power, powerPartials),

	"neg": arithmetic("neg", func(a Args) float64 { return -a[0] }, func(Args, float64) Args { return Args{-1} }),

	"<":   condition("<", func(x, y float64) bool { return x < y }),
	">":   condition(">", func(x, y float64) bool { return x > y }),
	"<=":  condition("<=", func(x, y float64) bool { return x <= y }),
	">=":  condition(">=", func(x, y float64) bool { return x >= y }),
	"==":  condition("==", func(x, y float64) bool { return x == y }),
	"!=":  condition("!=", func(x, y float64) bool { return x != y }),
	"and": condition("and", func(x, y float64) bool { return x != 0 && y != 0 }),
	"or":  condition("or", func(x, y float64) bool { return x != 0 || y != 0 }),
}

// IsComparison reports whether f is one of < > <= >= == and !=.
func (f *Function) IsComparison() bool {
	return f.IsCondition() && f.Name != "and" && f.Name != "or"
}

// IsCondition reports whether f is an operator whose result is 1 or 0.
func (f *Function) IsCondition() bool {
	return operators[f.Name] == f && f.Partials == nil
}

func arithmetic(sign string, apply func(Args) float64, partials func(Args, float64) Args) *Function {
	return &Function{Name: sign, Apply: apply, Partials: partials, browser: sign}
}

// condition is 1 or 0, but NaN where an operand is: what is undefined must not pass for false.
func condition(sign string, holds func(x, y float64) bool) *Function {
	return &Function{Name: sign, Apply: func(a Args) float64 {
		switch {
		case math.IsNaN(a[0]) || math.IsNaN(a[1]):
			return math.NaN()
		case holds(a[0], a[1]):
			return 1
		}
		return 0
	}}
}

func power(a Args) float64 { return math.Pow(a[0], a[1]) }

func powerPartials(a Args, y float64) (d Args) {
	if a[1] != 0 {
		d[0] = a[1] * math.Pow(a[0], a[1]-1)
	}
	if y != 0 {
		d[1] = y * math.Log(a[0])
	}
	return d
}
