package estimator_test

import (
	"math"
	"slices"
	"testing"

	"urok/generator/estimator"
)

// So many coordinates, nearly normal in their logarithms, are sampled mostly by quarter turns.
func TestSampleOfManyRoundCoordinates(t *testing.T) {
	const count, shape = 30, 9
	draws := must(estimator.Sample(t.Context(), estimator.Target{
		Domains: slices.Repeat([]estimator.Domain{estimator.Positives()}, count),
		LogDensity: func(xs, gradient []float64) (log float64) {
			for i, x := range xs {
				if log += (shape-1)*math.Log(x) - x; gradient != nil {
					gradient[i] = (shape-1)/x - 1
				}
			}
			return log
		},
	}, estimator.SampleOptions{Seed: 1}))
	var mean, sd float64
	for i := range count {
		summary := must(estimator.Summarise(draws.Coordinate(i), estimator.Positives(), 0.9))
		mean, sd = mean+value(t, summary.Mean).Value/count, sd+value(t, summary.SD).Value/count
	}
	within(t, "the gamma distribution's mean", mean, shape, 0.04)
	within(t, "its sd", sd, math.Sqrt(shape), 0.04)
}

// The density is floor(x) + 1 from 0 to 200, and a search for each step would take ten times the evaluations.
func TestQuadratureUsesBreaks(t *testing.T) {
	var breaks []float64
	for x := 1.0; x < 200; x++ {
		breaks = append(breaks, x)
	}
	integrated := must(estimator.Quadrature(t.Context(), estimator.Target{
		Domains: []estimator.Domain{{High: 200}}, Breaks: [][]float64{breaks}, MaxEvaluations: 5000,
		LogDensity: func(x, _ []float64) float64 { return math.Log(math.Floor(x[0]) + 1) },
	}))
	within(t, "the log integral", integrated.LogIntegral, math.Log(200*201/2), 1e-8)
}
