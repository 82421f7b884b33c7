package family

import (
	"math"

	"urok/generator/estimator"
)

var geometric = define(Family{
	Name: "geometric", Summary: "probability of k failures before the first success", Support: counts,
	Parameters: []Parameter{{"p", Chance}},
	OtherNames: []string{"dgeom", "rgeom"},
	Score: func(k float64, p Parameters) (float64, Parameters) {
		return 0, Parameters{1/p[0] - over(k, 1-p[0])}
	},
}, func(p Parameters) (estimator.NegativeBinomial, error) { return estimator.NewGeometric(p[0]) })

var negativeBinomialWithMean = define(Family{
	Name: "negbinomial", Summary: "probability of a count k whose variance is mean + mean²/shape", Support: counts,
	Parameters: []Parameter{{"mean", NonNegative}, {"shape", Positive}}, NeedsNames: true,
	OtherNames: []string{"neg_binomial_2", "negativebinomial", "negative_binomial", "negbin", "nb", "gammapoisson"},
	Score: func(k float64, p Parameters) (float64, Parameters) {
		mean, shape := p[0], p[1]
		byShape := estimator.DigammaStep(shape, k) - math.Log1p(mean/shape) + (mean-k)/(mean+shape)
		return 0, Parameters{over(k, mean) - (k+shape)/(mean+shape), byShape}
	},
}, func(p Parameters) (estimator.NegativeBinomial, error) {
	return estimator.NewNegativeBinomialWithMean(p[0], p[1])
})

var negativeBinomial = define(Family{
	Name: "negbinomial", Summary: "probability of k failures before r successes", Support: counts,
	Parameters: []Parameter{{"r", Positive}, {"p", Chance}}, NeedsNames: true,
	OtherNames: []string{"nbinom", "dnbinom", "rnbinom"},
	Score: func(k float64, p Parameters) (float64, Parameters) {
		return 0, Parameters{estimator.DigammaStep(p[0], k) + math.Log(p[1]), p[0]/p[1] - over(k, 1-p[1])}
	},
}, func(p Parameters) (estimator.NegativeBinomial, error) {
	return estimator.NewNegativeBinomial(p[0], p[1])
})
