package catalogue

import (
	"context"
	"math"
	"slices"
	"sync"

	"urok/generator/estimator"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

var lassoSpec = &Spec{
	Name:    "lasso",
	Summary: "the MAP under a Laplace prior on the weights, with its exact zeros",
	Example: "<<lasso x=[0,1,2,3,4] y=[1.1,1.9,3.2,3.8,5.1] degree=3 sigma=0.5 b=0.5>>",
	Values:  []string{"lambda", "zeros", "w_map"},
	New:     func() Directive { return new(lassoParameters) },
}

type lassoParameters struct {
	regression
	b float64
}

func (p *lassoParameters) Parameters() []bind.Parameter {
	return p.with("", bind.Required("b", "0.5", "the scale of the Laplace prior on each weight",
		bind.Into(&p.b, bind.Positive)))
}

func (p *lassoParameters) Compute(_ context.Context, options Options) (result.Result, error) {
	d := p.design
	lambda, err := estimator.LassoPenalty(p.sigma, p.b)
	if err != nil {
		return refuse("b", err)
	}
	fit, err := d.Lasso(lambda)
	if err != nil {
		return refuse("b", err)
	}
	zeros := estimator.Maybe[float64]{Value: float64(fit.Value.Zeros()), Reason: fit.Reason}
	return result.Result{
		Values: []result.Value{
			result.Scalar("lambda", lambda).Labelled("2σ²/b"),
			result.Maybe("zeros", zeros),
			weightList("w_map", d.weights(options.Locale), fit).Of(chart.Posterior),
		},
		Draw: func() []chart.Panel { return drawLasso(d, lambda, options.Locale) },
	}, nil
}

// ridgeAt is nil where λ is too small to compute with.
func (d *design) ridgeAt(lambda float64) (weights []float64) {
	if known, ok := d.ridgePath.Load(lambda); ok {
		return known.([]float64)
	}
	if fit, err := d.Ridge(lambda); err == nil {
		weights = fit.Weights()
	}
	d.ridgePath.Store(lambda, weights)
	return weights
}

func drawLasso(d *design, lambda float64, loc *locale.Locale) []chart.Panel {
	path, _ := d.lassoPath() // it is empty, and is then not drawn, if rounding stops it short of λ = 0
	var knots []float64
	for _, knot := range path {
		knots = append(knots, knot.Lambda)
	}
	allZero := lambda
	if len(knots) > 0 && knots[0] > 0 {
		allZero = knots[0]
	}
	lambdas := chart.Span(lambda/3, lambda*3, allZero/300, allZero*8)
	weights := chart.Span()
	for _, at := range penalties(lambdas, nil) {
		weights = weights.Union(chart.Span(path.At(at)...)).Union(chart.Span(d.ridgeAt(at)...))
	}
	panel := func(title string, weightsAt func(float64) []float64, corners []float64) chart.Panel {
		chosen := chart.Mark{
			Style: chart.Style{Role: chart.Data, Label: loc.T("lasso.chosen")},
			At:    chart.Point{X: lambda, Y: math.Inf(1)},
		}
		return chart.Panel{
			Description: loc.T("lasso.alt", title),
			X:           chart.Axis{Range: lambdas, Log: true, Label: "λ"},
			Y:           chart.Axis{Range: weights.Union(chart.Span(0)).Pad(0.06), Label: title},
			Layers:      append(pathLayers(d.names, weightsAt, corners), chosen),
		}
	}
	return []chart.Panel{panel(loc.T("lasso.lasso"), path.At, knots), panel(loc.T("lasso.ridge"), d.ridgeAt, nil)}
}

// pathLayers has a line for each weight. Past chart.DistinctSeries their looks repeat, so a legend would mislead.
func pathLayers(names []string, weightsAt func(lambda float64) []float64, corners []float64) (layers []chart.Layer) {
	var once sync.Once
	lines := make([][]chart.Point, len(names))
	trace := func(lambdas chart.Range) {
		for _, lambda := range penalties(lambdas, corners) {
			for j, w := range weightsAt(lambda) {
				lines[j] = append(lines[j], chart.Point{X: lambda, Y: w})
			}
		}
	}
	for j, name := range names {
		style := chart.Style{Role: chart.SeriesRole(j)}
		if len(names) <= chart.DistinctSeries {
			style.Label = name
		}
		layers = append(layers, chart.Trace{Style: style, Points: func(lambdas chart.Range) []chart.Point {
			once.Do(func() { trace(lambdas) })
			return lines[j]
		}})
	}
	return layers
}

// penalties covers a range with a logarithmic grid and the corners within it. The grid is at fixed
// fractions of a decade, so that the frames of a sweep ask for the same penalties.
func penalties(r chart.Range, corners []float64) []float64 {
	low, high := math.Log10(max(r.Min, math.SmallestNonzeroFloat64)), math.Log10(r.Max)
	step := 1.0 / 12
	for (high-low)/step > 100 {
		step *= 2
	}
	lambdas := []float64{r.Min, r.Max}
	for k := math.Ceil(low / step); k*step < high; k++ {
		lambdas = append(lambdas, math.Pow(10, k*step))
	}
	for _, corner := range corners {
		if r.Min < corner && corner < r.Max {
			lambdas = append(lambdas, corner)
		}
	}
	slices.Sort(lambdas)
	return lambdas
}
