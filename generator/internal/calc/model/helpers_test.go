package model

import (
	"maps"
	"math"
	"slices"
	"testing"

	"urok/generator/internal/calc/expression"
)

func number(x float64) Datum { return Datum{Value: expression.Scalar(x)} }

func list(numbers ...float64) Datum { return Datum{Value: expression.Vector(numbers)} }

func labels(texts ...string) Datum { return Datum{expression.Value{IsList: true}, texts} }

func scopeOf(data Data) Scope {
	return Scope{Has: func(name string) bool { _, ok := data[name]; return ok }, Names: slices.Sorted(maps.Keys(data))}
}

func parse(t testing.TB, text string, data Data) *Model {
	t.Helper()
	m, fault := Parse(text, scopeOf(data))
	if fault != nil {
		t.Fatalf("%s: %s", text, fault.Message)
	}
	return m
}

func solve(t testing.TB, text string, data Data, options Options) *Report {
	t.Helper()
	report, err := parse(t, text, data).Solve(t.Context(), data, options, Request{Level: 0.9}, "")
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return report
}

func within(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %.2g", name, got, want, tolerance)
	}
}

// table has a column of each kind.
var table = Data{
	"x":     list(-1.5, -0.4, 0.2, 0.9, 1.3, 2.1),
	"y":     list(-0.8, 0.3, 0.1, 1.7, 1.2, 2.9),
	"time":  list(0.4, 2.2, 0.9, 3.5, 1.1, 0.9),
	"share": list(0.2, 0.35, 0.6, 0.5, 0.8, 0.35),
	"k":     list(0, 1, 3, 2, 5, 3),
	"hit":   list(0, 1, 0, 1, 1, 1),
	"g":     labels("a", "b", "a", "c", "b", "c"),
	"votes": list(7, 2, 4),
	"n":     number(8),
}
