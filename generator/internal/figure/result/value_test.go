package result

import (
	"math"
	"testing"
)

func TestAnErrorLimitsTheDigits(t *testing.T) {
	for _, c := range []struct{ stdErr, want, unit float64 }{
		{0, 1.23457, 1e-5}, {1e-9, 1.23457, 1e-5}, {0.0004, 1.235, 0.001}, {0.04, 1.2, 0.1}, {7, 0, 10},
	} {
		v := Value{Numbers: []float64{1.234567}, StdErrs: []float64{c.stdErr}}
		if x, unit := v.Rounded(0, 6); x != c.want || math.Abs(unit/c.unit-1) > 1e-9 {
			t.Errorf("with the error %g: got %g in units of %g, want %g and %g", c.stdErr, x, unit, c.want, c.unit)
		}
	}
}

func TestAProbabilityThatItsErrorHidesIsABound(t *testing.T) {
	v := Value{Numbers: []float64{3e-5, 0.3}, StdErrs: []float64{2e-4, 2e-4}, Bounded: true}
	if bound, ok := v.Bound(0); !ok || bound != 7e-4 { // three errors above it, rounded up
		t.Errorf("got %g, %t", bound, ok)
	}
	if bound, ok := v.Bound(1); ok {
		t.Errorf("0.3 has the bound %g", bound)
	}
}
