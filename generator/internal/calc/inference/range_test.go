package inference

import (
	"errors"
	"fmt"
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
