package inference

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/calc/model"
)

// A change point is summed by stretches, in several ways of writing it. Adding 0*tau*a hides them, and forces the plain sum.
func TestStretchesAgreeWithThePlainSum(t *testing.T) {
	const priors = "tau ~ integers(-2, 1); end ~ integers(1, 3); a ~ gamma(2, 1); b ~ gamma(3, 1); r = [a, b]; "
	for _, rate := range []string{
		"if(x < tau, a, b)",
		"r[if(x < tau, 0, 1)]",
		"if(x < tau, a, if(x < end, b, a*b))",
		"a + b*(x < tau) + mean(a*(x < tau))", // here the rows are not on their own
	} {
		var got [2][3]float64
		for i, hidden := range []string{"", " + 0*a*(tau + 9*end)"} {
			s, fault := Prepare(parse(t, priors+"k ~ poisson("+rate+hidden+"); hit ~ bernoulli(end/4)", table), table, Options{})
			if fault != nil {
				t.Fatalf("%s: %s", rate, fault.Message)
			}
			got[i][0] = s.Posterior(nil).LogDensity([]float64{0.7, 2.9}, got[i][1:])
		}
		if !floats.EqualApprox(got[0][:], got[1][:], 1e-12) {
			t.Errorf("%s: the density and its gradient are %v, want %v", rate, got[0], got[1])
		}
	}
}

func TestGradientThroughDiscreteUnknowns(t *testing.T) {
	for _, text := range []string{
		"z ~ bernoulli(p); y ~ normal(a*z + x, 1)",
		"z ~ integers(1, 3); u ~ uniform(0, z + p); y ~ normal(a + u, 1)",
		"z ~ categorical([p, 1 - p]); u ~ normal(z, p); y ~ normal(a + u, 1)",
		"k ~ mass(p^k*exp(a/(k + 1)), 0, inf)",
	} {
		checkGradient(t, "a ~ normal(0, 1); p ~ beta(2, 2); "+text)
	}
}

// Each k puts a peak of the same shape on m, so all are equally probable. The evidence is a Gaussian integral.
func TestNarrowPeaksThatADiscreteUnknownPlaces(t *testing.T) {
	const text = "k ~ choice([2, 5, 7.3]); m ~ uniform(0, 10); y ~ bernoulli(0.0001 + 0.9*exp(-((m - k)/0.001)^2))"
	report := solve(t, text, model.Data{"y": number(1)}, Options{})
	within(t, "the log evidence", report.LogEvidence.Value.Value, math.Log(0.0001+0.9*0.001*math.SqrtPi/10), 1e-5)
	for _, mass := range report.Quantities[0].Elements[0].Masses {
		within(t, "a probability", mass.Chance.Value, 1.0/3, 1e-3)
	}
}

// There are more peaks than are visited as a rule. Each adds the same Gaussian integral, if it lies within the prior.
func TestManyNarrowPeaks(t *testing.T) {
	const peak = "; m ~ uniform(0, 101); y ~ bernoulli(0.0001 + 0.9*%s)"
	data := model.Data{"y": number(1)}
	for text, peaks := range map[string]float64{
		fmt.Sprintf("k ~ integers(1, 100)"+peak, "exp(-((m - k)/0.001)^2)"): 1,
		fmt.Sprintf("k = seq(1, 100)"+peak, "sum(exp(-((m - k)/0.001)^2))"): 100,
	} {
		evidence := solve(t, text, data, Options{}).LogEvidence.Value.Value
		within(t, text, evidence, math.Log(0.0001+0.9*peaks*0.001*math.SqrtPi/101), 1e-5)
	}
	for _, text := range []string{
		fmt.Sprintf("k = seq(0, 100, n=9000)"+peak, "sum(exp(-((m - k)/1e-6)^2))"),
		fmt.Sprintf("k ~ integers(1, 100); w ~ uniform(0.5, 1)"+peak, "w*exp(-((m - k)/0.001)^2)"),
	} {
		wantError(t, text, data, "more peaks")
	}
}

// The mean of cᵍ is 1/(2 − c) below 2, and its sd is finite below √2. The sum for 1.9 is far from done at its cut.
func TestAMomentThatTheCutOfATailMovesIsWithheld(t *testing.T) {
	q := solve(t, "g ~ geometric(0.5); w = [2^g, 1.9^g, 1.5^g, 1.1^g]; rare = g >= 50", nil, Options{}).Quantities
	for i, want := range [][2]bool{{false, false}, {false, false}, {true, false}, {true, true}} {
		if e := q[1].Elements[i]; [2]bool{e.Mean.Reason == "", e.SD.Reason == ""} != want {
			t.Errorf("element %d has the mean %v and the sd %v", i, e.Mean, e.SD)
		}
	}
	within(t, "the mean", q[1].Elements[2].Mean.Value.Value, 2, 1e-4)
	sampled := solve(
		t,
		"g ~ geometric(0.5); w = 2^g; m ~ normal(0, 1); y ~ normal(m, 1)",
		model.Data{"y": number(1)},
		Options{Method: MCMC},
	)
	if mean := sampled.Quantities[1].Elements[0].Mean; mean.Reason == "" {
		t.Errorf("after sampling the mean is %v", mean)
	}
	rare := q[2].Elements[0].Mean.Value
	within(t, "a rare event", rare.Value, 0x1p-50, rare.Error)
}
