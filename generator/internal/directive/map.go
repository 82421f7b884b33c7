package directive

import (
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/locale"
)

var mapSpec = &spec{
	name:    "map",
	summary: "MLE and MAP of a success rate, with the prior, likelihood and posterior",
	example: "<<map s=7 f=3 prior=beta(2,2)>>",
	parameters: []parameter{
		successesParameter, failuresParameter, priorParameter,
		{name: "level", fallback: "0.95", doc: "the probability of the equal-tailed interval"},
		{name: "start", fallback: "prior", doc: "prior, or flat to open the widget with the prior switched off"},
	},
	values:  []string{"n", "mle", "map", "mean", "sd", "ci_low", "ci_high", "loglik_peak", "logpost_peak", "log_evidence"},
	compute: computeMap,
}

func computeMap(a *arguments) result {
	data, prior := a.counts(), a.beta(a.get("prior"))
	level, start := a.number("level", openUnit), a.choice("start", "prior", "flat")
	if a.failed() {
		return result{}
	}
	posterior := prior.Update(data)
	low, high, err := posterior.Interval(level)
	if a.refuse("level", err) {
		return result{}
	}
	percent := a.loc.Number(100*level, 12)
	return result{
		values: []value{
			scalar("n", data.Trials()),
			maybe("mle", data.MLE()),
			maybe("map", posterior.Mode()),
			scalar("mean", posterior.Mean()),
			scalar("sd", posterior.StdDev()),
			scalar("ci_low", low).labelled(percent),
			scalar("ci_high", high).labelled(percent),
			maybe("loglik_peak", data.PeakLogLikelihood()),
			maybe("logpost_peak", prior.PeakLogJoint(data)),
			scalar("log_evidence", prior.LogEvidence(data)),
		},
		draw:   func() []chart.Panel { return drawMap(data, prior, chart.Range{Min: low, Max: high}, percent, a.loc) },
		widget: newMapWidget(data, prior, level, start == "flat"),
	}
}

// drawMap draws the two panels. map.js redraws their named parts by the same rules.
func drawMap(data estimator.Counts, prior estimator.Beta, interval chart.Range, percent string, loc *locale.Locale) []chart.Panel {
	posterior, likelihood := prior.Update(data), estimator.Beta{}.Update(data)
	window := zoom(posterior, likelihood)
	focus := []chart.Range{bulk(prior), bulk(likelihood), bulk(posterior)}
	mle, mode := orNaN(data.MLE()), orNaN(posterior.Mode())

	relative := func(d estimator.Beta) func(float64) float64 {
		peak := d.LogDensity(summit(d, window))
		return func(theta float64) float64 { return math.Exp(d.LogDensity(theta) - peak) }
	}
	evidence := prior.LogEvidence(data)
	logJoint := func(theta float64) float64 { return posterior.LogDensity(theta) + evidence }
	peaks := chart.Span(data.LogLikelihood(summit(likelihood, window)), logJoint(summit(posterior, window)))
	depth := max(7, peaks.Max-peaks.Min)

	term := func(role chart.Role, label, part string) chart.Style { return chart.Term(role, label).Named(part) }
	reserve := "−100" // log L at the ends of the widget's sliders
	if max(data.Successes(), data.Failures()) > sliderEnd {
		reserve = "−1000"
	}
	theta := chart.Axis{Range: window, Label: "θ"}
	return []chart.Panel{{
		Description: loc.T("map.alt"),
		Reserve:     reserve,
		X:           theta,
		Y:           chart.Axis{Range: chart.Range{Min: 0, Max: 1.05}, Label: loc.T("map.scaled")},
		Layers: []chart.Layer{
			chart.Curve{Style: term(chart.Prior, loc.T("legend.prior"), "prior"), F: relative(prior), Focus: focus},
			chart.Curve{Style: term(chart.Likelihood, loc.T("legend.likelihood"), "lik"), F: relative(likelihood), Focus: focus},
			chart.Curve{Style: term(chart.Posterior, loc.T("legend.posterior"), "post"), F: relative(posterior), Focus: focus},
			chart.Band{Style: term(chart.Posterior, loc.T("legend.interval", percent), "interval"), High: relative(posterior), Over: interval, Focus: focus},
			chart.Mark{Style: term(chart.Likelihood, "MLE", "mle"), At: chart.Point{X: mle, Y: 1}},
			chart.Mark{Style: term(chart.Posterior, "MAP", "map"), At: chart.Point{X: mode, Y: 1}},
		},
	}, {
		Description: loc.T("map.log_alt"),
		Reserve:     reserve,
		X:           theta,
		Y:           chart.Axis{Range: chart.Range{Min: peaks.Min - depth, Max: peaks.Max + depth/7}, Label: loc.T("map.logs")},
		Layers: []chart.Layer{
			chart.Curve{Style: term(chart.Likelihood, "", "lik"), F: data.LogLikelihood, Focus: focus},
			chart.Curve{Style: term(chart.Posterior, "", "post"), F: logJoint, Focus: focus},
			chart.Mark{Style: term(chart.Likelihood, "", "mle"), At: chart.Point{X: mle, Y: data.LogLikelihood(mle)}},
			chart.Mark{Style: term(chart.Posterior, "", "map"), At: chart.Point{X: mode, Y: logJoint(mode)}},
		},
	}}
}
