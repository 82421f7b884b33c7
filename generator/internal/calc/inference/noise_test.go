package inference

import (
	"math"
	"testing"

	"urok/generator/internal/calc/model"
)

// meansOnGrid integrates two spreads, each with the prior halfnormal(2), by the midpoint rule.
func meansOnGrid(logLikelihood func(first, second float64) float64) (means [2]float64) {
	const step, end = 0.04, 10.0
	total := 0.0
	for a := step / 2; a < end; a += step {
		for b := step / 2; b < end; b += step {
			weight := math.Exp(logLikelihood(a, b) - (a*a+b*b)/8)
			total, means[0], means[1] = total+weight, means[0]+a*weight, means[1]+b*weight
		}
	}
	return [2]float64{means[0] / total, means[1] / total}
}

func TestModelsThatCanFitTheirDataExactly(t *testing.T) {
	y := []float64{0.3, 1.9, 0.8, 2.6, 3.9, 2.7, 4.4, 3.1}
	// Kalman's filter gives both likelihoods: a walk has steps, and groups of one row have more noise.
	filter := func(step, noise float64) (log float64) {
		mean, variance := 0.0, 100.0
		for _, x := range y {
			total := variance + noise*noise
			log -= (math.Log(total) + (x-mean)*(x-mean)/total) / 2
			mean, variance = mean+variance/total*(x-mean), variance*(1-variance/total)+step*step
		}
		return log
	}
	for text, logLikelihood := range map[string]func(q, s float64) float64{
		"t in 0..6; x[0] ~ normal(0, 10); x[t+1] ~ normal(x[t], q); y ~ normal(x, s)": filter,
		"m ~ normal(0, 10); x ~ normal(m, q, size=8); y ~ normal(x, var=s^2)": func(q, s float64) float64 {
			return filter(0, math.Hypot(q, s))
		},
	} {
		report := solve(t, "q ~ halfnormal(2); s ~ halfnormal(2); "+text, model.Data{"y": list(y...)}, Options{Seed: 1})
		for i, want := range meansOnGrid(logLikelihood) {
			got := report.Quantities[i].Elements[0].Mean.Value
			within(t, text+": "+report.Quantities[i].Name, got.Value, want, 4*got.Error)
		}
	}
}

// The density has a local mode at s = 4, and no bound where x is y and s goes to 0.
func TestNoiseThatCanVanishLeavesNoMAP(t *testing.T) {
	const text = "s ~ halfnormal(5); x ~ normal(0, 1, size=5); y ~ normal(x, s)"
	got := solve(t, text, model.Data{"y": list(5, -4, 3, -6, 4)}, Options{Seed: 1}).Quantities[0].Elements[0].MAP
	if got.Reason != Collapses {
		t.Errorf("the MAP is %v", got)
	}
}

func TestTheNeckIsWhereNoiseIsNothingBesideTheData(t *testing.T) {
	data := model.Data{"y": list(100, 300)}
	m := parse(t, "v ~ exponential(1); x ~ normal(0, 500, size=2); y ~ normal(x, var=v)", data)
	s, fault := Prepare(m, data, Options{})
	if fault != nil {
		t.Fatal(fault)
	}
	for variance, want := range map[float64]bool{1e-4: false, 1e-8: true} {
		if got := noisyDataOf(s.plain).isInNeck([]float64{100, 300, variance}); got != want {
			t.Errorf("at the variance %g: got %t", variance, got)
		}
	}
}
