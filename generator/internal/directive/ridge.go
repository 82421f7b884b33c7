package directive

import (
	"math"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/locale"
)

var ridgeSpec = &spec{
	name:    "ridge",
	summary: "least squares against the MAP under a normal prior on the weights",
	example: "<<ridge x=[0,1,2,3,4] y=[1.1,1.9,3.2,3.8,5.1] degree=1 sigma=0.5 tau=2>>",
	parameters: withDesign(
		sigmaParameter,
		parameter{name: "tau", example: "2", doc: "the standard deviation of the prior on each weight"},
	),
	values:  []string{"lambda", "w_mle", "w_map"},
	compute: computeRidge,
}

func computeRidge(a *arguments) result {
	d, sigma, tau := a.design(), a.number("sigma", positive), a.number("tau", positive)
	if a.failed() {
		return result{}
	}
	lambda, err := estimator.RidgePenalty(sigma, tau)
	if a.refuse("tau", err) {
		return result{}
	}
	fit, err := d.Ridge(lambda)
	if a.refuse("tau", err) {
		return result{}
	}
	leastSquares := d.leastSquares()
	mle, mode := d.weightList("w_mle", leastSquares), list("w_map", d.weights, fit.Weights())
	return result{
		values: []value{scalar("lambda", lambda).labelled("σ²/τ²"), mle, mode},
		draw: func() []chart.Panel {
			if d.x == nil {
				return drawRidgeWeights(d, mle, mode, a.loc)
			}
			return drawRidgeFits(d, leastSquares, fit, a.loc)
		},
	}
}

func drawRidgeFits(d *design, leastSquares estimator.Maybe[estimator.Fit], fit estimator.Fit, loc *locale.Locale) []chart.Panel {
	var layers []chart.Layer
	if mle, ok := leastSquares.Get(); ok {
		layers = append(layers, chart.Curve{Style: chart.Term(chart.Likelihood, loc.T("ridge.mle")), F: fitted(mle)})
	}
	// The least-squares curve may leave the panel: that it swings wildly is what the figure shows.
	ys := d.scatter().ys.Union(heights(fitted(fit), d.inputs()))
	return []chart.Panel{{
		Description: loc.T("ridge.alt"),
		X:           chart.Axis{Range: d.inputs().Pad(0.05), Label: d.xLabel},
		Y:           chart.Axis{Range: ys.Pad(0.18), Label: d.yLabel},
		Layers:      append(layers, chart.Curve{Style: chart.Term(chart.Posterior, loc.T("ridge.map")), F: fitted(fit)}, d.observations(loc)),
	}}
}

func fitted(fit estimator.Fit) func(float64) float64 {
	return func(x float64) float64 {
		y, err := fit.Predict(x)
		if err != nil {
			return math.NaN()
		}
		return y
	}
}

func drawRidgeWeights(d *design, mle, mode value, loc *locale.Locale) []chart.Panel {
	places := upTo(len(mode.numbers))
	var layers []chart.Layer
	bars := chart.Bars{Style: chart.Term(chart.Posterior, loc.T("ridge.map")), Points: points(places, mode.numbers), Slots: 1}
	if !mle.absent {
		layers = append(layers, chart.Bars{Style: chart.Term(chart.Likelihood, loc.T("ridge.mle")), Points: points(places, mle.numbers), Slots: 2})
		bars.Slot, bars.Slots = 1, 2
	}
	return []chart.Panel{{
		Description: loc.T("ridge.weights_alt"),
		X:           d.weightAxis(),
		Y:           chart.Axis{Range: chart.Span(mle.numbers...).Union(chart.Span(mode.numbers...)).FromZero(), Label: loc.T("regression.weight")},
		Layers:      append(layers, bars),
	}}
}
