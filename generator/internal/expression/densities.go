package expression

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"urok/generator/estimator"
)

// Each density is NaN for bad parameters, where gonum may panic, and 0 outside its support.

func positive(x float64) bool { return x > 0 && !math.IsInf(x, 1) }

func isCount(k float64) bool { return k >= 0 && k == math.Trunc(k) && !math.IsInf(k, 1) }

func normal(x, mean, sd float64) float64 {
	if !positive(sd) {
		return math.NaN()
	}
	return distuv.UnitNormal.Prob((x-mean)/sd) / sd
}

// beta comes from the estimator, so that a plotted prior is the one that the figures use.
func beta(x, a, b float64) float64 {
	d, err := estimator.NewBeta(a, b)
	if err != nil || math.IsNaN(x) {
		return math.NaN()
	}
	return math.Exp(d.LogDensity(x))
}

func gamma(x, shape, rate float64) float64 {
	switch {
	case !positive(shape) || !positive(rate) || math.IsNaN(x):
		return math.NaN()
	case x == 0:
		return rate * math.Pow(0, shape-1)
	case !positive(x):
		return 0
	}
	return distuv.Gamma{Alpha: shape, Beta: rate}.Prob(x)
}

func exponential(x, rate float64) float64 {
	return gamma(x, 1, rate)
}

func laplace(x, mean, scale float64) float64 {
	if !positive(scale) {
		return math.NaN()
	}
	return distuv.Laplace{Mu: mean, Scale: scale}.Prob(x)
}

func lognormal(x, mu, sigma float64) float64 {
	switch {
	case !positive(sigma) || math.IsNaN(mu):
		return math.NaN()
	case x <= 0:
		return 0
	}
	return distuv.LogNormal{Mu: mu, Sigma: sigma}.Prob(x)
}

func uniform(x, low, high float64) float64 {
	if !positive(high-low) || math.IsNaN(x) {
		return math.NaN()
	}
	return distuv.Uniform{Min: low, Max: high}.Prob(x)
}

func student(x, df float64) float64 {
	if !positive(df) {
		return math.NaN()
	}
	return distuv.StudentsT{Sigma: 1, Nu: df}.Prob(x)
}

// binomial comes from the estimator, as gonum's is NaN at p = 0 and p = 1.
func binomial(k, n, p float64) float64 {
	coin, err := estimator.NewPoint(p)
	switch {
	case err != nil || !isCount(n) || math.IsNaN(k):
		return math.NaN()
	case !isCount(k) || k > n:
		return 0
	}
	outcome, err := estimator.NewCounts(k, n-k)
	if err != nil {
		return math.NaN()
	}
	return math.Exp(coin.LogProb(outcome))
}

func poisson(k, rate float64) float64 {
	switch {
	case rate != 0 && !positive(rate) || math.IsNaN(k):
		return math.NaN()
	case !isCount(k):
		return 0
	case rate == 0:
		return math.Pow(0, k)
	}
	return distuv.Poisson{Lambda: rate}.Prob(k)
}
