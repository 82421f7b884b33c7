package catalogue

import (
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/posterior"
)

// checkPanel draws the data over what the model predicts in their place.
func (f posteriorFigure) checkPanel(p posterior.Picture) chart.Panel {
	c, name := p.Check, p.Observed
	predicted := chart.Term(chart.Evidence, f.loc.T("posterior.replicates"))
	data := chart.Dots{
		Style:  chart.Style{Role: chart.Data, Label: f.loc.T("legend.data")},
		Points: chart.Zip(c.Data.X, c.Data.Y),
	}
	whiskers := chart.Intervals{Style: f.interval(predicted)}
	for i, median := range c.Median {
		whiskers.Points = append(whiskers.Points, chart.Point{X: c.Data.X[i], Y: median})
		whiskers.Ranges = append(whiskers.Ranges, chart.Range{Min: c.Low[i], Max: c.High[i]})
	}
	panel := chart.Panel{
		Description: f.loc.T("posterior.check_alt", name),
		X:           chart.Axis{Label: name},
		Y:           chart.Axis{Label: f.loc.T("posterior.density"), FromZero: true},
	}
	switch curve := chart.Zip(p.Curve.X, p.Curve.Y); c.Form {
	case posterior.ByNumber:
		panel.Layers = []chart.Layer{chart.Line{Style: predicted, Points: curve}}
		if p.IsMass {
			panel.X.Integer, panel.Y.Label = true, f.loc.T("axis.probability")
			panel.Layers[0] = chart.Bars{Style: predicted, Points: curve, Step: 1}
		}
		label := f.loc.T("posterior.observed", f.loc.Given(c.Data.X[0]))
		panel.Layers = append(panel.Layers, chart.Rule{Style: labelled(data.Style, label), At: c.Data.X[0]})
	case posterior.ByRow:
		panel.X, panel.Y = chart.Axis{Label: f.loc.T("posterior.row"), Integer: true}, chart.Axis{Label: name}
		data.Large = true
		panel.Layers = []chart.Layer{whiskers, data}
	case posterior.ByCount:
		panel.X.Integer, panel.Y.Label = true, f.loc.T("axis.count")
		panel.Layers = []chart.Layer{
			chart.Histogram{Style: data.Style, Edges: edgesAround(c.Data.X), Heights: c.Data.Y},
			whiskers,
		}
	case posterior.ByDensity:
		panel.X.Range, predicted.Weight = chart.Span(c.Data.X...), chart.Faint
		for _, density := range c.Densities {
			panel.Layers = append(panel.Layers, chart.Line{Style: predicted, Points: chart.Zip(c.Data.X, density)})
		}
		panel.Layers = append(panel.Layers, chart.Line{Style: data.Style, Points: data.Points})
	}
	return panel
}

// edgesAround are those of a bin for each of some whole numbers that follow one another.
func edgesAround(numbers []float64) []float64 {
	edges := []float64{numbers[0] - 0.5}
	for _, x := range numbers {
		edges = append(edges, x+0.5)
	}
	return edges
}
