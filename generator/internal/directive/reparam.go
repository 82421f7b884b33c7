package directive

import (
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/locale"
)

var reparamSpec = &spec{
	name:    "reparam",
	summary: "the posterior in another coordinate, where the mode moves and the median stays",
	example: "<<reparam s=7 f=3 prior=beta(2,2) to=logit>>",
	parameters: []parameter{
		successesParameter, failuresParameter, priorParameter,
		{name: "to", example: "logit", doc: "the new coordinate, log or logit"},
	},
	values:  []string{"map", "map_reparam", "mean", "mean_reparam", "mle", "median"},
	compute: computeReparam,
}

func computeReparam(a *arguments) result {
	data, prior, to := a.counts(), a.beta(a.get("prior")), a.choice("to", "log", "logit")
	if a.failed() {
		return result{}
	}
	posterior := prior.Update(data)
	moved, coordinate := posterior.Log(), to+" θ"
	if to == "logit" {
		moved = posterior.Logit()
	}
	return result{
		values: []value{
			maybe("map", posterior.Mode()),
			scalar("map_reparam", moved.ToTheta(moved.Mode())).labelled(coordinate),
			scalar("mean", posterior.Mean()),
			scalar("mean_reparam", moved.ToTheta(moved.Mean())).labelled(coordinate),
			maybe("mle", data.MLE()),
			scalar("median", posterior.Median()),
		},
		draw: func() []chart.Panel { return drawReparam(posterior, moved, coordinate, a.loc) },
	}
}

func drawReparam(posterior estimator.Beta, moved estimator.Reparam, coordinate string, loc *locale.Locale) []chart.Panel {
	quantile := func(p float64) float64 {
		u, _ := moved.Quantile(p) // p is a probability
		return u
	}
	panel := func(name string, f func(float64) float64, window, focus chart.Range, top, mode, movedMode, median float64) chart.Panel {
		mark := func(style chart.Style, x float64) chart.Mark {
			return chart.Mark{Style: style, At: chart.Point{X: x, Y: f(x)}}
		}
		return chart.Panel{
			Description: loc.T("reparam.alt", name),
			X:           chart.Axis{Range: window, Label: name},
			Y:           chart.Axis{Range: chart.Span(f(top)).FromZero(), Label: loc.T("reparam.density", name)},
			Layers: []chart.Layer{
				chart.Curve{Style: chart.Term(chart.Posterior, loc.T("legend.posterior")), F: f, Focus: []chart.Range{focus}},
				chart.Band{Style: chart.Term(chart.Posterior, loc.T("reparam.half")), High: f, Over: chart.Range{Min: -math.MaxFloat64, Max: median}, Focus: []chart.Range{focus, {Min: window.Min, Max: median}}},
				// At half height, since near the peak it would hide behind the modes.
				chart.Mark{Style: chart.Style{Role: chart.Data, Label: loc.T("reparam.median")}, At: chart.Point{X: median, Y: f(median) / 2}},
				mark(chart.Style{Role: chart.Series(1), Label: loc.T("reparam.mode", coordinate)}, movedMode),
				mark(chart.Term(chart.Posterior, loc.T("reparam.mode", "θ")), mode),
			},
		}
	}
	mode, movedMode := orNaN(posterior.Mode()), moved.Mode()
	thetas := zoom(posterior)
	us := chart.Span(quantile(0.002), quantile(0.998), movedMode, moved.FromTheta(mode))
	top := movedMode
	if math.IsInf(moved.LogDensity(top), 1) {
		top = us.At(0.99)
	}
	return []chart.Panel{
		panel("θ", density(posterior.LogDensity), thetas, bulk(posterior), summit(posterior, thetas), mode, moved.ToTheta(movedMode), posterior.Median()),
		panel(coordinate, density(moved.LogDensity), us, us, top, moved.FromTheta(mode), movedMode, quantile(0.5)),
	}
}
