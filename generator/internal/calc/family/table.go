package family

import (
	"math"

	"urok/generator/estimator"
)

var (
	unitInterval = estimator.Domain{High: 1}
	counts       = estimator.Domain{High: math.Inf(1), Whole: true}
)

var families = []*Family{
	define(Family{
		Name: "normal", Summary: "normal density", Support: estimator.Reals(), Score: normalScore,
		Parameters: []Parameter{{"mean", Real}, {"sd", Positive}},
	}, func(p Parameters) (estimator.Normal, error) { return estimator.NewNormal(p[0], p[1]) }),
	define(Family{
		Name: "beta", Summary: "beta density", Support: unitInterval, Score: betaScore,
		Parameters: []Parameter{{"a", Positive}, {"b", Positive}},
	}, func(p Parameters) (estimator.Beta, error) { return estimator.NewBeta(p[0], p[1]) }),
	define(Family{
		Name: "gamma", Summary: "gamma density", Support: estimator.Positives(), Score: gammaScore,
		Parameters: []Parameter{{"shape", Positive}, {"rate", Positive}},
	}, func(p Parameters) (estimator.Gamma, error) { return estimator.NewGamma(p[0], p[1]) }),
	define(Family{
		Name: "laplace", Summary: "Laplace density", Support: estimator.Reals(), Score: laplaceScore,
		Parameters: []Parameter{{"mean", Real}, {"scale", Positive}},
	}, func(p Parameters) (estimator.Laplace, error) { return estimator.NewLaplace(p[0], p[1]) }),
	define(Family{
		Name: "lognormal", Summary: "density of exp(N(mu, sigma²))", Support: estimator.Positives(), Score: logNormalScore,
		Parameters: []Parameter{{"mu", Real}, {"sigma", Positive}},
	}, func(p Parameters) (estimator.LogNormal, error) { return estimator.NewLogNormal(p[0], p[1]) }),
	define(Family{
		Name: "uniform", Summary: "uniform density", Support: estimator.Reals(), Score: uniformScore,
		Parameters: []Parameter{{"low", Real}, {"high", Real}},
	}, func(p Parameters) (estimator.Rectangular, error) { return estimator.NewRectangular(p[0], p[1]) }),
	define(Family{
		Name: "exponential", Summary: "exponential density", Support: estimator.Positives(), Score: exponentialScore,
		Parameters: []Parameter{{"rate", Positive}},
	}, func(p Parameters) (estimator.Gamma, error) { return estimator.NewExponential(p[0]) }),
	define(Family{
		Name: "student", Summary: "Student's t density", Support: estimator.Reals(), Score: unitStudentScore,
		Parameters: []Parameter{{"df", Positive}},
	}, func(p Parameters) (estimator.Student, error) { return estimator.NewStudent(p[0], 0, 1) }),
	define(Family{
		Name: "student", Summary: "Student's t density, moved and stretched", Support: estimator.Reals(), Score: studentScore,
		Parameters: []Parameter{{"df", Positive}, {"mean", Real}, {"scale", Positive}},
	}, func(p Parameters) (estimator.Student, error) { return estimator.NewStudent(p[0], p[1], p[2]) }),
	define(Family{
		Name: "cauchy", Summary: "Cauchy density", Support: estimator.Reals(), Score: cauchyScore,
		Parameters: []Parameter{{"centre", Real}, {"scale", Positive}},
	}, func(p Parameters) (estimator.Student, error) { return estimator.NewCauchy(p[0], p[1]) }),
	define(Family{
		Name: "halfnormal", Summary: "density of |N(0, sd²)|", Support: estimator.Positives(), Score: halfNormalScore,
		Parameters: []Parameter{{"sd", Positive}},
	}, func(p Parameters) (estimator.HalfNormal, error) { return estimator.NewHalfNormal(p[0]) }),
	define(Family{
		Name: "halfcauchy", Summary: "density of |Cauchy(0, scale)|", Support: estimator.Positives(), Score: halfCauchyScore,
		Parameters: []Parameter{{"scale", Positive}},
	}, func(p Parameters) (estimator.HalfCauchy, error) { return estimator.NewHalfCauchy(p[0]) }),
	define(Family{
		Name: "invgamma", Summary: "inverse gamma density", Support: estimator.Positives(), Score: inverseGammaScore,
		Parameters: []Parameter{{"shape", Positive}, {"scale", Positive}},
	}, func(p Parameters) (estimator.InverseGamma, error) { return estimator.NewInverseGamma(p[0], p[1]) }),
	define(Family{
		Name: "chi2", Summary: "χ² density", Support: estimator.Positives(), Score: chiSquaredScore,
		Parameters: []Parameter{{"df", Positive}},
	}, func(p Parameters) (estimator.Gamma, error) { return estimator.NewChiSquared(p[0]) }),
	define(Family{
		Name: "binomial", Summary: "probability of k successes; 0 unless k is whole", Support: counts, Score: binomialScore,
		Parameters: []Parameter{{"n", Count}, {"p", Chance}},
	}, func(p Parameters) (estimator.Binomial, error) { return estimator.NewBinomial(p[0], p[1]) }),
	define(Family{
		Name: "bernoulli", Summary: "p if k is 1, and 1-p if k is 0", Support: estimator.Domain{High: 1, Whole: true}, Score: bernoulliScore,
		Parameters: []Parameter{{"p", Chance}},
	}, func(p Parameters) (estimator.Binomial, error) { return estimator.NewBernoulli(p[0]) }),
	define(Family{
		Name: "poisson", Summary: "probability of k events; 0 unless k is whole", Support: counts, Score: poissonScore,
		Parameters: []Parameter{{"rate", NonNegative}},
	}, func(p Parameters) (estimator.Poisson, error) { return estimator.NewPoisson(p[0]) }),
}
