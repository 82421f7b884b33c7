package estimator

import (
	"math"
	"slices"
)

// fitPareto fits a generalised Pareto distribution to rising excesses, by the method of Zhang and Stephens (2009).
// The shape is 0 for an exponential tail, and 1 for Cauchy's. It is NaN if too many excesses are 0.
func fitPareto(excesses []float64) (shape, scale float64) {
	n := float64(len(excesses))
	shapeAt := func(theta float64) float64 {
		// One logarithm serves many factors, unless they are so near 1 that their product would lose its digits.
		sum, product := 0.0, 1.0
		isFaint := math.Abs(theta*excesses[len(excesses)-1]) < 1e-3
		for _, x := range excesses {
			if isFaint {
				sum += math.Log1p(-theta * x)
			} else if product *= 1 - theta*x; product > 1e100 || product < 1e-100 {
				sum, product = sum+math.Log(product), 1
			}
		}
		return (sum + math.Log(product)) / n
	}
	thetas := make([]float64, 30+int(math.Sqrt(n)))
	logLikelihoods := make([]float64, len(thetas))
	largest, quartile := excesses[len(excesses)-1], excesses[int(n/4+0.5)-1]
	for j := range thetas {
		thetas[j] = 1/largest + (1-math.Sqrt(float64(len(thetas))/(float64(j)+0.5)))/(3*quartile)
		shape := shapeAt(thetas[j])
		logLikelihoods[j] = n * (math.Log(-thetas[j]/shape) - shape - 1)
	}
	best := slices.Max(logLikelihoods)
	var theta, total float64
	for j := range thetas {
		weight := math.Exp(logLikelihoods[j] - best)
		theta, total = theta+weight*thetas[j], total+weight
	}
	theta /= total
	shape = shapeAt(theta)
	return shape, -shape / theta
}
