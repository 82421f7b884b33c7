package estimator_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
)

// The ends are R's: optimize over the widths of qbeta and its kin, and a search of all spans of whole numbers.
func TestShortestInterval(t *testing.T) {
	for _, c := range []struct {
		d                estimator.Distribution
		level, low, high float64
	}{
		{beta(7, 4), 0.95, 0.36680306, 0.89322067},
		{must(estimator.NewGamma(3, 2)), 0.9, 0.22066344, 2.73958735},
		{must(estimator.NewLogNormal(0, 1)), 0.95, 0.02609150, 5.18694840},
		{must(estimator.NewNormal(1, 2)), 0.95, 1 - 2*1.959963985, 1 + 2*1.959963985},
		{must(estimator.NewExponential(1)), 0.95, 0, -math.Log(0.05)},
		{beta(3, 1), 0.9, math.Cbrt(0.1), 1},
		{must(estimator.NewPoisson(3.5)), 0.9, 1, 6},
		{must(estimator.NewBernoulli(0.99)), 0.9, 1, 1},
		{must(estimator.NewNegativeBinomialWithMean(700, 3)), 0.9, 102, 1280},
	} {
		got := value(t, must(estimator.ShortestInterval(c.d, c.level)))
		within(t, "the lower end", got.Low.Value, c.low, 1e-6*math.Abs(c.low))
		within(t, "the upper end", got.High.Value, c.high, 1e-6*c.high)
	}
	for _, d := range []estimator.Distribution{beta(1, 1), beta(0.5, 0.5)} {
		because(t, must(estimator.ShortestInterval(d, 0.9)), estimator.NotUnique)
	}
}

func TestShortestOfFewPoints(t *testing.T) {
	values, weights := []float64{20, 8, 4, 12, 8}, []float64{2, 50, 0, 16, 32}
	for level, want := range map[float64][2]float64{0.8: {8, 8}, 0.95: {8, 12}, 0.99: {8, 20}} {
		low, high, err := estimator.ShortestOfPoints(values, weights, level)
		if err != nil || [2]float64{low, high} != want {
			t.Errorf("at %v: from %v to %v (%v), want %v", level, low, high, err, want)
		}
	}
}

func TestShortestOfDrawsKnowsItsError(t *testing.T) {
	for d, draw := range map[estimator.Distribution]func(*rand.Rand) float64{
		must(estimator.NewNormal(0, 1)):    (*rand.Rand).NormFloat64,
		must(estimator.NewGamma(2, 1)):     func(rng *rand.Rand) float64 { return rng.ExpFloat64() + rng.ExpFloat64() },
		must(estimator.NewExponential(1)):  (*rand.Rand).ExpFloat64,
		must(estimator.NewLogNormal(0, 1)): func(rng *rand.Rand) float64 { return math.Exp(rng.NormFloat64()) },
	} {
		rng := seeded()
		want := value(t, must(estimator.ShortestInterval(d, 0.95)))
		var lows, highs []float64
		for range 30 {
			got := must(estimator.ShortestOfDraws(chainsOf(1000, func(int) float64 { return draw(rng) }), 0.95))
			lows = append(lows, (got.Low.Value-want.Low.Value)/got.Low.Error)
			highs = append(highs, (got.High.Value-want.High.Value)/got.High.Error)
		}
		for _, scores := range [][]float64{lows, highs} {
			rms := math.Sqrt(stat.MomentAbout(2, scores, 0, nil))
			if rms < 0.2 || rms > 1.5 {
				t.Errorf("%#v: the misses are %.2f of their stated errors", d, rms)
			}
		}
	}
}

// chainsOf makes four chains, whose draws are numbered through.
func chainsOf(length int, draw func(s int) float64) [][]float64 {
	chains := make([][]float64, 4)
	for s := range 4 * length {
		chains[s/length] = append(chains[s/length], draw(s))
	}
	return chains
}
