package family

import (
	"math"

	"urok/generator/estimator"
)

var integers = define(Family{
	Name: "integers", Summary: "the same probability for each whole k from low to high",
	Support:    estimator.Domain{Low: math.Inf(-1), High: math.Inf(1), Whole: true},
	Parameters: []Parameter{{"low", Whole}, {"high", Whole}}, LowBound: "low", HighBound: "high",
	OtherNames: []string{"discrete_range", "discreteuniform"},
	Score:      func(float64, Parameters) (float64, Parameters) { return 0, Parameters{} },
}, func(p Parameters) (estimator.Integers, error) { return estimator.NewIntegers(p[0], p[1]) })
