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

var mapSpec = &Spec{
	Name:    "map",
	Summary: "MLE and MAP of a success rate, with the prior, likelihood and posterior",
	Example: "<<map s=7 f=3 prior=beta(2,2)>>",
	Values:  []string{"n", "mle", "map", "mean", "sd", "ci_low", "ci_high", "loglik_peak", "logpost_peak", "log_evidence"},
	New:     func() Directive { return new(mapParameters) },
}

type mapParameters struct {
	trials
	prior bind.Prior
	level float64
	start string
}

func (p *mapParameters) Parameters() []bind.Parameter {
	return p.with(
		betaPrior(&p.prior),
		bind.Defaulted("level", "0.95", "the probability of the equal-tailed interval", bind.Into(&p.level, bind.Level)),
		bind.Defaulted("start", "prior", "prior, or flat to open the widget with the prior switched off",
			bind.Into(&p.start, bind.Choice("prior", "flat"))),
	)
}

func (p *mapParameters) Compute(_ context.Context, options Options) (result.Result, error) {
	data, prior := p.counts(), p.prior.Beta()
	posterior := prior.Update(data)
	low, high, err := posterior.Interval(p.level)
	if err != nil {
		return refuse("level", err)
	}
	percent := options.Locale.Number(100*p.level, 12)
	return result.Result{
		Values: []result.Value{
			result.Scalar("n", data.Trials()),
			result.Maybe("mle", data.MLE()).Of(chart.Likelihood),
			result.Maybe("map", posterior.Mode()).Of(chart.Posterior),
			result.Scalar("mean", posterior.Mean()),
			result.Scalar("sd", posterior.StdDev()),
			result.Scalar("ci_low", low).Labelled(percent),
			result.Scalar("ci_high", high).Labelled(percent),
			result.Maybe("loglik_peak", data.PeakLogLikelihood()).Of(chart.Likelihood),
			result.Maybe("logpost_peak", prior.PeakLogJoint(data)).Of(chart.Posterior),
			result.Scalar("log_evidence", prior.LogEvidence(data)).Of(chart.Evidence),
		},
		Draw:   func() []chart.Panel { return p.draw(chart.Range{Min: low, Max: high}, percent, options.Locale) },
		Widget: p.widget(options),
	}, nil
}

// draw draws the two panels. map.js redraws their named parts by the same rules.
func (p *mapParameters) draw(interval chart.Range, percent string, loc *locale.Locale) []chart.Panel {
	data, prior := p.counts(), p.prior.Beta()
	posterior, likelihood := prior.Update(data), estimator.Beta{}.Update(data)
	window := zoom(posterior, likelihood)
	focus := []chart.Range{likelyRange(prior), likelyRange(likelihood), likelyRange(posterior)}
	mle, mode := result.OrNaN(data.MLE()), result.OrNaN(posterior.Mode())

	relative := func(d estimator.Beta) func(float64) float64 {
		peak := d.LogDensity(highestPoint(d, window))
		return func(theta float64) float64 { return math.Exp(d.LogDensity(theta) - peak) }
	}
	evidence := prior.LogEvidence(data)
	logJoint := func(theta float64) float64 { return posterior.LogDensity(theta) + evidence }
	peaks := chart.Span(data.LogLikelihood(highestPoint(likelihood, window)), logJoint(highestPoint(posterior, window)))
	depth := max(7, peaks.Max-peaks.Min)

	term := func(role chart.Role, label, part string) chart.Style {
		return chart.Style{Role: role, Label: label, Key: string(role), Part: part}
	}
	curve := func(role chart.Role, label string, f func(float64) float64) chart.Curve {
		return chart.Curve{Style: term(role, label, string(role)), F: f, Focus: focus}
	}
	reserve := "−100" // log L at the ends of the widget's sliders
	if max(data.Successes(), data.Failures()) > sliderEnd {
		reserve = "−1000"
	}
	theta := chart.Axis{Range: window, Label: "θ"}
	return []chart.Panel{
		{
			Description: loc.T("map.alt"),
			Reserve:     reserve,
			X:           theta,
			Y:           chart.Axis{Range: chart.Range{Min: 0, Max: 1.05}, Label: loc.T("map.scaled")},
			Layers: []chart.Layer{
				curve(chart.Prior, loc.T("legend.prior"), relative(prior)),
				curve(chart.Likelihood, loc.T("legend.likelihood"), relative(likelihood)),
				curve(chart.Posterior, loc.T("legend.posterior"), relative(posterior)),
				chart.Band{
					Style: term(chart.Posterior, loc.T("legend.interval", percent), "interval"),
					High:  relative(posterior),
					Over:  interval,
					Focus: focus,
				},
				chart.Mark{Style: term(chart.Likelihood, "MLE", "mle"), At: chart.Point{X: mle, Y: 1}},
				chart.Mark{Style: term(chart.Posterior, "MAP", "map"), At: chart.Point{X: mode, Y: 1}},
			},
		},
		{
			Description: loc.T("map.log_alt"),
			Reserve:     reserve,
			X:           theta,
			Y: chart.Axis{
				Range: chart.Range{Min: peaks.Min - depth, Max: peaks.Max + depth/7},
				Label: loc.T("map.logs"),
			},
			Layers: []chart.Layer{
				curve(chart.Likelihood, "", data.LogLikelihood),
				curve(chart.Posterior, "", logJoint),
				chart.Mark{Style: term(chart.Likelihood, "", "mle"), At: chart.Point{X: mle, Y: data.LogLikelihood(mle)}},
				chart.Mark{Style: term(chart.Posterior, "", "map"), At: chart.Point{X: mode, Y: logJoint(mode)}},
			},
		},
	}
}
