package family

import "urok/generator/estimator"

var binomial = define(Family{
	Name: "binomial", Summary: "probability of k successes; 0 unless k is whole", Support: counts,
	Parameters: []Parameter{{"n", Count}, {"p", Chance}}, HighBound: "n",
	OtherNames: []string{"bin", "binom", "dbinom", "rbinom"},
	Score: func(k float64, p Parameters) (float64, Parameters) {
		return 0, Parameters{0, over(k, p[1]) - over(p[0]-k, 1-p[1])}
	},
}, func(p Parameters) (estimator.Binomial, error) { return estimator.NewBinomial(p[0], p[1]) })

var bernoulli = define(Family{
	Name: "bernoulli", Summary: "p if k is 1, and 1-p if k is 0", Support: estimator.Domain{High: 1, Whole: true},
	Parameters: []Parameter{{"p", Chance}},
	OtherNames: []string{"bern"},
	Score: func(k float64, p Parameters) (float64, Parameters) {
		return 0, Parameters{over(k, p[0]) - over(1-k, 1-p[0])}
	},
}, func(p Parameters) (estimator.Binomial, error) { return estimator.NewBernoulli(p[0]) })
