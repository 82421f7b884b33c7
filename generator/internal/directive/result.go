package directive

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/locale"
)

// Reasons for a null value, beside the estimator's. Each has the string why.REASON.
const (
	notFinite estimator.Reason = "not_finite"
	noWeight  estimator.Reason = "no_weight"
)

// termOf gives the linked term of the values that have one.
var termOf = map[string]chart.Role{
	"mle": chart.Likelihood, "loglik_peak": chart.Likelihood, "next_mle": chart.Likelihood, "w_mle": chart.Likelihood,
	"map": chart.Posterior, "logpost_peak": chart.Posterior, "w_map": chart.Posterior,
	"prior_weight": chart.Prior, "log_evidence": chart.Evidence,
}

// result is what a directive computes from one set of arguments.
type result struct {
	values []value
	prior  string // for the table's first row, where the arguments alone could be misread
	draw   func() []chart.Panel
	widget *mapWidget
	// curves is what the CSV file holds beside the values, when they do not describe the figure.
	curves      func() []chart.Line
	fixedCurves bool // no sweep changes them, so the file has them once
}

// value is a named number, list or matrix.
type value struct {
	name     string
	labelArg string           // fills {0} of the string value.NAME
	numbers  []float64        // NaN where null; a matrix by rows
	why      estimator.Reason // for the nulls
	index    *index           // nil for a scalar
	matrix   bool
	absent   bool // the list as a whole is null
}

// index names the elements of lists. The lists that share one share a table.
type index struct {
	title string
	names []string
}

func (r result) find(name string) *value {
	if i := slices.IndexFunc(r.values, func(v value) bool { return v.name == name }); i >= 0 {
		return &r.values[i]
	}
	return nil
}

func scalar(name string, x float64) value {
	return list(name, nil, []float64{x})
}

func maybe(name string, x estimator.Maybe[float64]) value {
	return maybeList(name, nil, []estimator.Maybe[float64]{x})
}

func list(name string, over *index, xs []float64) value {
	v := value{name: name, index: over, numbers: slices.Clone(xs)}
	for i, x := range xs {
		switch {
		case math.IsNaN(x) || math.IsInf(x, 0):
			v.numbers[i], v.why = math.NaN(), notFinite
		case x == 0:
			v.numbers[i] = 0 // not -0
		}
	}
	return v
}

func maybeList(name string, over *index, xs []estimator.Maybe[float64]) value {
	numbers := make([]float64, len(xs))
	var why estimator.Reason
	for i, x := range xs {
		numbers[i], why = orNaN(x), cmp.Or(why, x.Reason)
	}
	v := list(name, over, numbers)
	v.why = cmp.Or(why, v.why)
	return v
}

func absentList(name string, over *index, why estimator.Reason) value {
	return value{name: name, index: over, numbers: slices.Repeat([]float64{math.NaN()}, len(over.names)), why: why, absent: true}
}

// labelled returns v with the text for the slot in its label.
func (v value) labelled(arg string) value {
	v.labelArg = arg
	return v
}

func (v value) label(loc *locale.Locale) string {
	return loc.T("value."+v.name, v.labelArg)
}

// reason says in words why element i is null, or is "".
func (v value) reason(i int, loc *locale.Locale) string {
	if !math.IsNaN(v.numbers[i]) {
		return ""
	}
	return explain(v.why, loc)
}

func explain(why estimator.Reason, loc *locale.Locale) string {
	return loc.T("why." + string(why))
}

func orNaN(x estimator.Maybe[float64]) float64 {
	if x.Reason != "" {
		return math.NaN()
	}
	return x.Value
}

// exactly writes a number that the author gave, unrounded.
func exactly(x float64, loc *locale.Locale) string {
	return loc.Number(x, locale.MaxDigits)
}

// separator stands between numbers in a row.
func separator(loc *locale.Locale) string {
	if loc.DecimalComma {
		return "; "
	}
	return ", "
}

// parameterList joins a distribution's parameters as textbooks do: Beta(2, 2), but Beta(0,5; 0,5).
func parameterList(numbers ...string) string {
	if strings.Contains(strings.Join(numbers, ""), ",") {
		return strings.Join(numbers, "; ")
	}
	return strings.Join(numbers, ", ")
}

func indexOfNumbers(title string, xs []float64, loc *locale.Locale) *index {
	over := &index{title: title}
	for _, x := range xs {
		over.names = append(over.names, exactly(x, loc))
	}
	return over
}

// upTo is 0, 1, …, n−1.
func upTo(n int) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = float64(i)
	}
	return xs
}

func points(xs, ys []float64) []chart.Point {
	ps := make([]chart.Point, len(xs))
	for i := range ps {
		ps[i] = chart.Point{X: xs[i], Y: ys[i]}
	}
	return ps
}

func constant(y float64) func(float64) float64 {
	return func(float64) float64 { return y }
}
