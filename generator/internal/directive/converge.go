package directive

import (
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/locale"
)

var convergeSpec = &spec{
	name:    "converge",
	summary: "how the MAP nears the success rate, and the prior loses weight, as n grows",
	example: "<<converge rate=0.7 prior=beta(2,2) n=[10,100,1000]>>",
	parameters: []parameter{
		{name: "rate", example: "0.7", doc: "the share of successes at every n"},
		{name: "prior", fallback: "uniform", doc: "beta(a,b), uniform, jeffreys or uniform(lo,hi)"},
		{name: "n", example: "[10,100,1000]", doc: "the numbers of trials"},
	},
	values:  []string{"map", "prior_weight"},
	compute: computeConverge,
}

// convergence is the estimates at a fixed success rate, as functions of n.
type convergence struct {
	rate        float64
	mode        func(estimator.Counts) estimator.Maybe[float64]
	priorWeight func(estimator.Counts) estimator.Maybe[float64] // nil for uniform(lo,hi)
	support     chart.Range                                     // of uniform(lo,hi)
}

func computeConverge(a *arguments) result {
	c := convergence{rate: a.number("rate", probability)}
	c.readPrior(a)
	sizes := a.numbers("n", count)
	if a.failed() {
		return result{}
	}
	over := indexOfNumbers("n", sizes, a.loc)
	atSizes := func(name string, estimate func(estimator.Counts) estimator.Maybe[float64]) value {
		if estimate == nil {
			return absentList(name, over, noWeight)
		}
		estimates := make([]estimator.Maybe[float64], len(sizes))
		for i, n := range sizes {
			estimates[i] = estimate(c.counts(n))
		}
		return maybeList(name, over, estimates)
	}
	modes, weights := atSizes("map", c.mode), atSizes("prior_weight", c.priorWeight)
	return result{
		values: []value{modes, weights},
		draw:   func() []chart.Panel { return c.draw(sizes, modes.numbers, weights.numbers, a.loc) },
	}
}

func (c *convergence) readPrior(a *arguments) {
	n := a.get("prior")
	if n.Kind != syntax.Call || n.Text != "uniform" || len(n.Items) == 0 {
		prior := a.beta(n, "uniform(lo,hi)")
		c.mode, c.priorWeight = prior.MAP, prior.PriorWeight
		return
	}
	ends, ok := a.callNumbers(n, []string{"lo", "hi"}, probability, probability)
	if !ok {
		return
	}
	prior, err := estimator.NewUniform(ends[0], ends[1])
	if err != nil {
		a.fail(n.Offset, "", "lo must be less than hi in %s", shown(n))
	}
	c.mode, c.support = prior.MAP, chart.Range{Min: ends[0], Max: ends[1]}
}

func (c convergence) counts(n float64) estimator.Counts {
	s := c.rate * n
	data, _ := estimator.NewCounts(s, n-s) // 0 ≤ s ≤ n
	return data
}

func (c convergence) draw(sizes, modes, weights []float64, loc *locale.Locale) []chart.Panel {
	span := chart.Span(sizes...)
	trials := chart.Axis{Range: chart.Range{Min: max(span.Min, 1), Max: span.Max}, Log: true, Integer: true, Label: loc.T("axis.trials")}
	if trials.Max <= trials.Min {
		trials.Range = chart.Range{Min: max(trials.Min/10, 1), Max: trials.Min * 10}
	}
	along := func(estimate func(estimator.Counts) estimator.Maybe[float64]) func(float64) float64 {
		return func(n float64) float64 { return orNaN(estimate(c.counts(n))) }
	}

	estimates := chart.Span(modes...).Union(chart.Span(c.rate, along(c.mode)(trials.Min)))
	margin := max(0.15*(estimates.Max-estimates.Min), 0.005)
	modePanel := chart.Panel{
		Description: loc.T("converge.alt"),
		X:           trials,
		Y:           chart.Axis{Range: chart.Range{Min: max(estimates.Min-margin, 0), Max: min(estimates.Max+margin, 1)}, Label: loc.T("converge.estimate")},
		Layers: []chart.Layer{
			chart.Curve{Style: chart.Term(chart.Likelihood, "MLE = "+exactly(c.rate, loc)), F: constant(c.rate)},
			chart.Curve{Style: chart.Term(chart.Posterior, "MAP"), F: along(c.mode)},
			chart.Dots{Style: chart.Term(chart.Posterior, ""), Points: points(sizes, modes)},
		},
	}
	if c.priorWeight == nil {
		modePanel.Y.Range = chart.Range{Min: 0, Max: 1}
		modePanel.Layers = append(modePanel.Layers, chart.Band{
			Style: chart.Term(chart.Prior, loc.T("converge.support")),
			Low:   constant(c.support.Min), High: constant(c.support.Max), Over: chart.Range{Min: 0, Max: math.MaxFloat64},
		})
		return []chart.Panel{modePanel}
	}
	return []chart.Panel{modePanel, {
		Description: loc.T("converge.weight_alt"),
		X:           trials,
		Y:           chart.Axis{Range: chart.Span(weights...).Union(chart.Span(0.1)).FromZero(), Label: loc.T("value.prior_weight")},
		Layers: []chart.Layer{
			chart.Curve{Style: chart.Term(chart.Prior, loc.T("converge.weight")), F: along(c.priorWeight)},
			chart.Dots{Style: chart.Term(chart.Prior, ""), Points: points(sizes, weights)},
		},
	}}
}
