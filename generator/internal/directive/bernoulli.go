package directive

import (
	"math"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
)

// What the directives about successes and failures share.
var (
	successesParameter = parameter{name: "s", example: "7", doc: "the number of successes"}
	failuresParameter  = parameter{name: "f", example: "3", doc: "the number of failures"}
	priorParameter     = parameter{name: "prior", fallback: "uniform", doc: "beta(a,b), uniform or jeffreys"}

	// A shape counts pseudo-observations, and so has the limit of a count.
	shape = domain{"greater than 0 and at most 1000000000", func(x float64) bool { return 0 < x && x <= maxCount }}
)

func (a *arguments) counts() estimator.Counts {
	counts, err := estimator.NewCounts(a.number("s", count), a.number("f", count))
	a.refuse("s", err)
	return counts
}

// beta reads a Beta prior. The other forms that the caller accepts are named in the error.
func (a *arguments) beta(n syntax.Node, otherForms ...string) (prior estimator.Beta) {
	forms := listed(append([]string{"beta(a,b)", "uniform", "jeffreys"}, otherForms...), "or")
	name := syntax.Fold(n.Text)
	bare := n.Kind == syntax.Word || n.Kind == syntax.Call && len(n.Items) == 0
	known := []string{"beta", "uniform", "jeffreys"}
	for _, form := range otherForms {
		known = append(known, form[:strings.IndexByte(form, '(')])
	}
	switch {
	case n.Kind == syntax.Invalid, bare && name == "uniform":
	case bare && name == "jeffreys":
		prior = estimator.Jeffreys()
	case n.Kind == syntax.Call && name == "beta":
		if shapes, ok := a.callNumbers(n, []string{"a", "b"}, shape, shape); ok {
			var err error
			prior, err = estimator.NewBeta(shapes[0], shapes[1])
			a.refuseAt(n.Offset, err)
		}
	case n.Kind == syntax.String:
		a.fail(n.Offset, "write it without quotes", "the prior must be %s, not %s", forms, shown(n))
	case n.Kind != syntax.Word && n.Kind != syntax.Call, slices.Contains(known, name):
		a.fail(n.Offset, "", "the prior must be %s, not %s", forms, shown(n))
	default:
		message, fix := unknownName("prior", n.Text, known)
		if strings.HasPrefix(fix, "use ") {
			fix = "use " + forms
		}
		a.fail(n.Offset, fix, "%s", message)
	}
	return prior
}

func betaName(d estimator.Beta, loc *locale.Locale) string {
	a, b := d.Shapes()
	return "Beta(" + parameterList(exactly(a, loc), exactly(b, loc)) + ")"
}

// distributionName writes a call such as beta(2,2) as a textbook does.
func distributionName(call syntax.Node, loc *locale.Locale) string {
	var numbers []string
	for i, item := range call.Items {
		number := exactly(item.Value.Number, loc)
		switch {
		case call.Text == "normal" && (item.Name == "sd" || item.Name == "" && i == 1):
			number = squared(number)
		case item.Name != "" && item.Name != "var":
			number = item.Name + " = " + number
		}
		numbers = append(numbers, number)
	}
	inside := parameterList(numbers...)
	if call.Text == "point" {
		return "θ = " + inside
	}
	return map[string]string{"beta": "Beta", "normal": "N", "uniform": "U"}[call.Text] + "(" + inside + ")"
}

func squared(number string) string {
	if strings.Contains(number, "×") {
		number = "(" + number + ")"
	}
	return number + "²"
}

// bulk is where nearly all of a distribution lies.
func bulk(d estimator.Beta) chart.Range {
	reach := 5 * d.StdDev()
	return chart.Range{Min: max(d.Mean()-reach, 0), Max: min(d.Mean()+reach, 1)}
}

// zoom is the part of [0, 1] to show. It is the whole until the counts are large and the curves
// narrow, so that a reader first sees them narrowing. map.js does the same.
func zoom(posterior estimator.Beta, others ...estimator.Beta) chart.Range {
	window := bulk(posterior)
	for _, d := range others {
		window = window.Union(bulk(d))
	}
	if a, b := posterior.Shapes(); a+b <= 110 || window.Max-window.Min > 0.25 {
		return chart.Range{Min: 0, Max: 1}
	}
	return window
}

// summit is where a density is highest or, if it grows without bound, a point near that end of the window.
// map.js does the same.
func summit(d estimator.Beta, window chart.Range) float64 {
	a, b := d.Shapes()
	switch {
	case a < 1 && a <= b:
		return window.Max / 100
	case b < 1:
		return 1 - (1-window.Min)/100
	}
	return d.Mode().Value // a flat density is as high at 0 as anywhere
}

func density(logDensity func(float64) float64) func(float64) float64 {
	return func(x float64) float64 { return math.Exp(logDensity(x)) }
}
