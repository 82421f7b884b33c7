package expression

import "math"

var operators = map[string]*Function{
	"+":   {Name: "+", Apply: func(a Args) float64 { return a[0] + a[1] }, Partials: constantSlopes(1, 1)},
	"-":   {Name: "-", Apply: func(a Args) float64 { return a[0] - a[1] }, Partials: constantSlopes(1, -1)},
	"neg": {Name: "neg", Apply: func(a Args) float64 { return -a[0] }, Partials: constantSlopes(-1, 0)},
	"*":   {Name: "*", Apply: func(a Args) float64 { return a[0] * a[1] }, Partials: productPartials},
	"/":   {Name: "/", Apply: func(a Args) float64 { return a[0] / a[1] }, Partials: quotientPartials},
	"^":   {Name: "^", Apply: power, Partials: powerPartials},
	"@":   {Name: "@", Plan: planProduct},

	"<":   comparison("<", func(x, y float64) bool { return x < y }),
	">":   comparison(">", func(x, y float64) bool { return x > y }),
	"<=":  comparison("<=", func(x, y float64) bool { return x <= y }),
	">=":  comparison(">=", func(x, y float64) bool { return x >= y }),
	"==":  comparison("==", func(x, y float64) bool { return x == y }),
	"!=":  comparison("!=", func(x, y float64) bool { return x != y }),
	"not": condition("not", func(x, _ float64) bool { return x == 0 }),
	"and": condition("and", func(x, y float64) bool { return x != 0 && y != 0 }),
	"or":  condition("or", func(x, y float64) bool { return x != 0 || y != 0 }),
}

// IsComparison reports whether f is one of < > <= >= == and !=.
func (f *Function) IsComparison() bool { return f.isComparison }

// IsCondition reports whether f is an operator whose result is 1 or 0.
func (f *Function) IsCondition() bool { return f.isCondition }

// condition is 1 or 0, but NaN where an operand is: what is undefined must not pass for false.
func condition(sign string, holds func(x, y float64) bool) *Function {
	return &Function{Name: sign, isCondition: true, Apply: func(a Args) float64 {
		switch {
		case math.IsNaN(a[0]) || math.IsNaN(a[1]):
			return math.NaN()
		case holds(a[0], a[1]):
			return 1
		}
		return 0
	}}
}

// areEqual takes numbers that differ only by rounding as equal, as 0.1 + 0.2 and 0.3 are. It leaves room for the error
// of probabilities, whose ties decide an exact test. A whole difference is taken as exact.
func areEqual(x, y float64) bool {
	const tolerance = 1e-12
	gap := math.Abs(x - y)
	return x == y || gap <= tolerance*min(math.Abs(x), math.Abs(y)) && (gap != math.Trunc(gap) || math.Abs(x) > 1<<53)
}

func comparison(sign string, holds func(x, y float64) bool) *Function {
	f := condition(sign, func(x, y float64) bool {
		if areEqual(x, y) {
			y = x
		}
		return holds(x, y)
	})
	f.isComparison = true
	return f
}

func constantSlopes(first, second float64) func(Args, float64) Args {
	return func(Args, float64) Args { return Args{first, second} }
}

func productPartials(a Args, _ float64) Args { return Args{a[1], a[0]} }

func quotientPartials(a Args, y float64) Args { return Args{1 / a[1], -y / a[1]} }

func power(a Args) float64 {
	if a[1] == 2 {
		return a[0] * a[0]
	}
	return math.Pow(a[0], a[1])
}

func powerPartials(a Args, y float64) (d Args) {
	if a[1] != 0 {
		d[0] = a[1] * math.Pow(a[0], a[1]-1)
	}
	if y != 0 {
		d[1] = y * math.Log(a[0])
	}
	return d
}
