package family

import "urok/generator/estimator"

var uniform = define(Family{
	Name: "uniform", Summary: "uniform density", Support: estimator.Reals(),
	Parameters: []Parameter{{"low", Real}, {"high", Real}},
	OtherNames: []string{"u", "unif", "dunif", "runif"},
	LowBound:   "low", HighBound: "high",
	Score: func(_ float64, p Parameters) (float64, Parameters) {
		width := p[1] - p[0]
		return 0, Parameters{1 / width, -1 / width}
	},
}, func(p Parameters) (estimator.Rectangular, error) { return estimator.NewRectangular(p[0], p[1]) })
