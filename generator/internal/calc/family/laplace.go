package family

import (
	"math"

	"urok/generator/estimator"
)

var laplace = define(Family{
	Name: "laplace", Summary: "Laplace density", Support: estimator.Reals(),
	Parameters: []Parameter{{"mean", Real}, {"scale", Positive}},
	OtherNames: []string{"double_exponential"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		scale := p[1]
		z := (x - p[0]) / scale
		pull := over(z, math.Abs(z)) / scale
		return -pull, Parameters{pull, (math.Abs(z) - 1) / scale}
	},
}, func(p Parameters) (estimator.Laplace, error) { return estimator.NewLaplace(p[0], p[1]) })
