package catalogue

import (
	"math"
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/chart"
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
	asked := chart.Intervals{Style: chart.Term(chart.Posterior, ""), Points: chart.Zip(at, b.means)}
	if len(at) > 0 {
		asked.Label = loc.T("blr.prediction")
	}
	for i, sd := range b.sds {
		asked.Ranges = append(asked.Ranges, bandAround(b.means[i], sd))
	}
	xs := b.shown(edge(-bandReach, 0), edge(bandReach, 0))
	band := func(label string, low, high func(float64) float64, opacity float64) chart.Band {
		return chart.Band{Style: chart.Term(chart.Posterior, loc.T(label)), Low: low, High: high, Over: xs, Opacity: opacity}
	}
	return chart.Panel{
		Description: loc.T("blr.alt"),
		X:           chart.Axis{Range: xs, Label: b.xLabel},
		Y:           chart.Axis{Label: b.yLabel},
		Layers: []chart.Layer{
			chart.Curve{Style: chart.Term(chart.Posterior, loc.T("blr.mean")), F: edge(0, 0)},
			band("blr.function_band", edge(0, -bandReach), edge(0, bandReach), 0.24),
			band("blr.predictive_band", edge(-bandReach, 0), edge(bandReach, 0), 0.14),
			asked,
			b.observations(loc),
		},
	}
}

func bandAround(mean, sd float64) chart.Range {
	return chart.Range{Min: mean - bandReach*sd, Max: mean + bandReach*sd}
}

// shown is the range of x. It goes past the data and the predictions to show how the band widens there,
// but not so far that the band, which must be in view, makes them a flat line.
func (b *bayesianFit) shown(low, high func(float64) float64) chart.Range {
	height := func(xs chart.Range) float64 {
		ys := heights(low, xs).Union(heights(high, xs)).Union(b.scatter().ys)
		return ys.Max - ys.Min
	}
	needed := b.inputs().Union(chart.Span(slices.Concat(b.at...)...))
	for margin := 0.3; ; margin /= 2 {
		if xs := b.inputs().Pad(margin).Union(needed.Pad(margin / 6)); margin < 0.02 || height(xs) <= 1.7*height(needed) {
			return xs
		}
	}
}

func (b *bayesianFit) intervals(loc *locale.Locale) chart.Panel {
	mean, cov := b.posterior.Mean(), b.posterior.Cov()
	whiskers := chart.Intervals{
		Style: chart.Term(chart.Posterior, loc.T("blr.interval")), Points: chart.Zip(upTo(len(mean)), mean),
	}
	for i, w := range mean {
		whiskers.Ranges = append(whiskers.Ranges, bandAround(w, math.Sqrt(cov[i][i])))
	}
	return chart.Panel{
		Description: loc.T("blr.intervals_alt"),
		X:           b.weightAxis(loc),
		Y:           chart.Axis{Label: loc.T("regression.weight")},
		Layers: []chart.Layer{
			chart.Rule{Style: chart.Style{Role: chart.Data, Name: "0"}, Horizontal: true},
			whiskers,
		},
	}
}

func (b *bayesianFit) ellipses(loc *locale.Locale) chart.Panel {
	const level = 0.95
	radius := math.Sqrt(-2 * math.Log(1-level)) // the quantile of χ with two degrees of freedom
	panel := chart.Panel{
		Description: loc.T("blr.ellipses_alt"),
		X:           chart.Axis{Label: b.names[0]},
		Y:           chart.Axis{Label: b.names[1]},
		Aspect:      chart.SameScale,
	}
	add := func(role chart.Role, label string, mean []float64, cov [][]float64) {
		centre := chart.Point{X: mean[0], Y: mean[1]}
		panel.Layers = append(panel.Layers,
			chart.Line{Style: chart.Term(role, label), Points: chart.Ellipse(centre, cov, radius)},
			chart.Dots{Style: chart.Term(role, ""), Points: []chart.Point{centre}})
	}
	add(chart.Prior, loc.T("blr.prior_ellipse"), b.prior.Mean(), b.prior.Cov())
	add(chart.Posterior, loc.T("blr.posterior_ellipse"), b.posterior.Mean(), b.posterior.Cov())
	return panel
}
