package inference

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/model"
)

// The counts of 12 trials have the means 12·p.
func TestReplicatesOfAMultinomialHaveTheTrialsOfTheData(t *testing.T) {
	data := model.Data{"c": list(3, 4, 5)}
	g, fault := parse(t, "c ~ multinomial([0.5, 0.25, 0.25])", data).Build(data, model.GraphOptions{})
	if fault != nil {
		t.Fatal(fault)
	}
	node, uniforms := g.Replicate(g.Statements[0])
	program := autodiff.Compile(node)
	var firsts []float64
	for _, point := range stratified(1000, uniforms) {
		counts := program.Values(point)
		within(t, "the total", floats.Sum(counts), 12, 0)
		firsts = append(firsts, counts[0])
	}
	within(t, "the mean of the first count", stat.Mean(firsts, nil), 6, 0.01)
}

// Swapping x for 2 − x leaves each density as it is, so the mean is 1. The variance is (k + 1)/(k + 3).
func TestOwnDensityWithAnEvenPowerOfANegativeBase(t *testing.T) {
	x := solve(t, "k ~ choice([2, 4]); x ~ density((x - 1)^k, 0, 2)", nil, Options{}).Quantities[1].Elements[0]
	within(t, "the mean", x.Mean.Value.Value, 1, 2e-3)
	within(t, "the sd", x.SD.Value.Value, math.Sqrt((3.0/5+5.0/7)/2), 2e-3)

	// The density of 0.5 is (k + 1)/2 · 0.5^k.
	report := solve(t, "k ~ choice([2, 4]); y ~ density((y - 1)^k, 0, 2)", model.Data{"y": number(0.5)}, Options{})
	within(t, "the log evidence", report.LogEvidence.Value.Value, math.Log((1.5/4+2.5/16)/2), 1e-6)
}

func TestPredictionsRefuseParametersOutOfRange(t *testing.T) {
	data := model.Data{"s": number(7)}
	for law, want := range map[string]string{
		"multinomial(10, [w, w])": "the sum of p of multinomial must be 1",
		"flat(w, 0.5)":            "high − low of flat must be positive",
	} {
		m := parse(t, "w ~ beta(2, 2); s ~ binomial(10, w); c ~ "+law, data)
		if _, err := trySolve(t.Context(), m, data, Options{}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", law, err, want)
		}
	}
}

// With h fixed in all but name, x[0] is N(−5, 1) below 1, and x[1] the same from 0 to 1. The mean of that is
// −5 + (φ(5) − φ(6))/(Φ(6) − Φ(5)).
func TestListOfBoundsWithSomeInfinite(t *testing.T) {
	unit := distuv.UnitNormal
	bounded := -5 + (unit.Prob(5)-unit.Prob(6))/(unit.Survival(5)-unit.Survival(6))
	for text, want := range map[string][2]float64{
		"x ~ flat([-inf, 0], h)":    {-5, bounded},
		"x ~ flat([0, -inf], h)":    {bounded, -5},
		"x ~ flat(h - 1, [inf, 1])": {-5 + unit.Prob(5)/unit.Survival(5), bounded},
	} {
		report := solve(t, text+"; h ~ choice([1]); y ~ normal(x, 1)", model.Data{"y": list(-5, -5)}, Options{})
		for i, x := range report.Quantities[0].Elements {
			within(t, text, x.Mean.Value.Value, want[i], 2e-3)
		}
	}
}
