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

var reparamSpec = &Spec{
	Name:    "reparam",
	Summary: "the posterior in another coordinate, where the mode moves and the median stays",
	Example: "<<reparam s=7 f=3 prior=beta(2,2) to=logit>>",
	Values:  []string{"map", "map_reparam", "mean", "mean_reparam", "mle", "median"},
	New:     func() Directive { return new(reparamParameters) },
}

type reparamParameters struct {
	trials
	prior bind.Prior
	to    string
}

func (p *reparamParameters) Parameters() []bind.Parameter {
	return p.with(
		betaPrior(&p.prior),
		bind.Required("to", "logit", "the new coordinate, log or logit", bind.Into(&p.to, bind.Choice("log", "logit"))),
	)
}

func (p *reparamParameters) Compute(_ context.Context, options Options) (result.Result, error) {
	data := p.counts()
	posterior := p.prior.Beta().Update(data)
	moved, coordinate := posterior.Log(), p.to+" θ"
	if p.to == "logit" {
		moved = posterior.Logit()
	}
	return result.Result{
		Values: []result.Value{
			result.Maybe("map", posterior.Mode()).Of(chart.Posterior),
			result.Scalar("map_reparam", moved.ToTheta(moved.Mode())).Labelled(coordinate),
			result.Scalar("mean", posterior.Mean()),
			result.Scalar("mean_reparam", moved.ToTheta(moved.Mean())).Labelled(coordinate),
			result.Maybe("mle", data.MLE()).Of(chart.Likelihood),
			result.Scalar("median", posterior.Median()),
		},
		Draw: func() []chart.Panel { return drawReparam(posterior, moved, coordinate, options.Locale) },
	}, nil
}

func drawReparam(posterior estimator.Beta, moved estimator.Reparam, newName string, loc *locale.Locale) []chart.Panel {
	quantile := func(p float64) float64 {
		u, _ := moved.Quantile(p) // p is a probability
		return u
	}
	panel := func(name string, f func(float64) float64, window, focus chart.Range, mode, movedMode, median float64) chart.Panel {
		mark := func(style chart.Style, x float64) chart.Mark {
			return chart.Mark{Style: style, At: chart.Point{X: x, Y: f(x)}}
		}
		return chart.Panel{
			Description: loc.T("reparam.alt", name),
			X:           chart.Axis{Range: window, Label: name},
			Y:           chart.Axis{FromZero: true, Label: loc.T("reparam.density", name)},
			Layers: []chart.Layer{
				chart.Curve{Style: chart.Term(chart.Posterior, loc.T("legend.posterior")), F: f, Focus: []chart.Range{focus}},
				chart.Band{
					Style: chart.Term(chart.Posterior, loc.T("reparam.half")),
					High:  f,
					Over:  chart.Range{Min: -math.MaxFloat64, Max: median},
					Focus: []chart.Range{focus, {Min: window.Min, Max: median}},
				},
				// At half height, since near the peak it would hide behind the modes.
				chart.Mark{
					Style: chart.Style{Role: chart.Data, Label: loc.T("reparam.median")},
					At:    chart.Point{X: median, Y: f(median) / 2},
				},
				mark(chart.Style{Role: chart.SeriesRole(1), Label: loc.T("reparam.mode", newName)}, movedMode),
				mark(chart.Term(chart.Posterior, loc.T("reparam.mode", "θ")), mode),
			},
		}
	}
	mode, movedMode := result.OrNaN(posterior.Mode()), moved.Mode()
	thetas := zoom(posterior)
	us := chart.Span(quantile(0.002), quantile(0.998), movedMode, moved.FromTheta(mode))
	return []chart.Panel{
		panel("θ", density(posterior.LogDensity), thetas, likelyRange(posterior), mode, moved.ToTheta(movedMode),
			posterior.Median()),
		panel(newName, density(moved.LogDensity), us, us, moved.FromTheta(mode), movedMode, quantile(0.5)),
	}
}
