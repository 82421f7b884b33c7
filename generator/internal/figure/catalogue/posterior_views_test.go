package catalogue_test

import (
	"bytes"
	"encoding/csv"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"urok/generator/internal/figure/directive"
	"urok/generator/internal/testkit/figuretest"
)

// series reads the last two cells of the CSV's rows of a name.
func series(t *testing.T, f *directive.Figure, name string) map[float64]float64 {
	t.Helper()
	points := map[float64]float64{}
	for _, row := range figuretest.Must(csv.NewReader(bytes.NewReader(f.CSV())).ReadAll()) {
		if row[0] == name {
			value, _ := strconv.ParseFloat(row[2], 64) // a rule has none
			points[figuretest.Must(strconv.ParseFloat(row[1], 64))] = value
		}
	}
	if len(points) == 0 {
		t.Fatalf("the file has no %s", name)
	}
	return points
}

func TestCheckOfOneNumber(t *testing.T) {
	// After 2 of 2 under a flat prior, two more trials give 0, 1 and 2 with the chances 0.1, 0.3 and 0.6.
	f := run(t, `posterior s=2 view=check(s) model="p ~ beta(1, 1); s ~ binomial(2, p)"`)
	for k, chance := range []float64{0.1, 0.3, 0.6} {
		if got := series(t, f, "повторы по модели")[float64(k)]; math.Abs(got-chance) > 0.03 {
			t.Errorf("%d successes have the chance %g, want %g", k, got, chance)
		}
	}
	wantAll(t, string(f.CSV()), "наблюдалось 2,2,")

	f = run(t, `posterior y=[1,5,3] view=check(y, max) model="m ~ normal(0, 9); y ~ normal(m, 1)"`)
	wantAll(t, body(f), "наблюдалось 5", "max(y)")
}

func TestCheckOfRows(t *testing.T) {
	// The replicates are normal, with the mean 2 and the variance 1 + 1/3.
	f := run(t, `posterior y=[1,2,3] view=check(y) model="m ~ flat(); y ~ normal(m, 1)"`)
	for row, high := range series(t, f, "интервал прогноза 95 %.high") {
		if want := 2 + 1.96*math.Sqrt(4.0/3); math.Abs(high-want) > 0.15 {
			t.Errorf("the interval of row %g ends at %g, want %g", row, high, want)
		}
	}

	f = run(t, `posterior y="concat(rep(0, 20), rep(4, 20))" view=check(y) model="m ~ flat(0); y ~ poisson(m)"`)
	// About 40 × 2/e² = 10.8 rows would be 1.
	seen, expected := series(t, f, "данные"), series(t, f, "интервал прогноза 95 %")
	if seen[-0.5] != 20 || seen[0.5] != 0 ||
		math.Abs(expected[1]-10.5) > 1.5 {
		t.Errorf("the counts are %v, against %v", seen, expected)
	}

	f = run(t, `posterior y="seq(0, 1, n=50)" view=check(y) model="m ~ flat(); y ~ normal(m, 0.3)"`)
	for _, name := range []string{"данные", "повторы по модели.30"} {
		density := series(t, f, name)
		xs := slices.Sorted(maps.Keys(density))
		if area := floats.Sum(slices.Collect(maps.Values(density))) * (xs[1] - xs[0]); math.Abs(area-1) > 0.03 {
			t.Errorf("the density of %s has the area %g", name, area)
		}
	}
}

func TestGraph(t *testing.T) {
	for model, want := range map[string]string{
		"m ~ normal(0, k); y ~ normal(m, 1); next ~ normal(m, 1)":                          "m → y; m → next",
		"m ~ normal(0, k); a[g] ~ normal(m, 1); mu = a[g] + x; y ~ normal(mu, 1)":          "m → a; a → mu; x → mu; mu → y",
		"t in 1..2; z[0] ~ normal(0, k); z[t] ~ normal(z[t-1], 1); y[t] ~ normal(z[t], 1)": "z[t−1] → z[t]; z[t] → y[t]",
		"t in 1..2; a ~ normal(0, k); y[t] ~ normal(a*y[t-1], 1)":                          "a → y[t]; y[&lt;t] → y[t]",
	} {
		data := "y=[1,2,4] k=2"
		if strings.Contains(model, "[g]") {
			data += " g=[a,b,a] x=[0,1,2]"
		}
		page := body(run(t, `posterior view=graph `+data+` model="`+model+`"`))
		wantAll(t, page, "Схема модели: "+want+".")
		if strings.Contains(model, "[g]") {
			wantAll(t, page, ">g × 2<", ">× 3<")
		}
	}
}

func TestViewsThatCannotBeDrawn(t *testing.T) {
	for view, want := range map[string]string{
		"check(m)": "m does not", "check(y, mode)": "one of mean", "check(y, sd)": "one number", "graph(m)": "takes no names",
	} {
		_, faults := try(`posterior y=1 model="m ~ normal(0, 1); y ~ normal(m, 1)" view=`+view, russian)
		if len(faults) != 1 || !strings.Contains(faults[0].Message, want) {
			t.Errorf("%s gives %+v, want %q", view, faults, want)
		}
	}
}

func TestDiscreteUnknownHasExactBars(t *testing.T) {
	// The chances are as 1/2 to 1/3.
	f := run(t, `posterior y=2 model="N ~ integers(1, 3); y ~ integers(1, N)"`)
	if got := series(t, f, "апостериорное"); !near(got[2], 0.6, 1e-9) || !near(got[3], 0.4, 1e-9) {
		t.Errorf("the bars are %v", got)
	}
}
