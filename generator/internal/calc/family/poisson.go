package family

import "urok/generator/estimator"

var poisson = define(Family{
	Name: "poisson", Summary: "probability of k events; 0 unless k is whole", Support: counts,
	Parameters: []Parameter{{"rate", NonNegative}},
	OtherNames: []string{"pois", "dpois", "rpois"},
	Score: func(k float64, p Parameters) (float64, Parameters) {
		return 0, Parameters{over(k, p[0]) - 1}
	},
}, func(p Parameters) (estimator.Poisson, error) { return estimator.NewPoisson(p[0]) })
