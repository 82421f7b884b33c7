package estimator_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"urok/generator/estimator"
)

func errorOf[T any](_ T, err error) error { return err }

func TestErrors(t *testing.T) {
	line, one := polynomial(lineX, lineY, 1), []float64{1}
	_, _, badLevel := beta(1, 1).Interval(1)
	for i, c := range []struct{ got, want error }{
		{errorOf(estimator.NewBeta(0, 1)), estimator.ErrDomain},
		{errorOf(estimator.NewCounts(-1, 1)), estimator.ErrDomain},
		{errorOf(estimator.NewPoint(math.NaN())), estimator.ErrDomain},
		{errorOf(estimator.NewUniform(0.5, 0.5)), estimator.ErrDomain},
		{badLevel, estimator.ErrDomain},
		{errorOf(beta(1, 1).Predict(-1)), estimator.ErrDomain},
		{errorOf(estimator.Compare(counts(1, 1))), estimator.ErrSize},
		{errorOf(estimator.Compare(counts(1, 1), nil)), estimator.ErrDomain},
		{errorOf(estimator.NewRegression(nil, one)), estimator.ErrSize},
		{errorOf(estimator.NewRegression([][]float64{lineX}, one)), estimator.ErrSize},
		{errorOf(estimator.NewPolynomialRegression(nil, nil, 1)), estimator.ErrSize},
		{errorOf(estimator.NewPolynomialRegression(one, one, -1)), estimator.ErrDomain},
		{errorOf(estimator.NewPolynomialRegression([]float64{1e20}, one, 20)), estimator.ErrPrecision},
		{errorOf(estimator.RidgePenalty(1e200, 1e-200)), estimator.ErrPrecision},
		{errorOf(line.LowerDegree(2)), estimator.ErrDomain},
		{errorOf(new(estimator.Regression).LowerDegree(0)), estimator.ErrDomain},
		{errorOf(line.Ridge(0)), estimator.ErrDomain},
		{errorOf(line.Lasso(math.Inf(1))), estimator.ErrDomain},
		{errorOf(must(line.Ridge(1)).Predict(1, 2)), estimator.ErrSize},
		{errorOf(line.Posterior(estimator.Gaussian{}, 1)), estimator.ErrSize},
		{errorOf(estimator.NewGaussian([]float64{0, 0}, [][]float64{{1, 0}, {1}})), estimator.ErrSize},
		{errorOf(estimator.NewGaussian([]float64{0, 0}, [][]float64{{1, 0.5}, {0, 1}})), estimator.ErrDomain},
		{errorOf(estimator.NewGaussian([]float64{0, 0}, [][]float64{{1, 2}, {2, 1}})), estimator.ErrDomain},
		{errorOf(estimator.NewGaussian([]float64{0, 0}, [][]float64{{0.1, 0.3}, {0.3, 0.9}})), estimator.ErrDomain},
		{errorOf(new(estimator.Regression).LassoPath()), estimator.ErrSize},
		{errorOf(estimator.Posterior{}.Predict()), estimator.ErrSize},
	} {
		if !errors.Is(c.got, c.want) {
			t.Errorf("case %d: got %v, want %v", i, c.got, c.want)
		}
	}
}

var hostile = []float64{
	0, 1, -1, 0.5, 2, 1e-320, 1e-150, 1e-100, 1e-9, 1e9, 1e15, 1e150, -1e150, math.MaxFloat64, math.Inf(1), math.NaN(),
}

// noNaN returns a check that a call gave an error or no NaN.
func noNaN(t *testing.T, input ...any) func(any, error) {
	return func(result any, err error) {
		t.Helper()
		if text := fmt.Sprint(result); err == nil && strings.Contains(text, "NaN") {
			t.Fatalf("%v gives %s", input, text)
		}
	}
}

func TestBernoulliNeverPanics(t *testing.T) {
	rng := seeded()
	draw := func() float64 { return hostile[rng.IntN(len(hostile))] }
	for range 10000 {
		prior, errPrior := estimator.NewBeta(draw(), draw())
		data, errData := estimator.NewCounts(draw(), draw())
		x := draw()
		if errPrior != nil || errData != nil || math.IsNaN(x) {
			continue
		}
		d, check := prior.Update(data), noNaN(t, prior, data, x)
		check(
			[]any{
				d.Mode(),
				d.StdDev(),
				d.Median(),
				d.CDF(x),
				d.LogDensity(x),
				prior.PeakLogJoint(data),
				prior.PriorWeight(data),
			},
			nil,
		)
		check(d.Predict(3))
		check(d.PredictAtMode(3))
		check(estimator.Compare(data, prior, point(0)))
		for _, r := range []estimator.Reparam{d.Log(), d.Logit()} {
			check([]float64{r.Mode(), r.Mean(), r.LogDensity(-x), r.FromTheta(x), r.ToTheta(x)}, nil)
			check(r.Quantile(x))
		}
	}
}

func TestRegressionNeverPanics(t *testing.T) {
	rng := seeded()
	draw := func() float64 { return hostile[rng.IntN(len(hostile))] }
	for i := range 20000 {
		columns, y := randomTable(rng, 1+rng.IntN(3), 1+rng.IntN(3), draw)
		r, err := estimator.NewRegression(columns, y)
		if i%2 == 0 {
			r, err = estimator.NewPolynomialRegression(columns[0], y, len(columns))
		}
		if err != nil {
			continue
		}
		x := draw()
		check := noNaN(t, i, columns, y, x)
		check(r.LeastSquares(), nil)
		check(r.Ridge(x))
		check(r.Lasso(x))
		check(r.LassoPath())
		_, p := r.Dims()
		prior, _ := estimator.NewIsotropicGaussian(p, draw(), draw())
		posterior, err := r.Posterior(prior, x)
		check([]any{posterior.Mean(), posterior.Cov(), posterior.LogEvidence()}, err)
		check(posterior.Predict(draw()))
	}
}
