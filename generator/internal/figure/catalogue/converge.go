package catalogue

import (
	"context"
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// noWeight is why a uniform(lo,hi) prior has no prior_weight.
const noWeight estimator.Reason = "no_weight"

var convergeSpec = &Spec{
	Name:    "converge",
	Summary: "how the MAP nears the success rate, and the prior loses weight, as n grows",
	Example: "<<converge rate=0.7 prior=beta(2,2) n=[10,100,1000]>>",
	Values:  []string{"map", "prior_weight"},
	New:     func() Directive { return new(convergeParameters) },
}

type convergeParameters struct {
	rate  float64
	prior bind.Prior
	sizes []float64
}

func (p *convergeParameters) Parameters() []bind.Parameter {
	return []bind.Parameter{
		bind.Required("rate", "0.7", "the share of successes at every n", bind.Into(&p.rate, bind.Probability)),
		bind.Defaulted("prior", "uniform", "beta(a,b), uniform, jeffreys or uniform(lo,hi)",
			bind.Into(&p.prior, bind.PriorOf(bind.Beta, bind.Uniform))),
		bind.Required("n", "[10,100,1000]", "the numbers of trials", bind.Into(&p.sizes, bind.Numbers(bind.Count))),
	}
}

// convergence is the estimates at a fixed success rate, as functions of n.
type convergence struct {
	rate        float64
	mode        func(estimator.Counts) estimator.Maybe[float64]
	priorWeight func(estimator.Counts) estimator.Maybe[float64] // nil for uniform(lo,hi)
	support     chart.Range                                     // of uniform(lo,hi)
}

func (p *convergeParameters) Compute(_ context.Context, options Options) (result.Result, error) {
	c, sizes := newConvergence(p.rate, p.prior), p.sizes
	over := indexOfNumbers("n", sizes, options.Locale)
	atSizes := func(name string, estimate func(estimator.Counts) estimator.Maybe[float64]) result.Value {
		if estimate == nil {
			return result.ListUnless(name, over, nil, noWeight)
		}
		estimates := make([]estimator.Maybe[float64], len(sizes))
		for i, n := range sizes {
			estimates[i] = estimate(c.counts(n))
		}
		return result.MaybeList(name, over, estimates)
	}
	modes, weights := atSizes("map", c.mode).Of(chart.Posterior), atSizes("prior_weight", c.priorWeight).Of(chart.Prior)
	return result.Result{
		Values: []result.Value{modes, weights},
		Draw:   func() []chart.Panel { return c.draw(sizes, modes.Numbers, weights.Numbers, options.Locale) },
	}, nil
}

func newConvergence(rate float64, prior bind.Prior) convergence {
	if prior.Family == bind.Beta {
		return convergence{rate: rate, mode: prior.Beta().MAP, priorWeight: prior.Beta().PriorWeight}
	}
	uniform, _ := estimator.NewUniform(prior.Numbers[0], prior.Numbers[1]) // the ends are in order
	return convergence{rate: rate, mode: uniform.MAP, support: chart.Span(prior.Numbers...)}
}

func (c convergence) counts(n float64) estimator.Counts {
	s := c.rate * n
	data, _ := estimator.NewCounts(s, n-s) // 0 ≤ s ≤ n
	return data
}

func (c convergence) draw(sizes, modes, weights []float64, loc *locale.Locale) []chart.Panel {
	span := chart.Span(sizes...)
	trials := chart.Axis{
		Range:   chart.Range{Min: max(span.Min, 1), Max: span.Max},
		Log:     true,
		Integer: true,
		Label:   loc.T("axis.trials"),
	}
	if trials.Max <= trials.Min {
		trials.Range = chart.Range{Min: max(trials.Min/10, 1), Max: trials.Min * 10}
	}
	along := func(estimate func(estimator.Counts) estimator.Maybe[float64]) func(float64) float64 {
		return func(n float64) float64 { return result.OrNaN(estimate(c.counts(n))) }
	}

	estimates := chart.Span(modes...).Union(chart.Span(c.rate, along(c.mode)(trials.Min)))
	margin := max(0.15*(estimates.Max-estimates.Min), 0.005)
	modePanel := chart.Panel{
		Description: loc.T("converge.alt"),
		X:           trials,
		Y: chart.Axis{
			Range: chart.Range{Min: max(estimates.Min-margin, 0), Max: min(estimates.Max+margin, 1)},
			Label: loc.T("converge.estimate"),
		},
		Layers: []chart.Layer{
			chart.Curve{Style: chart.Term(chart.Likelihood, "MLE = "+loc.Given(c.rate)), F: constant(c.rate)},
			chart.Curve{Style: chart.Term(chart.Posterior, "MAP"), F: along(c.mode)},
			chart.Dots{Style: chart.Term(chart.Posterior, ""), Points: chart.Zip(sizes, modes)},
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
		Y:           chart.Axis{FromZero: true, Label: loc.T("value.prior_weight")},
		Layers: []chart.Layer{
			chart.Curve{Style: chart.Term(chart.Prior, loc.T("converge.weight")), F: along(c.priorWeight)},
			chart.Dots{Style: chart.Term(chart.Prior, ""), Points: chart.Zip(sizes, weights)},
		},
	}}
}
