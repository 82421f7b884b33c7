package family

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"urok/generator/estimator"
)

var gamma = define(Family{
	Name: "gamma", Summary: "gamma density", Support: estimator.Positives(), Score: gammaScore,
	Parameters: []Parameter{{"shape", Positive}, {"rate", Positive}},
	OtherNames: []string{"dgamma", "rgamma"},
}, func(p Parameters) (estimator.Gamma, error) { return estimator.NewGamma(p[0], p[1]) })

func gammaScore(x float64, p Parameters) (float64, Parameters) {
	shape, rate := p[0], p[1]
	return over(shape-1, x) - rate, Parameters{math.Log(rate) + math.Log(x) - mathext.Digamma(shape), shape/rate - x}
}

var exponential = define(Family{
	Name: "exponential", Summary: "exponential density", Support: estimator.Positives(),
	Parameters: []Parameter{{"rate", Positive}},
	OtherNames: []string{"exp", "expon", "dexp", "rexp"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		return -p[0], Parameters{1/p[0] - x}
	},
}, func(p Parameters) (estimator.Gamma, error) { return estimator.NewExponential(p[0]) })

var chiSquared = define(Family{
	Name: "chi2", Summary: "χ² density", Support: estimator.Positives(),
	Parameters: []Parameter{{"df", Positive}},
	OtherNames: []string{"chi_square", "chisq", "dchisq", "chisquared"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		byX, by := gammaScore(x, Parameters{p[0] / 2, 0.5})
		return byX, Parameters{by[0] / 2}
	},
}, func(p Parameters) (estimator.Gamma, error) { return estimator.NewChiSquared(p[0]) })

var inverseGamma = define(Family{
	Name: "invgamma", Summary: "inverse gamma density", Support: estimator.Positives(),
	Parameters: []Parameter{{"shape", Positive}, {"scale", Positive}},
	OtherNames: []string{"inv_gamma", "inversegamma"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		_, by := gammaScore(1/x, p)
		return (p[1]/x - p[0] - 1) / x, by
	},
}, func(p Parameters) (estimator.InverseGamma, error) { return estimator.NewInverseGamma(p[0], p[1]) })
