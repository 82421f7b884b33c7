package estimator_test

import (
	"fmt"
	"testing"

	"urok/generator/estimator"
)

func BenchmarkInterval(b *testing.B) {
	for _, n := range []float64{10, 1e9} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := beta(0.7*n, 0.3*n).Interval(0.95); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkPredict(b *testing.B) {
	for b.Loop() {
		must(beta(9, 5).Predict(1000))
	}
}

// Each case includes the factorisation of its data.
func BenchmarkRegression(b *testing.B) {
	for _, size := range [][2]int{{10, 10}, {10000, 20}, {10000, 200}} {
		columns, y := randomTable(seeded(), size[0], size[1], nil)
		prior := must(estimator.NewIsotropicGaussian(size[1], 0, 1))
		run := func(name string, solve func(*estimator.Regression)) {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size[0], size[1]), func(b *testing.B) {
				for b.Loop() {
					solve(table(y, columns...))
				}
			})
		}
		run("ridge", func(r *estimator.Regression) { r.LeastSquares(); must(r.Ridge(1)) })
		run("lasso", func(r *estimator.Regression) { must(r.LassoPath()) })
		run("posterior", func(r *estimator.Regression) { must(r.Posterior(prior, 1)) })
	}
}
