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

var ridgeSpec = &Spec{
	Name:    "ridge",
	Summary: "least squares against the MAP under a normal prior on the weights",
	Example: "<<ridge x=[0,1,2,3,4] y=[1.1,1.9,3.2,3.8,5.1] degree=1 sigma=0.5 tau=2>>",
	Values:  []string{"lambda", "w_mle", "w_map"},
	New:     func() Directive { return new(ridgeParameters) },
}

type ridgeParameters struct {
	regression
	tau float64
}

func (p *ridgeParameters) Parameters() []bind.Parameter {
	return p.with(
		"",
		bind.Required("tau", "2", "the standard deviation of the prior on each weight", bind.Into(&p.tau, bind.Positive)),
	)
}

func (p *ridgeParameters) Compute(_ context.Context, options Options) (result.Result, error) {
	d := p.design
	lambda, err := estimator.RidgePenalty(p.sigma, p.tau)
	if err != nil {
		return refuse("tau", err)
	}
	fit, err := d.Ridge(lambda)
	if err != nil {
		return refuse("tau", err)
	}
	weights := d.weights(options.Locale)
	mle := weightList("w_mle", weights, d.leastSquares()).Of(chart.Likelihood)
	mode := result.List("w_map", weights, fit.Weights()).Of(chart.Posterior)
	return result.Result{
		Values: []result.Value{result.Scalar("lambda", lambda).Labelled("σ²/τ²"), mle, mode},
		Draw: func() []chart.Panel {
			if d.x == nil {
				return drawRidgeWeights(d, mle, mode, options.Locale)
			}
			return drawRidgeFits(d, fit, options.Locale)
		},
	}, nil
}

func drawRidgeFits(d *design, fit estimator.Fit, loc *locale.Locale) []chart.Panel {
	var layers []chart.Layer
	if mle, ok := d.leastSquares().Get(); ok {
		layers = append(layers, chart.Curve{Style: chart.Term(chart.Likelihood, loc.T("ridge.mle")), F: fitted(mle)})
	}
	// The least-squares curve may leave the panel: that it swings wildly is what the figure shows.
	ys := d.scatter().ys.Union(heights(fitted(fit), d.inputs()))
	return []chart.Panel{{
		Description: loc.T("ridge.alt"),
		X:           chart.Axis{Range: d.inputs().Pad(0.05), Label: d.xLabel},
		Y:           chart.Axis{Range: ys.Pad(0.18), Label: d.yLabel},
		Layers: append(layers, chart.Curve{Style: chart.Term(chart.Posterior, loc.T("ridge.map")), F: fitted(fit)},
			d.observations(loc)),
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

func drawRidgeWeights(d *design, mle, mode result.Value, loc *locale.Locale) []chart.Panel {
	if mle.Absent {
		mle.Numbers = nil
	}
	leastSquares := chart.Term(chart.Likelihood, loc.T("ridge.mle"))
	return []chart.Panel{{
		Description: loc.T("ridge.weights_alt"),
		X:           d.weightAxis(loc),
		Y:           chart.Axis{Label: loc.T("regression.weight")},
		Layers:      barsBeside(leastSquares, mle.Numbers, chart.Term(chart.Posterior, loc.T("ridge.map")), mode.Numbers),
	}}
}
