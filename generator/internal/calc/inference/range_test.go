package inference

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/model"
)

// Of n trials, 7 in 10 succeed. The greatest likelihood is 10⁻²⁶⁵ for 1,000, 10⁻³⁰⁸ for 1,160, and 10⁻³⁹⁸ for 1,500.
func TestAProductOutOfRangeIsRefused(t *testing.T) {
	const text = "t in 0..%d - 1; q ~ beta(1, 1); a[0] = 1; a[t+1] = a[t]*if(t < %[1]d*0.7, q, 1 - q); " +
		"target += log(last(a))"
	q := solve(t, fmt.Sprintf(text, 1000), nil, Options{}).Quantities[0].Elements[0]
	within(t, "the mean", q.Mean.Value.Value, 701.0/1002, 1e-6)
	for _, n := range []int{1160, 1500, 3000} {
		_, err := trySolve(t.Context(), parse(t, fmt.Sprintf(text, n), nil), nil, Options{}, nil)
		if fix := fixOf(err); !strings.Contains(fix, model.RangeFix) {
			t.Errorf("%d: got %v, with the fix %q", n, err, fix)
		}
	}
}

func TestSimulationRefusesTheLogOfAnUnderflow(t *testing.T) {
	m := parse(t, "t in 0..1999; u ~ uniform(0.6, 0.65); w[0] = 1; w[t+1] = w[t]*u; growth = log(last(w))", nil)
	if _, err := Simulate(t.Context(), m, nil, 2, 1); fixOf(err) != model.RangeFix {
		t.Errorf("got %v", err)
	}
}

func fixOf(err error) string {
	if fault, ok := errors.AsType[*diag.Fault](err); ok {
		return fault.Fix
	}
	return ""
}

// Each of these posteriors would end where a number overflows, underflows or rounds to 1, well before its true mass.
func TestAPosteriorThatFloat64CutsOffIsRefused(t *testing.T) {
	data := model.Data{"y": list(1, 2, 1.5, 3, 2, 55), "k": list(143, 141, 142), "miss": number(0), "many": number(745)}
	for text, want := range map[string]string{
		"m ~ normal(0, 10); target += log(normal(y, m, 1) + normal(y, m + 3, 1))":             "limit of float64",
		"m ~ gamma(2, 0.01); target += log(m^k*exp(-m)/factorial(k))":                         "limit of float64",
		"m ~ density(prod(normal(rep(0, 801), m, 1)), -10, 10)":                               "limit of float64",
		"m ~ gamma(2, 0.002); many ~ mass(exp(-m)*m^many/factorial(many), 0, inf)":            "limit of float64",
		"a ~ exponential(0.01); target += log(gamma(2*a)/(gamma(a)*gamma(a))) + a*log(0.245)": "limit of float64",
		"m ~ normal(0, 30); p = sigmoid(m); target += (1 - p)*log(1 - p)":                     "is undefined",
		"m ~ normal(0, 0.5); miss ~ bernoulli(cdf(normal(m, 1), 15))":                         "too near 1",
		"m ~ normal(0, 0.5); F = cdf(normal(m, 1), 15); target += log(1 - F)":                 "too near 1",
	} {
		wantError(t, text, data, want)
	}
}

// The posterior is beta(501, 571), and its kernel is 10⁻³²¹ at most.
func TestLargePowersAreTakenInLogs(t *testing.T) {
	for _, text := range []string{
		"p ~ density(p^500*(1 - p)^570, 0, 1)",
		"p ~ uniform(0, 1); target += log(p^500*(p - 1)^570)",
	} {
		p := solve(t, text, nil, Options{}).Quantities[0].Elements[0]
		within(t, text, p.SD.Value.Value, math.Sqrt(501.0*571/1073)/1072, 1e-7)
	}
}

func TestADensityThatGoesNegativeIsRefused(t *testing.T) {
	for _, text := range []string{
		"z ~ density(w*normal(z, 0, 1) + normal(z, 3, 1), -inf, inf)",
		"z ~ density(1 + w*z, -1, 1)",
		"z ~ mass(1 + w*z, -1, 1)",
		"share ~ density(1 + w*share, -1, 1)",
	} {
		wantError(t, "w ~ normal(1, 1); y ~ normal(w, 1); "+text, table, "must be 0 or more")
	}
}

// sigmoid(m) and sigmoid(−m) sum to 1, so the evidence is ½. It is 1 in float64 from m = 37 on.
func TestDataOfZeroSwitchALogOff(t *testing.T) {
	const text = "m ~ normal(0, 100); p = sigmoid(m); target += y*log(p) + (1 - y)*log(1 - p)"
	evidence := solve(t, text, model.Data{"y": number(1)}, Options{}).LogEvidence.Value.Value
	within(t, "the log evidence", evidence, math.Log(0.5), 1e-6)
}

// Past 3 no value of z allows u, which leaves their sum undefined. The prior mean of u is half that of z.
func TestTheEndOfAPriorIsNoLimitOfFloat64(t *testing.T) {
	const text = "z ~ integers(1, 3); u ~ density(u < z, 0, 10); y ~ normal(u, 1000)"
	u := solve(t, text, model.Data{"y": number(1)}, Options{}).Quantities[1].Elements[0]
	within(t, "the mean", u.Mean.Value.Value, 1, 1e-3)
}

// The posterior is gamma(0.001, 1.001), whose quantiles lie hundreds of orders apart.
func TestAVagueGammaPriorTakesACountOfZero(t *testing.T) {
	s := solve(t, "l ~ gamma(0.001, 0.001); k ~ poisson(l)", model.Data{"k": number(0)}, Options{})
	within(t, "the mean", s.Quantities[0].Elements[0].Mean.Value.Value, 0.001/1.001, 1e-9)
}
