package estimator_test

import (
	"context"
	"fmt"
	"log"
	"math"

	"urok/generator/estimator"
)

// Twelve calls came in four hours. The prior of their rate is gamma(2, 1), so the posterior is gamma(14, 5).
func ExampleQuadrature() {
	prior, _ := estimator.NewGamma(2, 1)
	target := estimator.Target{
		Domains: []estimator.Domain{estimator.Positives()},
		LogDensity: func(x, _ []float64) float64 {
			calls, err := estimator.NewPoisson(4 * x[0])
			if err != nil {
				return math.Inf(-1)
			}
			return prior.LogDensity(x[0]) + calls.LogDensity(12)
		},
	}
	posterior, err := estimator.Quadrature(context.Background(), target)
	if err != nil {
		log.Fatal(err)
	}
	rate := posterior.Marginals[0]
	mean, sd := rate.Moments()
	fmt.Printf("rate %.4f ± %.4f, above 4 with probability %.4f\n", mean, sd, rate.Survival(4))
	fmt.Printf("evidence %.5f\n", math.Exp(posterior.LogIntegral))
	// Output:
	// rate 2.8000 ± 0.7483, above 4 with probability 0.0661
	// evidence 0.03573
}

// normalSample is the likelihood of a mean and a standard deviation, under flat priors.
func normalSample(data ...float64) estimator.Target {
	return estimator.Target{
		Domains: []estimator.Domain{estimator.Reals(), estimator.Positives()},
		LogDensity: func(x, gradient []float64) float64 {
			mean, sd, n := x[0], x[1], float64(len(data))
			var sum, squares float64
			for _, y := range data {
				z := (y - mean) / sd
				sum, squares = sum+z, squares+z*z
			}
			if gradient != nil {
				gradient[0], gradient[1] = sum/sd, (squares-n)/sd
			}
			return -n*math.Log(sd) - squares/2
		},
	}
}

func ExampleSample() {
	target := normalSample(4.8, 5.1, 5.3, 4.7, 5.0, 5.2, 4.9, 5.0)
	draws, err := estimator.Sample(context.Background(), target, estimator.SampleOptions{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	if draws.Worst.RHat > 1.01 || draws.Divergences > 0 {
		log.Fatal("the draws cannot be trusted")
	}
	summary, err := estimator.Summarise(draws.Coordinate(0), target.Domains[0], 0.95)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("mean %.1f, 95%% from %.1f to %.1f\n", summary.Mean.Value.Value, summary.Low.Value, summary.High.Value)
	// Output: mean 5.0, 95% from 4.8 to 5.2
}

func ExampleFindMode() {
	found, err := estimator.FindMode(context.Background(), normalSample(4.8, 5.1, 5.3, 4.7, 5.0, 5.2, 4.9, 5.0))
	if err != nil {
		log.Fatal(err)
	}
	if mode, ok := found.Get(); ok {
		fmt.Printf("mean %.4f ± %.4f, sd %.4f\n", mode.At[0], math.Sqrt(mode.Covariance.Value[0][0]), mode.At[1])
	}
	// Output: mean 5.0000 ± 0.0661, sd 0.1871
}
