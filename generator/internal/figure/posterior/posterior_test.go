package posterior

import (
	"math"
	"reflect"
	"testing"

	"urok/generator/internal/base/cache"
	"urok/generator/internal/calc/expression"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
)

func TestCacheKeepsDrawsUntilModelOrDataChange(t *testing.T) {
	t.Parallel()
	store := cache.Open("")
	const regression = "a ~ normal(0, 5); b ~ normal(0, 5); s ~ exponential(1); y ~ normal(a + b*x, s)"
	pairs := func(y ...float64) model.Data {
		return model.Data{"x": expression.Vector([]float64{-1.5, -0.4, 0.2, 0.9, 1.3, 2.1}), "y": expression.Vector(y)}
	}
	table, entries := pairs(-0.8, 0.3, 0.1, 1.7, 1.2, 2.9), 0
	// A sampled model has two entries: its draws, and a report for each request.
	expect := func(added int, text string, data model.Data, seed uint64, request Request) *Viewed {
		t.Helper()
		m, fault := model.Parse(text, model.Scope{Has: func(name string) bool { return data[name].IsList() }})
		if fault != nil {
			t.Fatal(fault.Message)
		}
		report, err := Solve(t.Context(), m, data, inference.Options{Seed: seed, Draws: 400}, request, store)
		if entries += added; err != nil || store.Added() != entries {
			t.Fatalf("%d entries, want %d (%v)", store.Added(), entries, err)
		}
		return report
	}
	usual := Request{Level: 0.9}
	first := expect(2, regression, table, 1, usual)
	if again := expect(0, regression, table, 1, usual); !reflect.DeepEqual(again.Quantities, first.Quantities) {
		t.Error("the cached report differs")
	}
	traced := expect(1, regression, table, 1, Request{Level: 0.9, Views: []View{{Kind: TraceView}}})
	if !reflect.DeepEqual(traced.Quantities, first.Quantities) {
		t.Error("the report from cached draws differs")
	}
	expect(2, regression, table, 2, usual)
	expect(2, regression+"; c = a + b", table, 1, usual)
	expect(2, regression, pairs(0.4, 2.2, 0.9, 3.5, 1.1, 0.9), 1, usual)
}

// With m at about 10 within 0.001, each row's replicates have their median at m + t.
func TestCheckGathersEveryStatementOfItsData(t *testing.T) {
	t.Parallel()
	data := model.Data{"y": expression.Vector([]float64{10, 11, 12, 13})}
	m, fault := model.Parse("t in 1..3; m ~ normal(10, 0.001); y[0] ~ normal(m, 1); "+
		"y[t] ~ truncated(normal(m + t, 1), 0, inf)", model.Scope{Has: func(name string) bool { return name == "y" }})
	if fault == nil {
		m, fault = m.Unrolled(data)
	}
	if fault != nil {
		t.Fatal(fault.Message)
	}
	request := Request{Level: 0.9, Views: []View{{Kind: CheckView, Picks: []Pick{{Name: "y"}}}}}
	viewed, err := Solve(t.Context(), m, data, inference.Options{}, request, cache.Open(""))
	if err != nil {
		t.Fatal(err)
	}
	medians := viewed.Pictures[0].Check.Medians
	if len(medians) != 4 {
		t.Fatalf("got %d rows, want 4", len(medians))
	}
	for row, median := range medians {
		if math.Abs(median.Y-10-float64(row)) > 0.1 {
			t.Errorf("row %d has the median %v", row, median.Y)
		}
	}
}
