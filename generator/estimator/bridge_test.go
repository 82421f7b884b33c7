package estimator_test

import (
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
)

// gammas is a product of gamma densities without their constants, which is far from normal for a small shape.
func gammas(count int, shape float64) (target estimator.Target, logIntegral float64) {
	for range count {
		target.Domains = append(target.Domains, estimator.Positives())
	}
	target.LogDensity = func(x, gradient []float64) (log float64) {
		for i := range x {
			if log += (shape-1)*math.Log(x[i]) - x[i]; gradient != nil {
				gradient[i] = (shape-1)/x[i] - 1
			}
		}
		return log
	}
	logGamma, _ := math.Lgamma(shape)
	return target, float64(count) * logGamma
}

func TestBridgeKnowsItsError(t *testing.T) {
	target, want := gammas(4, 0.7)
	var scores []float64
	for seed := range uint64(25) {
		draws := must(estimator.Sample(t.Context(), target, estimator.SampleOptions{Seed: seed, Draws: 1000}))
		got := must(estimator.Bridge(t.Context(), target, draws.Chains, seed))
		within(t, "the error", got.Error, 0, 0.05)
		scores = append(scores, (got.Value-want)/got.Error)
	}
	within(t, "the misses, in stated errors", math.Sqrt(stat.MomentAbout(2, scores, 0, nil)), 1, 0.4)
}

func TestBridgeInManyDimensionsAndOnARidge(t *testing.T) {
	many, ofMany := gammas(80, 5)
	const correlation = 0.9999
	ofRidge := math.Log(2 * math.Pi * 100 * math.Sqrt(1-correlation*correlation))
	for want, target := range map[float64]estimator.Target{ofMany: many, ofRidge: ridge(500, correlation)} {
		draws := must(estimator.Sample(t.Context(), target, estimator.SampleOptions{Draws: 2000}))
		got := must(estimator.Bridge(t.Context(), target, draws.Chains, 1))
		within(t, "the log integral", got.Value, want, min(4*got.Error, 0.15))
	}
}

func TestBridgeRefuses(t *testing.T) {
	target := ridge(0, 0.5)
	draws := must(estimator.Sample(t.Context(), target, estimator.SampleOptions{Draws: 400})).Chains
	short, other := target, line(estimator.Reals(), math.Sin)
	short.MaxEvaluations = 100
	for want, target := range map[error]estimator.Target{estimator.ErrWork: short, estimator.ErrSize: other} {
		if _, err := estimator.Bridge(t.Context(), target, draws, 1); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
