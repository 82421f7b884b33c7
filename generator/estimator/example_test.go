package estimator_test

import (
	"fmt"
	"log"

	"urok/generator/estimator"
)

func Example() {
	data, err := estimator.NewCounts(7, 3)
	if err != nil {
		log.Fatal(err)
	}
	prior, err := estimator.NewBeta(2, 2)
	if err != nil {
		log.Fatal(err)
	}
	posterior := prior.Update(data)
	low, high, err := posterior.Interval(0.95)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("MLE %.3f, MAP %.3f, mean %.3f\n", data.MLE().Value, posterior.Mode().Value, posterior.Mean())
	fmt.Printf("95%% from %.3f to %.3f\n", low, high)
	// Output:
	// MLE 0.700, MAP 0.667, mean 0.643
	// 95% from 0.386 to 0.861
}

func ExampleMaybe() {
	mode := estimator.Jeffreys().Mode()
	if _, ok := mode.Get(); !ok {
		fmt.Println("no mode:", mode.Reason)
	}
	// Output: no mode: u_shaped
}

func ExampleCompare() {
	data, _ := estimator.NewCounts(0, 3)
	never, _ := estimator.NewPoint(0)
	supports, _ := estimator.Compare(data, estimator.Beta{}, never)
	fmt.Printf("uniform %.1f, never %.1f\n", supports[0].Probability.Value, supports[1].Probability.Value)
	// Output: uniform 0.2, never 0.8
}

func ExampleBeta_Logit() {
	posterior, _ := estimator.NewBeta(9, 5)
	logit := posterior.Logit()
	fmt.Printf("the mode moves from %.3f to %.3f\n", posterior.Mode().Value, logit.ToTheta(logit.Mode()))
	// Output: the mode moves from 0.667 to 0.643
}

func ExampleRegression_Ridge() {
	line, _ := estimator.NewPolynomialRegression([]float64{0, 1, 2, 3, 4}, []float64{1.1, 1.9, 3.2, 3.8, 5.1}, 1)
	lambda, _ := estimator.RidgePenalty(0.5, 2)
	fit, _ := line.Ridge(lambda)
	fmt.Printf("%.3f shrinks to %.3f\n", line.LeastSquares().Value.Weights(), fit.Weights())
	// Output: [1.040 0.990] shrinks to [1.014 0.996]
}

func ExampleRegression_LassoPath() {
	r, _ := estimator.NewRegression([][]float64{{1, 1, -1, -1}, {1, -1, 1, -1}}, []float64{4, 1, 2, -2})
	path, _ := r.LassoPath()
	for _, knot := range path {
		fmt.Printf("λ = %2.0f: %.2f\n", knot.Lambda, knot.Weights)
	}
	// Output:
	// λ = 14: [0.00 0.00]
	// λ = 10: [0.00 0.50]
	// λ =  0: [1.25 1.75]
}

func ExampleRegression_Posterior() {
	line, _ := estimator.NewPolynomialRegression([]float64{0, 1, 2, 3, 4}, []float64{1.1, 1.9, 3.2, 3.8, 5.1}, 1)
	prior, _ := estimator.NewIsotropicGaussian(2, 0, 2)
	posterior, _ := line.Posterior(prior, 0.5)
	next, _ := posterior.Predict(2)
	fmt.Printf("y(2) = %.2f ± %.2f\n", next.Mean, next.StdDev)
	// Output: y(2) = 3.01 ± 0.55
}
