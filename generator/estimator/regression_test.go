package estimator_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
)

var (
	lineX = []float64{0, 1, 2, 3, 4}
	lineY = []float64{1.1, 1.9, 3.2, 3.8, 5.1}
	waveX = []float64{0.05, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95}
	waveY = []float64{0.33, 0.89, 1.23, 1.04, 0.24, -0.41, -0.75, -1.03, -1.19, -0.05}
)

func polynomial(x, y []float64, degree int) *estimator.Regression {
	return must(estimator.NewPolynomialRegression(x, y, degree))
}

func table(y []float64, columns ...[]float64) *estimator.Regression {
	return must(estimator.NewRegression(columns, y))
}

// squares has the points (i·step, i² mod 7), which are exact in binary.
func squares(n int, step float64) (x, y []float64) {
	for i := 1; i <= n; i++ {
		x, y = append(x, float64(i)*step), append(y, float64(i*i%7))
	}
	return x, y
}

func TestRidge(t *testing.T) {
	r := polynomial(lineX, lineY, 1)
	nearAll(t, "least squares", value(t, r.LeastSquares()).Weights(), 1.04, 0.99)
	nearAll(t, "ridge", must(r.RidgePath([]float64{must(estimator.RidgePenalty(0.5, 2))}))[0], 1.0144150886909662,
		0.9964523613501983)

	wide := polynomial([]float64{-1, 0.5, 2}, []float64{1, 0.3, 3}, 5)
	because(t, wide.LeastSquares(), estimator.RankDeficient)
	nearAll(
		t,
		"p > n",
		must(wide.Ridge(0.25)).Weights(),
		0.27318763454675776,
		-0.10175848561727986,
		0.20656142217725687,
		-0.11598322970679226,
		0.2376257743229768,
		-0.024097605252980082,
	)
}

func TestHighDegrees(t *testing.T) {
	nearAll(t, "degree 9 on 10 points", value(t, polynomial(waveX, waveY, 9).LeastSquares()).Weights(),
		-3.2038214111328127, 135.54378503224206, -1820.0197699652779, 12684.925981040564, -50150.360243055555,
		118648.8425925926, -171940.97222222222, 150026.45502645502, -72569.44444444444, 14991.181657848325)

	x, y := squares(30, 1.0/32)
	fit := value(t, polynomial(x, y, 20).LeastSquares())
	w := fit.Weights()
	nearAll(t, "degree 20", []float64{w[0], w[10], w[20], must(fit.Predict(0.5))}, 7993.355702917772, 468841771068856.0,
		10784116247474.861, 2.3434514030769464)

	x, y = squares(10, 1)
	w = must(polynomial(x, y, 20).Ridge(0.25)).Weights()
	nearAll(t, "degree 20 on 10 points", []float64{w[0], w[10], w[20]}, 0.1457579849988894, -0.04642585258909478,
		-3.195508709628087e-08)

	x, y = squares(30, 1)
	floats.AddConst(2000, x)
	because(t, polynomial(x, y, 20).LeastSquares(), estimator.IllConditioned)
}

func TestRank(t *testing.T) {
	y, a, b := []float64{1, 2, 4, 3}, []float64{0.1, 0.7, 1.1, -0.8}, []float64{0.2, -0.3, 0.3, -2.1}
	because(t, table(y, a, b, []float64{0.3, 0.4, 1.4, -2.9}).LeastSquares(), estimator.RankDeficient)
	because(t, table(y, a, a).LeastSquares(), estimator.RankDeficient)
	because(t, table(y, a, make([]float64, 4)).LeastSquares(), estimator.RankDeficient)
	because(t, polynomial([]float64{1, 1, 2, 2}, y, 2).LeastSquares(), estimator.RankDeficient)
	because(t, table(y, a, []float64{1e-30, 0, 3e-30, 0}).LeastSquares(), "") // units do not matter

	twins := must(table(y, a, a, make([]float64, 4)).Ridge(1e-12)).Weights()
	nearAll(t, "twins share their weight", twins, floats.Dot(a, y)/floats.Dot(a, a)/2, twins[0], 0)
}

func TestZerosAreExact(t *testing.T) {
	nearAll(t, "no intercept",
		value(t, polynomial([]float64{1, 2, 3}, []float64{0.1, 0.2, 0.3}, 1).LeastSquares()).Weights(), 0, 0.1)
	if w := must(polynomial([]float64{-2, -1, 0, 1, 2}, []float64{4, 1, 0, 1, 4}, 3).Ridge(1)).Weights(); w[1] != 0 ||
		w[3] != 0 {
		t.Errorf("even data give the weights %v", w)
	}
	even := polynomial([]float64{-0.9, -0.7, -0.3, -0.1, 0.1, 0.3, 0.7, 0.9},
		[]float64{2, 1.3, 0.9, 0.1, 0.1, 0.9, 1.3, 2}, 9)
	posterior := must(even.Posterior(must(estimator.NewIsotropicGaussian(10, 0, 10)), 0.2))
	for _, row := range [][]float64{must(even.Ridge(0.002)).Weights(), posterior.Mean(), posterior.Cov()[0], posterior.Cov()[8]} {
		for j, x := range row {
			if odd := j%2 == 1; odd != (x == 0) {
				t.Errorf("even data must make just the odd ones zero in %v", row)
			}
		}
	}
	// One point at x = 10⁵ gives weights in proportion to its powers.
	if w := must(polynomial([]float64{1e5}, []float64{1}, 20).Ridge(1)).Weights(); math.Abs(w[20]/w[0]/1e100-1) > 1e-12 {
		t.Errorf("a tiny weight is lost in %v", w)
	}
}

func TestLargeTableMeetsNormalEquations(t *testing.T) {
	columns, y := randomTable(seeded(), 3000, 40, nil)
	w := must(table(y, columns...).Ridge(50)).Weights()
	for j, c := range correlations(columns, y, w) {
		if !(math.Abs(c-50*w[j]) < 1e-9) {
			t.Errorf("feature %d has the correlation %v and the weight %v", j, c, w[j])
		}
	}
	because(t, table(y, append(columns, columns[3])...).LeastSquares(), estimator.RankDeficient)
}

// correlations is Xᵀ(y − Xw).
func correlations(columns [][]float64, y, w []float64) []float64 {
	residual, c := slices.Clone(y), make([]float64, len(w))
	for j, column := range columns {
		floats.AddScaled(residual, -w[j], column)
	}
	for j, column := range columns {
		c[j] = floats.Dot(column, residual)
	}
	return c
}

func TestPosterior(t *testing.T) {
	prior := must(estimator.NewGaussian([]float64{1, -1}, [][]float64{{2, 0.6}, {0.6, 0.5}}))
	nearAll(t, "prior", append(prior.Mean(), slices.Concat(prior.Cov()...)...), 1, -1, 2, 0.6, 0.6, 0.5)

	posterior := must(polynomial(lineX, lineY, 1).Posterior(prior, 0.5))
	nearAll(t, "mean", posterior.Mean(), 1.492465960665658, 0.79624810892587)
	nearAll(t, "cov", slices.Concat(posterior.Cov()...), 0.11921331316187594, -0.037821482602118005, -0.037821482602118005,
		0.020121028744326776)
	near(t, "evidence", posterior.LogEvidence(), -9.689679371500464)

	asTable := must(table(lineY, []float64{1, 1, 1, 1, 1}, lineX).Posterior(prior, 0.5))
	for _, p := range []estimator.Prediction{must(posterior.Predict(2.5)), must(asTable.Predict(1, 2.5))} {
		nearAll(t, "prediction", []float64{p.Mean, p.StdDev, math.Hypot(p.MeanStdDev, 0.5)}, 3.483086232980333,
			0.553048216526668, 0.553048216526668)
	}
}

func TestPosteriorMeanIsRidge(t *testing.T) {
	rng := seeded()
	for range 200 {
		p, sigma, tau := 1+rng.IntN(8), logUniform(rng, -3, 3), logUniform(rng, -3, 3)
		columns, y := randomTable(rng, 1+rng.IntN(12), p, nil)
		r := table(y, columns...)
		posterior := must(r.Posterior(must(estimator.NewIsotropicGaussian(p, 0, tau)), sigma))
		nearAll(t, "mean", posterior.Mean(), must(r.Ridge(must(estimator.RidgePenalty(sigma, tau)))).Weights()...)
	}
}
