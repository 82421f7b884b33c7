package bind

import (
	"math"
	"slices"
	"testing"

	"urok/generator/internal/calc/expression"
)

// Moving these numbers one at a time would take hours.
func TestErrorsOfALongListTravel(t *testing.T) {
	const n, stdErr = 50_000, 0.5
	ones := Input{Value: expression.Vector(slices.Repeat([]float64{1}, n)), StdErrs: slices.Repeat([]float64{stdErr}, n)}
	for text, want := range map[string]float64{"sum(x)": n * stdErr, "x[0] - x[64]": 2 * stdErr, "3*x": 3 * stdErr} {
		compiled, err := expression.Compile(text, func(name string) bool { return name == "x" })
		if err != nil {
			t.Fatal(err)
		}
		got, fault := (&Expression{Compiled: compiled, Inputs: []Input{ones}}).Evaluate()
		if fault != nil || math.Abs(got.StdErrs[0]-want) > 1e-9*want {
			t.Errorf("%s has the error %v and the fault %v, want %v", text, got.StdErrs[:1], fault, want)
		}
	}
}
