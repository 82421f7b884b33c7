package catalogue

import (
	"math"
	"slices"

	"urok/generator/internal/chart"
	"urok/generator/internal/locale"
)

// bandReach is how many standard deviations the bands and the whiskers of blr cover on each side.
const bandReach = 2

func (b *bayesianFit) draw(loc *locale.Locale) []chart.Panel {
	panels := []chart.Panel{b.intervals(loc)}
	if b.x != nil {
		panels[0] = b.bands(loc)
	}
	if len(b.names) == 2 {
		panels = append(panels, b.ellipses(loc))
	}
	return panels
}

func (b *bayesianFit) bands(loc *locale.Locale) chart.Panel {
	// edge is the mean plus so many standard deviations of an observation, and so many of the function alone.
	edge := func(ofObservation, ofFunction float64) func(float64) float64 {
		return func(x float64) float64 {
			p, err := b.posterior.Predict(x)
			if err != nil {
				return math.NaN()
			}
			return p.Mean + ofObservation*p.StdDev + ofFunction*p.MeanStdDev
		}
	}
	at := slices.Concat(b.at...)
	asked := chart.Intervals{Style: chart.Term(chart.Posterior, ""), Points: points(at, b.means)}
	if len(at) > 0 {
		asked.Label = loc.T("blr.prediction")
	}
	// The bands may leave the panel past the data, but not by so much that the data become a flat line.
	data := b.scatter().ys.Union(heights(edge(-bandReach, 0), b.inputs())).Union(heights(edge(bandReach, 0), b.inputs()))
	ys := data.Pad(0.25)
	for i, sd := range b.sds {
		asked.Radii = append(asked.Radii, bandReach*sd)
		ys = ys.Union(chart.Span(b.means[i]-bandReach*sd, b.means[i]+bandReach*sd).Pad(0.05))
	}
	everywhere := chart.Range{Min: -math.MaxFloat64, Max: math.MaxFloat64}
	return chart.Panel{
		Description: loc.T("blr.alt"),
		X:           chart.Axis{Range: b.inputs().Pad(0.3).Union(b.inputs().Union(chart.Span(at...)).Pad(0.05)), Label: b.xLabel},
		Y:           chart.Axis{Range: ys, Label: b.yLabel},
		Layers: []chart.Layer{
			chart.Curve{Style: chart.Term(chart.Posterior, loc.T("blr.mean")), F: edge(0, 0)},
			chart.Band{Style: chart.Term(chart.Posterior, loc.T("blr.function_band")), Low: edge(0, -bandReach), High: edge(0, bandReach), Over: everywhere, Opacity: 0.24},
			chart.Band{Style: chart.Term(chart.Posterior, loc.T("blr.predictive_band")), Low: edge(-bandReach, 0), High: edge(bandReach, 0), Over: everywhere, Opacity: 0.14},
			asked,
			b.observations(loc),
		},
	}
}

func (b *bayesianFit) intervals(loc *locale.Locale) chart.Panel {
	mean, cov := b.posterior.Mean(), b.posterior.Cov()
	whiskers := chart.Intervals{Style: chart.Term(chart.Posterior, loc.T("blr.interval")), Points: points(upTo(len(mean)), mean)}
	ys := chart.Span(0)
	for i, w := range mean {
		radius := bandReach * math.Sqrt(cov[i][i])
		whiskers.Radii, ys = append(whiskers.Radii, radius), ys.Union(chart.Span(w-radius, w+radius))
	}
	return chart.Panel{
		Description: loc.T("blr.intervals_alt"),
		X:           b.weightAxis(loc),
		Y:           chart.Axis{Range: ys.Pad(0.06), Label: loc.T("regression.weight")},
		Layers:      []chart.Layer{whiskers},
	}
}

func (b *bayesianFit) ellipses(loc *locale.Locale) chart.Panel {
	const level = 0.95
	radius := math.Sqrt(-2 * math.Log(1-level)) // the quantile of χ with two degrees of freedom
	panel := chart.Panel{
		Description: loc.T("blr.ellipses_alt"),
		X:           chart.Axis{Range: chart.Span(), Label: b.names[0]},
		Y:           chart.Axis{Range: chart.Span(), Label: b.names[1]},
	}
	add := func(role chart.Role, label string, mean []float64, cov [][]float64) {
		centre := chart.Point{X: mean[0], Y: mean[1]}
		outline := chart.Ellipse(centre, cov, radius)
		xs, ys := chart.Bounds(outline)
		panel.X.Range, panel.Y.Range = panel.X.Union(xs.Pad(0.08)), panel.Y.Union(ys.Pad(0.08))
		panel.Layers = append(panel.Layers,
			chart.Line{Style: chart.Term(role, label), Points: outline},
			chart.Dots{Style: chart.Term(role, ""), Points: []chart.Point{centre}})
	}
	add(chart.Prior, loc.T("blr.prior_ellipse"), b.prior.Mean(), b.prior.Cov())
	add(chart.Posterior, loc.T("blr.posterior_ellipse"), b.posterior.Mean(), b.posterior.Cov())
	return panel
}
