package catalogue

import (
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// trials are the parameters that the directives about successes and failures share.
type trials struct{ s, f float64 }

func (t *trials) with(others ...bind.Parameter) []bind.Parameter {
	return append([]bind.Parameter{
		bind.Required("s", "7", "the number of successes", bind.Into(&t.s, bind.Count)),
		bind.Required("f", "3", "the number of failures", bind.Into(&t.f, bind.Count)),
	}, others...)
}

func (t *trials) counts() estimator.Counts {
	counts, _ := estimator.NewCounts(t.s, t.f) // counts are what it takes
	return counts
}

func betaPrior(field *bind.Prior) bind.Parameter {
	return bind.Defaulted("prior", "uniform", "beta(a,b), uniform or jeffreys", bind.Into(field, bind.PriorOf(bind.Beta)))
}

// likelyRange is where nearly all of a distribution lies.
func likelyRange(d estimator.Beta) chart.Range {
	reach := 5 * d.StdDev()
	return chart.Range{Min: max(d.Mean()-reach, 0), Max: min(d.Mean()+reach, 1)}
}

// zoom is the part of [0, 1] to show. It is the whole until the counts are large and the curves
// narrow, so that a reader first sees them narrowing. map.js does the same.
func zoom(posterior estimator.Beta, others ...estimator.Beta) chart.Range {
	window := likelyRange(posterior)
	for _, d := range others {
		window = window.Union(likelyRange(d))
	}
	if a, b := posterior.Shapes(); a+b <= 110 || window.Max-window.Min > 0.25 {
		return chart.Range{Min: 0, Max: 1}
	}
	return window
}

// highestPoint is where a density is highest or, if it grows without bound, a point near that end of the window.
// map.js does the same.
func highestPoint(d estimator.Beta, window chart.Range) float64 {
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
