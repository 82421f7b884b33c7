package family

import "urok/generator/estimator"

var hypergeometric = define(Family{
	Name: "hypergeometric", Summary: "probability of k marked items among n drawn from N, of which K are marked",
	Parameters: []Parameter{{"N", Count}, {"K", Count}, {"n", Count}}, Support: counts, HighBound: "n",
	OtherNames: []string{"hypergeom"},
	Score:      func(float64, Parameters) (float64, Parameters) { return 0, Parameters{} },
}, func(p Parameters) (estimator.Hypergeometric, error) {
	return estimator.NewHypergeometric(p[0], p[1], p[2])
})

var betaBinomial = define(Family{
	Name: "betabinomial", Summary: "probability of k successes, if their chance has a beta distribution",
	Parameters: []Parameter{{"n", Count}, {"a", Positive}, {"b", Positive}}, Support: counts, HighBound: "n",
	OtherNames: []string{"betabinom", "beta_binomial", "dbetabinom", "dbbinom"},
	Score: func(k float64, p Parameters) (float64, Parameters) {
		n, a, b := p[0], p[1], p[2]
		both := estimator.DigammaStep(a+b, n)
		return 0, Parameters{0, estimator.DigammaStep(a, k) - both, estimator.DigammaStep(b, n-k) - both}
	},
}, func(p Parameters) (estimator.BetaBinomial, error) { return estimator.NewBetaBinomial(p[0], p[1], p[2]) })
