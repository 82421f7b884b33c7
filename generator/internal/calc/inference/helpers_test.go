package inference

import (
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/model"
)

func number(x float64) expression.Value { return expression.Scalar(x) }

func list(numbers ...float64) expression.Value { return expression.Vector(numbers) }

func labels(texts ...string) expression.Value { return expression.Texts(texts) }

func scopeOf(data model.Data) model.Scope {
	return model.Scope{
		Has:   func(name string) bool { _, ok := data[name]; return ok },
		Names: slices.Sorted(maps.Keys(data)),
	}
}

func parse(t testing.TB, text string, data model.Data) *model.Model {
	t.Helper()
	m, fault := model.Parse(text, scopeOf(data))
	if fault == nil {
		m, fault = m.Unrolled(data)
	}
	if fault != nil {
		t.Fatalf("%s: %s", text, fault.Message)
	}
	return m
}

func trySolve(
	ctx context.Context,
	m *model.Model,
	data model.Data,
	options Options,
	store *cache.Cache,
) (*Report, error) {
	s, fault := Prepare(m, data, options)
	if fault != nil {
		return nil, fault
	}
	if err := s.Solve(ctx, store); err != nil {
		return nil, err
	}
	return s.Report(ctx, 0.9)
}

func solve(t testing.TB, text string, data model.Data, options Options) *Report {
	t.Helper()
	report, err := trySolve(t.Context(), parse(t, text, data), data, options, nil)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return report
}

func wantError(t *testing.T, text string, data model.Data, want string) {
	t.Helper()
	_, err := trySolve(t.Context(), parse(t, text, data), data, Options{}, nil)
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: got %v, want an error with %q", text, err, want)
	}
}

func within(t *testing.T, name string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %v, want %v ± %.2g", name, got, want, tolerance)
	}
}

// table has a column of each kind.
var table = model.Data{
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
