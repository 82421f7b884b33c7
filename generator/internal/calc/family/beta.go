package family

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"urok/generator/estimator"
)

var beta = define(Family{
	Name: "beta", Summary: "beta density", Support: unitInterval,
	Parameters: []Parameter{{"a", Positive}, {"b", Positive}},
	OtherNames: []string{"be", "dbeta", "rbeta"},
	Score: func(x float64, p Parameters) (float64, Parameters) {
		a, b := p[0], p[1]
		both := mathext.Digamma(a + b)
		byA, byB := math.Log(x)-mathext.Digamma(a)+both, math.Log1p(-x)-mathext.Digamma(b)+both
		return over(a-1, x) - over(b-1, 1-x), Parameters{byA, byB}
	},
}, func(p Parameters) (estimator.Beta, error) { return estimator.NewBeta(p[0], p[1]) })
