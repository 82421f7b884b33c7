package family

import (
	"math"

	"urok/generator/estimator"
)

var weibull = define(Family{
	Name: "weibull", Summary: "Weibull density", Support: estimator.Positives(),
	Parameters: []Parameter{{"shape", Positive}, {"scale", Positive}},
	OtherNames: []string{"dweibull", "rweibull", "weibull_min"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		shape, scale := p[0], p[1]
		logRatio := math.Log(x / scale)
		rest := -math.Expm1(shape * logRatio)
		return (shape*rest - 1) / x, Parameters{1/shape + logRatio*rest, -shape * rest / scale}
	},
}, func(p Parameters) (estimator.Weibull, error) { return estimator.NewWeibull(p[0], p[1]) })

var pareto = define(Family{
	Name: "pareto", Summary: "Pareto density, from low up", Support: estimator.Positives(),
	Parameters: []Parameter{{"low", Positive}, {"shape", Positive}}, LowBound: "low",
	OtherNames: []string{"dpareto", "rpareto"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		low, shape := p[0], p[1]
		return -(shape + 1) / x, Parameters{shape / low, 1/shape - math.Log(x/low)}
	},
}, func(p Parameters) (estimator.Pareto, error) { return estimator.NewPareto(p[0], p[1]) })
