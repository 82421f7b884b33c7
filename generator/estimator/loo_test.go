package estimator_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"urok/generator/estimator"
)

// validateMean validates y ~ normal(mu, 1) under a flat prior. score gives the standard score of each draw of mu.
func validateMean(t *testing.T, y []float64, score func(s int) float64) *estimator.Validation {
	t.Helper()
	mu := slices.Concat(chainsOf(1000,
		func(s int) float64 { return stat.Mean(y, nil) + score(s)/math.Sqrt(float64(len(y))) })...)
	v := new(estimator.Validation)
	for _, row := range y {
		if err := v.Add(chainsOf(1000, func(s int) float64 { return distuv.UnitNormal.LogProb(row - mu[s]) })); err != nil {
			t.Fatal(err)
		}
	}
	return v
}

// The values are those of loo() and waic() in R's package loo 2.9.0, on the same draws, with r_eff = 1.
func TestValidationAgreesWithR(t *testing.T) {
	v := validateMean(t, []float64{-0.8, 0.3, 0.1, 1.7, 1.2, 2.9, 9}, func(s int) float64 {
		return distuv.UnitNormal.Quantile((float64(s*1237%4000) + 0.5) / 4000)
	})
	var rows []estimator.Estimate
	for i, want := range [][2]float64{
		{-5.754124162757, 0.4446134789057}, {-2.796888513150, 0.3120013460146}, {-3.229951906178, 0.3351082849468},
		{-1.070458827130, 0.1881066468708}, {-1.424704369664, 0.2190472002235}, {-1.410536475594, 0.2178057296962},
		{-28.893059772129, 0.9877287420400},
	} {
		within(t, "a row's LOO", v.Rows[i].LOO.Value, want[0], 1e-9)
		within(t, "a row's k̂", v.Rows[i].ParetoShape, want[1], 1e-9)
		rows = append(rows, v.Rows[i].LOO)
	}
	within(t, "WAIC", value(t, v.WAIC()).Value, -44.639782767535, 1e-9)
	within(t, "the standard error", value(t, estimator.SumSE(rows)).Value, 26.620866840625, 1e-9)

	because(t, v.LOO(), estimator.HeavyTails)
	if !slices.Equal(v.Unknown(), []int{6}) || !errors.Is(v.Refit(0, estimator.Estimate{}), estimator.ErrDomain) {
		t.Fatalf("the unknown rows are %v, and only those may be refitted", v.Unknown())
	}
	if err := v.Refit(6, estimator.Estimate{Value: -30, Error: 2}); err != nil {
		t.Fatal(err)
	}
	within(t, "LOO", value(t, v.LOO()).Value, -44.579724026601+28.893059772129-30, 1e-9)
	within(t, "its error", value(t, v.LOO()).Error, 2.02, 0.01) // with what row 0 may be too high
}

// Without a row, the mean is normal about that of the others, so the row's predictive density is normal too.
func TestValidationKnowsItsError(t *testing.T) {
	y := []float64{-0.8, 0.3, 0.1, 1.7, 1.2, 2.1, 0.5, 0.9, -0.2, 1.4}
	n, mean := float64(len(y)), stat.Mean(y, nil)
	var loo, waic float64
	for _, row := range y {
		loo += distuv.Normal{Mu: (n*mean - row) / (n - 1), Sigma: math.Sqrt(n / (n - 1))}.LogProb(row)
		waic += distuv.Normal{Mu: mean, Sigma: math.Sqrt(1 + 1/n)}.LogProb(row) - (row-mean)*(row-mean)/n - 1/(2*n*n)
	}
	rng := seeded()
	var scores [2][]float64
	for range 40 {
		v := validateMean(t, y, func(int) float64 { return rng.NormFloat64() })
		scores[0] = append(scores[0], (value(t, v.LOO()).Value-loo)/value(t, v.LOO()).Error)
		scores[1] = append(scores[1], (value(t, v.WAIC()).Value-waic)/value(t, v.WAIC()).Error)
	}
	for _, misses := range scores {
		within(t, "the misses, in stated errors", math.Sqrt(stat.MomentAbout(2, misses, 0, nil)), 1, 0.3)
	}
}

func TestRowThatNoUnknownMoves(t *testing.T) {
	var v estimator.Validation
	if err := v.Add(chainsOf(100, func(int) float64 { return -2 })); err != nil {
		t.Fatal(err)
	}
	if loo, waic := value(t, v.LOO()), value(t, v.WAIC()); loo != (estimator.Estimate{Value: -2}) || waic != loo {
		t.Errorf("LOO is %v and WAIC %v, want exactly -2", loo, waic)
	}
}

// One row has four fifths of the say in a normal mean. Its k̂ is then often under 0.7, and its weighted LOO too high.
func TestValidationAllowsForHeavyWeights(t *testing.T) {
	const leverage = 0.8
	rng := seeded()
	want := distuv.Normal{Sigma: math.Sqrt(1 / (1 - leverage))}.LogProb(1)
	var misses []float64
	for range 100 {
		var v estimator.Validation
		logs := chainsOf(600, func(int) float64 {
			return distuv.UnitNormal.LogProb(1 - leverage - math.Sqrt(leverage)*rng.NormFloat64())
		})
		if err := v.Add(logs); err != nil {
			t.Fatal(err)
		}
		if loo, ok := v.LOO().Get(); ok {
			misses = append(misses, (loo.Value-want)/loo.Error)
		}
	}
	within(t, "the misses, in stated errors", math.Sqrt(stat.MomentAbout(2, misses, 0, nil)), 1.2, 0.6)
}
