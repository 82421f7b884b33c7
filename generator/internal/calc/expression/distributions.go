package expression

import (
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/calc/family"
)

var distributionFunctions = []Function{
	expansion("cdf(distribution, x)", "probability of at most x: cdf(normal(0,1), 1.96)", expandCDF),
	expansion("quantile(distribution, p)", "inverse of cdf: quantile(beta(9,5), 0.975)", expandQuantile),
	expansion("quantile(list, p, axis=…)", "of a sample, as in R and NumPy", expandQuantile),
}

func expandCDF(offset int, arguments []*Expr) (*Expr, *Error) {
	lower, err := callOn(arguments[0], offset, arguments[1], choiceCDF, (*Compound).cdf, func(f *family.Family) *Function {
		below, _ := Tails(f)
		return below
	})
	if err == nil && lower.Function.Family != nil {
		_, above := Tails(lower.Function.Family)
		lower.upper = NewCall(above, offset, lower.Args...)
	}
	return lower, err
}

func expandQuantile(offset int, arguments []*Expr) (*Expr, *Error) {
	if arguments[0].Kind != Distribution || len(arguments) > 2 {
		return NewCall(sampleQuantile, offset, arguments...), nil
	}
	return callOn(arguments[0], offset, arguments[1], ChoiceQuantile, (*Compound).Quantile, Quantile)
}

// callOn calls a function of a distribution at x. The node's arguments are x and the distribution's parameters.
func callOn(
	distribution *Expr, offset int, x *Expr,
	ofChoice *Function, ofCompound func(*Compound, *Expr) *Expr, of func(*family.Family) *Function,
) (*Expr, *Error) {
	form := distribution.Form
	switch {
	case form == nil:
		return nil, notADistribution(distribution.Start())
	case form.Size != nil:
		return nil, errorAt(form.Size.Start(), "size= belongs only to a statement that draws")
	case form.IsCompound():
		c, err := form.Compound()
		if err != nil {
			return nil, err
		}
		return ofCompound(c, x), nil
	case form.Name == "choice":
		_, parameters, err := form.Match(ChoiceSignatures...)
		return NewCall(ofChoice, offset, append([]*Expr{x}, parameters...)...), err
	}
	f, parameters, err := form.Family()
	if err != nil {
		return nil, err
	}
	return NewCall(of(f), offset, append([]*Expr{x}, parameters...)...), nil
}

func densities() []Function {
	var functions []Function
	for _, f := range family.All() {
		functions = append(functions, density(f))
	}
	return functions
}

func parametersOf(a Args) family.Parameters { return family.Parameters(a[1:]) }

// density is the function normal(x, mean, sd) and its like.
func density(f *family.Family) Function {
	first, log := "x", LogDensity(f)
	var belowOne func(Args) float64
	if f.Support.Whole {
		first, belowOne = "k", func(a Args) float64 { return -math.Expm1(log.Apply(a)) }
	}
	return Function{
		Name: f.Name, Parameters: append([]string{first}, f.ParameterNames()...), Summary: f.Summary, Family: f, Log: log,
		Apply: func(a Args) float64 { return math.Exp(log.Apply(a)) }, belowOne: belowOne,
		Partials: func(a Args, y float64) (d Args) {
			if y == 0 {
				return d
			}
			d = log.Partials(a, 0)
			return Args{d[0] * y, d[1] * y, d[2] * y, d[3] * y}
		},
	}
}

// LogDensity is the log density of a family, as a function of the value and the parameters.
func LogDensity(f *family.Family) *Function {
	return &Function{
		Name: "log " + f.Name, LogOf: f,
		Apply: func(a Args) float64 { return f.LogDensity(onSupport(f, a[0]), parametersOf(a)) },
		Partials: func(a Args, _ float64) Args {
			byX, by := f.Score(a[0], parametersOf(a))
			return Args{byX, by[0], by[1], by[2]}
		},
	}
}

// onSupport rounds what is whole but for rounding, as 10*0.3 is, if the family takes whole numbers.
func onSupport(f *family.Family, x float64) float64 {
	if whole := math.Round(x); f.Support.Whole && math.Abs(x-whole) <= 1e-14*math.Abs(whole) {
		return whole
	}
	return x
}

// Tails are the CDF of a family and its complement, as functions of the value and the parameters.
func Tails(f *family.Family) (below, above *Function) {
	tail := func(name string, direction float64, method func(estimator.Distribution, float64) float64) *Function {
		return onDistribution(name, f,
			func(d estimator.Distribution, x float64) float64 { return method(d, onSupport(f, x)) },
			func(a Args, _ float64) float64 { return direction * math.Exp(f.LogDensity(a[0], parametersOf(a))) })
	}
	below, above = tail("cdf", 1, estimator.Distribution.CDF), tail("survival", -1, estimator.Distribution.Survival)
	below.belowOne, above.belowOne = above.Apply, below.Apply
	return below, above
}

// Quantile is the quantile function of a family, as a function of the probability and the parameters.
func Quantile(f *family.Family) *Function {
	return onDistribution("quantile", f,
		quantileOf,
		func(a Args, x float64) float64 { return math.Exp(-f.LogDensity(x, parametersOf(a))) })
}

func quantileOf(d estimator.Distribution, p float64) float64 {
	if x, err := d.Quantile(p); err == nil {
		return x
	}
	return math.NaN()
}

// onDistribution is a function of one number and a family's parameters. slope is its derivative by that number,
// for a continuous family. Those by the parameters have no closed form in general, and are central differences.
func onDistribution(
	name string,
	f *family.Family,
	method func(estimator.Distribution, float64) float64,
	slope func(a Args, y float64) float64,
) *Function {
	apply := func(a Args) float64 {
		d, err := f.New(parametersOf(a))
		if err != nil {
			return math.NaN()
		}
		return method(d, a[0])
	}
	function := &Function{Name: name, Parameters: append([]string{"x"}, f.ParameterNames()...), Family: f, Apply: apply}
	function.Partials = func(a Args, y float64) (d Args) {
		if !f.Support.Whole {
			d[0] = slope(a, y)
		}
		for i, parameter := range f.Parameters {
			if parameter.Range.IsWhole() {
				continue
			}
			step := 1e-5 * a[i+1]
			switch {
			case f.Name == "uniform":
				step = 1e-6 * (a[2] - a[1])
			case parameter.Range == family.Real: // a location, whose scale comes last
				step = 1e-5 * a[len(f.Parameters)]
			case parameter.Range == family.Chance:
				step *= 1 - a[i+1]
			}
			above, below := a, a
			above[i+1] += step
			below[i+1] -= step
			d[i+1] = (apply(above) - apply(below)) / (above[i+1] - below[i+1])
		}
		return d
	}
	return function
}
