package model

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/expression"
)

var given = Data{
	"y": expression.Vector([]float64{3, 1, 4, 1.5}), "g": expression.Texts([]string{"B", "D", "B", "D"}),
	"F":               expression.Array([]float64{1, 1, 0, 1}, 2, 2),
	"Часы подготовки": expression.Vector([]float64{4, 9, 6, 1}),
}

func scopeOf(data Data) Scope {
	return Scope{Has: func(name string) bool { _, ok := data[name]; return ok }, Names: slices.Sorted(maps.Keys(data))}
}

// iterate gives the name "end" of a model.
func iterate(ctx context.Context, text string) (expression.Value, error) {
	m, fault := Parse(text, scopeOf(given))
	if fault != nil {
		return expression.Value{}, fault
	}
	all, err := m.Iterate(ctx, given, 1)
	if at := slices.IndexFunc(all, func(c Computed) bool { return c.Name == "end" }); at >= 0 {
		return all[at].Value, err
	}
	return expression.Value{}, err
}

func near(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-11*math.Abs(b) }

var recurrences = map[string][]float64{
	"t in 2..7; f[0] = 0; f[1] = 1; f[t] = f[t-1] + f[t-2]; end = f":           {0, 1, 1, 2, 3, 5, 8, 13},
	"t in 0..3; end[t] = 10*t; end[2] = -1":                                    {0, 10, -1, 30},
	"t in 0..len(y)-1; s[-1] = 0; s[t] = s[t-1] + y[t]; end = [s[0], last(s)]": {3, 9.5},
	"t in 1..3; z[t] = t^2; end = [z[1], z[argmax(z)], len(z)]":                {1, 9, 3},
	"n = 3; t in 0..n-1; b[n] = 1; b[n-t-1] = 2*b[n-t]; end = b":               {8, 4, 2, 1},
	"t in 0..2; end[3] = 1; end[t] = 2*end[t+1]":                               {8, 4, 2, 1},
	"end[t] = a[t] + 1; a[t] = 2*t; t in 0..1":                                 {1, 3},
	"t in 0..2; P[0] = eye(2); P[t+1] = F @ P[t] @ transpose(F); end = P[3]":   {10, 3, 3, 1},
	"t in 0..1; x[0] = [1, 2]; x[t+1] = F @ x[t]; v[t] = x[t, 0]; end = v":     {1, 3},
	"t in 0..3; end[t] = if(g[t] == 'B', `Часы подготовки`[t], 0)":             {4, 0, 6, 0},
	"m[g] = 2*(g == 'D'); d = m[D] - m[B]; end = concat(d, m[g])":              {2, 0, 2, 0, 2},
}

func TestIterate(t *testing.T) {
	for text, want := range recurrences {
		if got, err := iterate(t.Context(), text); err != nil || !slices.EqualFunc(got.Numbers, want, near) {
			t.Errorf("%s: got %v, %v; want %v", text, got.Numbers, err, want)
		}
	}
}

func TestUnrollingGivesTheSame(t *testing.T) {
	for text, want := range recurrences {
		m, _ := Parse(text, scopeOf(given))
		m, fault := m.Unrolled(given)
		if fault != nil {
			t.Fatalf("%s: %s", text, fault.Message)
		}
		g, fault := m.Build(given, GraphOptions{})
		if fault != nil {
			t.Fatalf("%s: %s", text, fault.Message)
		}
		if got := g.Values[m.Named["end"]].Constant; !slices.EqualFunc(got, want, near) {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

// Rounding errors grow in a chaotic map. Were their bound kept from step to step, 1 − x would soon pass for 0.
func TestALongRecurrenceIsPlainArithmetic(t *testing.T) {
	want := 0.3
	for range 500 {
		want = float64(3.9*want) * (1 - want)
	}
	got, err := iterate(t.Context(), "t in 0..499; x[0] = 0.3; x[t+1] = 3.9*x[t]*(1 - x[t]); end = last(x)")
	if err != nil || got.Numbers[0] != want {
		t.Errorf("got %v, %v; want %v", got.Numbers, err, want)
	}
}

func TestOneDrawAtEachStepIsAListOfDraws(t *testing.T) {
	for _, law := range []string{"normal(1, var=4", "poisson(3", "integers(1, 6", "choice(y", "beta(2, 3"} {
		steps, err := iterate(t.Context(), "end[t] ~ "+law+"); t in 0..9")
		list, _ := iterate(t.Context(), "end ~ "+law+", size=10)")
		if err != nil || len(steps.Numbers) != 10 || !slices.Equal(steps.Numbers, list.Numbers) {
			t.Errorf("%s): got %v and %v, %v", law, steps.Numbers, list.Numbers, err)
		}
	}
}

func TestFaultsOfRecurrences(t *testing.T) {
	for marked, want := range map[string]string{
		"t in 0..5; x[t] = ‸x[t-1] + 1":                      "give it a starting value: x[-1] = 0",
		"t in 0..5; x[t] = t; a = ‸x[6]":                     "the last element is x[5]",
		"t in 0..5; ‸x[t] = 1; x[t+1] = 2":                   "x[1] is defined twice",
		"t in 0..5; x[t] = 1; ‸x = 2":                        "already has a statement",
		"t in 0..5; x = 2; ‸x[t] = 1":                        "already has a statement",
		"t in 0..5; x[t] = 1; a = 2*‸t":                      "only in a statement that has it on its left",
		"‸t in 0..5; a = 1":                                  "no statement has t on its left",
		"t in 0..5; ‸i in 0..2; x[t] = i":                    "one index",
		"t in ‸5..0; x[t] = 1":                               "only rises",
		"t in 0..‸2.5; x[t] = 1":                             "whole number",
		"t in 0..len(‸x); x[t] = 1":                          "the steps cannot depend on x",
		"t in 0..2; x[0] = 0; ‸x[t+1] = x[t] + y":            "x[1] is a list of 4, but x[0] is a single number",
		"t in 0..2; ‸a[t] = b[t]; b[t] = a[t]":               "a[0] → b[0] → a[0]",
		"t in 0..2; z[t] ~ normal(0, ‸1 - t)":                "but it is 0, at t = 1",
		"t in 0..2; ‸y[t] ~ normal(0, 1)":                    "has a value already",
		"b[‸0] = 1":                                          "t in 0..9",
		"t in 0..‸1e9; x[t] = 1":                             "the limit of 1000000",
		"t in 0..2; x[‸t*1e9] = 1":                           "at most 1000000",
		"t in 0..5000; b[5001] = 1; ‸b[t] = b[t+1]":          "count from the end",
		"t in 0..‸99999; x[t] = sum(seq(1, 50000)[0]*y) + t": "more work than urok allows",
	} {
		_, err := iterate(t.Context(), strings.Replace(marked, "‸", "", 1))
		fault, _ := errors.AsType[*diag.Fault](err)
		if fault == nil || fault.Offset != strings.Index(marked, "‸") ||
			!strings.Contains(fault.Message+"; "+fault.Fix, want) {
			t.Errorf("%s: got %#v, want %q", marked, fault, want)
		}
	}
}

func TestIterateStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := iterate(ctx, "t in 0..9; x[t] = t"); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkIterate(b *testing.B) {
	for name, text := range map[string]string{
		"logistic": "t in 0..99999; x[0] = 0.3; x[t+1] = 3.9*x[t]*(1 - x[t])",
		"Metropolis": `t in 0..99999; x[0] = 0.5; z[t] ~ normal(x[t], 0.2); u[t] ~ uniform(0, 1)
			x[t+1] = if(u[t]*beta(x[t], 9, 5) < beta(z[t], 9, 5), z[t], x[t])`,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := iterate(b.Context(), text); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
