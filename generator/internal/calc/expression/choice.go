package expression

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/syntax"
)

// ChoiceSignatures are those of the distribution choice, whose parameters are whole lists.
var ChoiceSignatures = []syntax.Signature{
	{Name: "choice", Required: []string{"values"}},
	{Name: "choice", Required: []string{"values", "weights"}},
}

// The functions of choice. Each takes x, the values, and perhaps the weights.
var (
	ChoiceMass     = onChoice("choice", chanceOf, areEqual)
	ChoiceQuantile = onChoice("quantile", func(d estimator.Choice, p float64) float64 { return quantileOf(d, p) }, nil)
	choiceCDF      = onChoice(
		"cdf",
		estimator.Choice.CDF,
		func(value, x float64) bool { return value < x || areEqual(value, x) },
	)

	choiceFunctions = []Function{
		transform("choice(x, values)", "the share of the values that equal x", ChoiceMass.Plan),
		transform("choice(x, values, weights)", "the same, by their weights", ChoiceMass.Plan),
		transform("categorical(k, p)", "element k of the chances p; 0 if there is none", planCategorical),
	}
)

func planCategorical(p *Planner) Plan {
	if len(p.Args[1].Shape) != 1 {
		p.Fail(1, "write categorical(k, [0.2, 0.5, 0.3])", "categorical takes a list of chances, and this is %s",
			p.Args[1].Describe())
	}
	categories := estimator.Domain{High: float64(p.Args[1].Len() - 1), Whole: true}
	plan := Plan{Layout: Layout{Shape: p.Args[0].Shape, Groups: p.Args[0].Groups}, Cost: p.Args[0].Len() + p.Args[1].Len()}
	plan.Forward = func(out []float64, args [][]float64) estimator.Reason {
		if !(math.Abs(floats.Sum(args[1])-1) <= 1e-6) || slices.Min(args[1]) < 0 {
			return undefined(out, "")
		}
		for i, k := range args[0] {
			out[i] = 0
			if categories.Contains(k) {
				out[i] = args[1][int(k)]
			} else if math.IsNaN(k) {
				out[i] = k
			}
		}
		return ""
	}
	plan.Backward = func(g Gradient) {
		for i, k := range g.Args[0] {
			if categories.Contains(k) {
				g.Add(1, int(k), g.Adjoint[i])
			}
		}
	}
	return plan
}

func chanceOf(d estimator.Choice, x float64) float64 { return math.Exp(d.LogDensity(x)) }

// snapped is the one of the sorted values that x is but for rounding, as 0.3 is one of seq(0, 1, by=0.1), or else x.
func snapped(x float64, sorted []float64) float64 {
	at, isExact := slices.BinarySearch(sorted, x)
	for _, near := range sorted[max(at-1, 0):min(at+1, len(sorted))] {
		if !isExact && areEqual(near, x) {
			return near
		}
	}
	return x
}

// onChoice makes a function of choice. If that is the chance of some values, counts says which; it is nil otherwise.
func onChoice(name string, method func(estimator.Choice, float64) float64, counts func(a, x float64) bool) *Function {
	return &Function{Name: name, Plan: func(p *Planner) Plan {
		if len(p.Args[1].Shape) != 1 || p.Args[1].Len() == 0 {
			p.Fail(1, "write choice([1, 2, 5]), or integers(1, 6) for a range", "choice takes a list of values, and this is %s",
				p.Args[1].Describe())
		}
		if len(p.Args) > 2 && !slices.Equal(p.Args[2].Shape, p.Args[1].Shape) {
			p.Fail(2, "give one for each", "choice has %d values, and its weights are %s", p.Args[1].Len(), p.Args[2].Describe())
		}
		plan := Plan{Layout: Layout{Shape: p.Args[0].Shape, Groups: p.Args[0].Groups}, Jumps: counts == nil}
		plan.Cost = sortCost * (p.Args[0].Len() + p.Args[1].Len())
		plan.Forward = func(out []float64, args [][]float64) estimator.Reason {
			var weights []float64
			if len(args) > 2 {
				weights = args[2]
			}
			d, err := estimator.NewChoice(args[1], weights)
			if err != nil {
				return undefined(out, "")
			}
			sorted := slices.Sorted(slices.Values(args[1]))
			for i, x := range args[0] {
				out[i] = method(d, snapped(x, sorted))
			}
			return ""
		}
		plan.Backward = func(g Gradient) {
			if counts == nil || len(g.Args) < 3 {
				return
			}
			total := floats.Sum(g.Args[2])
			for i, x := range g.Args[0] {
				for j, value := range g.Args[1] {
					g.Add(2, j, -g.Adjoint[i]*g.Out[i]/total)
					if counts(value, x) {
						g.Add(2, j, g.Adjoint[i]/total)
					}
				}
			}
		}
		return plan
	}}
}
