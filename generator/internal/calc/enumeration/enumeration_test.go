package enumeration

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
)

var call, constant = autodiff.Call, autodiff.Constant

// pairs has a from 1 to 3, and b from a to 3.
func pairs(t *testing.T) (c *Table, a, b *autodiff.Node) {
	t.Helper()
	c, a, b = &Table{Rows: [][]float64{nil}}, autodiff.Pending(1), autodiff.Pending(1)
	_, errA := c.Extend(a, Support{Atoms: constant(3, 1, 2, 1)}, estimator.Reals())
	_, errB := c.Extend(b, Support{Low: a, High: constant(math.Inf(1))}, estimator.Domain{High: 3.5})
	if err := errors.Join(errA, errB); err != nil {
		t.Fatal(err)
	}
	return c, a, b
}

func TestARangeFollowsEarlierVariables(t *testing.T) {
	c, _, _ := pairs(t)
	if want := [][]float64{{1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}}; !reflect.DeepEqual(c.Rows, want) {
		t.Errorf("got %v, want %v", c.Rows, want)
	}
	for high, want := range map[*autodiff.Node]error{
		constant(math.Inf(1)): ErrEndless, autodiff.Input(0, 1): ErrEndless, constant(MaxRows / 5): ErrTooMany,
	} {
		_, err := c.Extend(autodiff.Pending(1), Support{Low: constant(1), High: high}, estimator.Reals())
		if !errors.Is(err, want) || len(c.Rows) != 6 {
			t.Errorf("up to %v: got %v and %d rows, want %v", high.Constant, err, len(c.Rows), want)
		}
	}
}

// Of the rows 1, 2 and 3, those from a to b have the log x times their number, and the others −1.
func TestBothSumsGiveEachCombinationItsLog(t *testing.T) {
	c, a, b := pairs(t)
	rows := constant(1, 2, 3)
	isInside := call("and", call(">=", rows, a), call("<=", rows, b))
	each := call("if", isInside, call("*", autodiff.Input(0, 1), rows), constant(-1))
	for name, logs := range map[string]*autodiff.Node{"plain": c.LogsOf(each), "by regimes": c.LogsOfRegimes(each)} {
		got, want := autodiff.Compile(logs).Values([]float64{10}), []float64{8, 29, 60, 18, 49, 28}
		slope := []float64{0}
		if autodiff.Compile(autodiff.Sum(logs)).Evaluate([]float64{10}, slope); !floats.Equal(got, want) || slope[0] != 20 {
			t.Errorf("%s: got %v with the total slope %v, want %v and 20", name, got, slope[0], want)
		}
	}
}
