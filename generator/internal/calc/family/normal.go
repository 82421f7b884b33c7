package family

import (
	"math"

	"urok/generator/estimator"
)

var normal = define(Family{
	Name: "normal", Summary: "normal density", Support: estimator.Reals(), Score: normalScore,
	Parameters: []Parameter{{"mean", Real}, {"sd", Positive}},
	OtherNames: []string{"n", "norm", "dnorm", "rnorm", "gaussian", "gauss"},
}, func(p Parameters) (estimator.Normal, error) { return estimator.NewNormal(p[0], p[1]) })

func normalScore(x float64, p Parameters) (float64, Parameters) {
	sd := p[1]
	z := (x - p[0]) / sd
	return -z / sd, Parameters{z / sd, (z*z - 1) / sd}
}

var halfNormal = define(Family{
	Name: "halfnormal", Summary: "density of |N(0, sd²)|", Support: estimator.Positives(),
	Parameters: []Parameter{{"sd", Positive}},
	OtherNames: []string{"halfnorm", "half_normal"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		byX, by := normalScore(x, Parameters{0, p[0]})
		return byX, Parameters{by[1]}
	},
}, func(p Parameters) (estimator.HalfNormal, error) { return estimator.NewHalfNormal(p[0]) })

var logNormal = define(Family{
	Name: "lognormal", Summary: "density of exp(N(mu, sigma²))", Support: estimator.Positives(),
	Parameters: []Parameter{{"mu", Real}, {"sigma", Positive}},
	OtherNames: []string{"lognorm", "dlnorm"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		byLog, by := normalScore(math.Log(x), p)
		return (byLog - 1) / x, by
	},
}, func(p Parameters) (estimator.LogNormal, error) { return estimator.NewLogNormal(p[0], p[1]) })
