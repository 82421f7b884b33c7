package catalogue

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"urok/generator/estimator"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/posterior"
	"urok/generator/internal/figure/result"
)

func (f posteriorFigure) panels() (panels []chart.Panel) {
	for _, p := range f.Pictures {
		switch p.Kind {
		case posterior.DensityView, posterior.LaplaceView:
			panels = append(panels, f.densityPanel(p))
		case posterior.JointView:
			panels = append(panels, f.jointPanel(p))
		case posterior.IntervalsView:
			panels = append(panels, f.intervalsPanel(p))
		case posterior.FitView:
			panels = append(panels, f.fitPanel(p))
		case posterior.CheckView:
			panels = append(panels, f.checkPanel(p))
		case posterior.GraphView:
			panels = append(panels, f.graphPanel(p.Structure))
		case posterior.TraceView:
			for i := range p.Shown {
				panels = append(panels, f.tracePanel(p.Shown[i], p.Traces[i]))
			}
		}
	}
	for i, panel := range panels {
		if !panel.Diagram {
			panels[i].Typeset = chart.Symbols(append([]string{panel.X.Label, panel.Y.Label}, panel.Y.Names...)...)
		}
	}
	return panels
}

// describe gives a shown number's name, as in theta[A], and its summary.
func (f posteriorFigure) describe(shown posterior.Shown) (label string, element inference.Element, role model.Role) {
	q := f.Quantities[slices.IndexFunc(f.Quantities, func(q inference.Quantity) bool { return q.Name == shown.Name })]
	if label = q.Name; q.IsList() {
		label += "[" + q.Subscript(shown.Element) + "]"
	}
	return label, q.Elements[shown.Element], q.Role
}

// interval is the style of the interval of a distribution.
func (f posteriorFigure) interval(of chart.Style) chart.Style {
	label := "legend.interval"
	if of.Role == chart.Evidence {
		label = "posterior.predictive_interval"
	}
	return labelled(of, f.loc.T(label, f.loc.Number(100*f.request.Level, 12)))
}

// distribution is the style of a quantity's own distribution, which is a posterior only if there are data.
func (f posteriorFigure) distribution(role model.Role) chart.Style {
	switch {
	case !f.HasData:
		return chart.Term(chart.Prior, f.loc.T("legend.prior"))
	case role == model.Prediction:
		return chart.Term(chart.Evidence, f.loc.T("posterior.predictive"))
	}
	return chart.Term(chart.Posterior, f.loc.T("legend.posterior"))
}

func labelled(style chart.Style, label string) chart.Style {
	style.Label = label
	return style
}

func (f posteriorFigure) densityPanel(p posterior.Picture) chart.Panel {
	name, element, role := f.describe(p.Shown[0])
	style := f.distribution(role)
	panel := chart.Panel{
		Description: f.loc.T("posterior.density_alt", name),
		X:           chart.Axis{Label: name},
		Y:           chart.Axis{Label: f.loc.T("posterior.density"), FromZero: true},
	}
	points := chart.Zip(p.Curve.X, p.Curve.Y)
	if element.Masses != nil {
		panel.Y.Label, panel.Layers = f.loc.T("axis.probability"), []chart.Layer{massBars(style, element.Masses)}
		panel.X.Integer = !slices.ContainsFunc(element.Masses, func(m inference.Mass) bool {
			return m.Value != math.Trunc(m.Value)
		})
		return panel
	}
	if p.IsMass || len(points) < 2 {
		panel.X.Integer, panel.Y.Label = true, f.loc.T("axis.probability")
		panel.Layers = []chart.Layer{chart.Bars{Style: style, Points: points, Slots: 1, Step: 1}}
		return panel
	}
	height, top := interpolation(p.Curve), slices.Max(p.Curve.Y)
	panel.X.Range = chart.Span(p.From, p.To)
	if p.Prior != nil {
		panel.Layers = append(panel.Layers, chart.Line{
			Style: chart.Term(chart.Prior, f.loc.T("legend.prior")), Points: chart.Zip(p.Curve.X, p.Prior),
		})
		for i, x := range p.Curve.X {
			if x > p.From && x < p.To && p.Prior[i] < 1.5*slices.Max(p.Curve.Y) {
				top = max(top, p.Prior[i])
			}
		}
	}
	if p.Likelihood != nil {
		panel.Layers = append(
			panel.Layers,
			chart.Line{
				Style:  chart.Term(chart.Likelihood, f.loc.T("posterior.scaled_likelihood")),
				Points: chart.Zip(p.Curve.X, p.Likelihood),
			},
		)
	}
	band := chart.Band{Style: f.interval(style), High: height, Over: f.intervalOf(element)}
	band.Over = chart.Range{Min: max(band.Over.Min, panel.X.Min), Max: min(band.Over.Max, panel.X.Max)}
	if f.showsShortest {
		band.Style = labelled(style, f.loc.T("posterior.shortest", f.loc.Number(100*f.request.Level, 12)))
	}
	panel.Layers = append(panel.Layers, chart.Line{Style: style, Points: points}, band)
	if normal, err := estimator.NewNormal(result.OrNaN(element.MAP),
		result.OrNaN(element.LaplaceSD)); p.Kind == posterior.LaplaceView && err == nil {
		mode, sd := normal.Moments()
		panel.X.Range = panel.X.Union(chart.Range{Min: mode - 3*sd, Max: mode + 3*sd})
		panel.Layers = append(
			panel.Layers,
			chart.Curve{
				Style: chart.Style{Role: chart.Evidence, Label: f.loc.T("posterior.laplace")},
				F:     density(normal.LogDensity),
			},
		)
		top = max(top, math.Exp(normal.LogDensity(mode)))
	}
	// The joint mode of several unknowns is not the peak of this curve, and a mark would say that it is.
	if p.Likelihood != nil {
		mle, mode := result.OrNaN(element.MLE), result.OrNaN(element.MAP)
		if mle >= panel.X.Min && mle <= panel.X.Max {
			panel.Layers = append(panel.Layers,
				chart.Mark{Style: chart.Term(chart.Likelihood, "MLE"), At: chart.Point{X: mle, Y: slices.Max(p.Likelihood)}})
		}
		panel.Layers = append(panel.Layers,
			chart.Mark{Style: chart.Term(chart.Posterior, "MAP"), At: chart.Point{X: mode, Y: height(mode)}})
	}
	panel.Y.Range = chart.Range{Min: 0, Max: 1.05 * top}
	return panel
}

// massBars leaves out the far tails of many values, where the bars would have no height.
func massBars(style chart.Style, masses []inference.Mass) chart.Bars {
	const few, tail = 30, 0.0005
	bars, below := chart.Bars{Style: style}, 0.0
	for _, m := range masses {
		if len(masses) <= few || below+m.Chance.Value > tail && below < 1-tail {
			bars.Points = append(bars.Points, chart.Point{X: m.Value, Y: m.Chance.Value})
		}
		below += m.Chance.Value
	}
	return bars
}

// interpolation joins the points of a curve by straight lines, and is level beyond its ends.
func interpolation(curve posterior.XY) func(float64) float64 {
	return func(x float64) float64 {
		i, _ := slices.BinarySearch(curve.X, x)
		if i == 0 || i == len(curve.X) {
			return curve.Y[min(i, len(curve.X)-1)]
		}
		return curve.Y[i-1] + (curve.Y[i]-curve.Y[i-1])*(x-curve.X[i-1])/(curve.X[i]-curve.X[i-1])
	}
}

func (f posteriorFigure) jointPanel(p posterior.Picture) chart.Panel {
	xName, x, _ := f.describe(p.Shown[0])
	yName, y, _ := f.describe(p.Shown[1])
	panel := chart.Panel{
		Description: f.loc.T("posterior.joint_alt", xName, yName),
		X:           chart.Axis{Label: xName},
		Y:           chart.Axis{Label: yName},
	}
	// Two quantities of like place and spread, such as the rates of an A/B test, are of one kind.
	if ratio := (x.High.Value - x.Low.Value) / (y.High.Value - y.Low.Value); ratio > 0.5 && ratio < 2 &&
		x.Low.Value < y.High.Value && y.Low.Value < x.High.Value {
		panel.Aspect = chart.SameScale
	}
	style := f.distribution(model.Unknown)
	if p.Mesh == nil {
		panel.X.Range, panel.Y.Range = withoutOutliers(p.Points.X), withoutOutliers(p.Points.Y)
		panel.Layers = []chart.Layer{
			chart.Dots{Style: labelled(style, f.loc.T("posterior.draws")), Points: chart.Zip(p.Points.X, p.Points.Y)},
		}
	} else {
		mesh := chart.Mesh{Values: p.Mesh.Logs}
		for _, row := range p.Mesh.Rows {
			mesh.Points = append(mesh.Points, chart.Zip(row.X, row.Y))
		}
		behind := 0.0
		for i, level := range p.Mesh.Levels {
			label := f.loc.T("posterior.region", f.loc.Number(100*posterior.RegionShares[i], 12))
			region := chart.Polygon{Style: labelled(style, label), Rings: mesh.Above(level), Round: true}
			region.Opacity, region.Behind = []float64{0.08, 0.22, 0.4}[i], behind
			panel.Layers, behind = append(panel.Layers, region), behind+(1-behind)*region.Opacity
		}
	}
	if x.MAP.Reason == "" && y.MAP.Reason == "" {
		style, at := chart.Style{Role: chart.Data, Name: "MAP"}, chart.Point{X: x.MAP.Value, Y: y.MAP.Value}
		panel.Layers = append(panel.Layers, chart.Pin{Style: style, At: at, Text: "MAP"})
	}
	return panel
}

// withoutOutliers is the range of the values, but not so far into a heavy tail that the rest become a dot.
func withoutOutliers(values []float64) chart.Range {
	sorted := slices.Sorted(slices.Values(values))
	body := chart.Range{Min: sorted[len(sorted)/50], Max: sorted[len(sorted)-1-len(sorted)/50]}.Pad(0.6)
	all := chart.Span(values...)
	return chart.Range{Min: max(all.Min, body.Min), Max: min(all.Max, body.Max)}.Pad(0.04)
}

func (f posteriorFigure) intervalsPanel(p posterior.Picture) chart.Panel {
	label := "posterior.intervals"
	if f.showsShortest {
		label = "posterior.shortest_intervals"
	}
	label = f.loc.T(label, f.loc.Number(100*f.request.Level, 12))
	layer := chart.Intervals{Style: labelled(f.distribution(model.Unknown), label), Horizontal: true}
	var names []string
	for row, shown := range p.Shown {
		name, element, _ := f.describe(shown)
		names = append(names, name)
		layer.Points = append(layer.Points, chart.Point{X: element.Median.Value, Y: float64(row)})
		layer.Ranges = append(layer.Ranges, f.intervalOf(element))
	}
	return chart.Panel{
		Description: f.loc.T("posterior.intervals_alt"),
		Y:           chart.Axis{Names: names},
		Layers:      []chart.Layer{layer},
	}
}

func (f posteriorFigure) fitPanel(p posterior.Picture) chart.Panel {
	name := p.Picks[0].Name
	style := f.distribution(model.Derived)
	if p.IsRandom {
		style = f.distribution(model.Prediction)
	}
	panel := chart.Panel{
		Description: f.loc.T("posterior.fit_alt", name, p.Column),
		X:           chart.Axis{Label: p.Column},
		Y:           chart.Axis{Label: cmp.Or(p.Observed, name)},
		Layers: []chart.Layer{
			chart.Line{Style: labelled(style, f.loc.T("posterior.fit", name)), Points: chart.Zip(p.Curve.X, p.Curve.Y)},
			chart.Band{
				Style: f.interval(style),
				Over:  chart.Span(p.Curve.X...),
				Low: interpolation(
					posterior.XY{X: p.Curve.X, Y: p.Low},
				),
				High: interpolation(posterior.XY{X: p.Curve.X, Y: p.High}),
			},
		},
	}
	if p.Points.X != nil {
		panel.Layers = append(
			panel.Layers,
			chart.Dots{
				Style:  chart.Style{Role: chart.Data, Label: f.loc.T("legend.data")},
				Points: chart.Zip(p.Points.X, p.Points.Y),
			},
		)
	}
	return panel
}

func (f posteriorFigure) tracePanel(shown posterior.Shown, chains [][]float64) chart.Panel {
	name, _, _ := f.describe(shown)
	panel := chart.Panel{
		Description: f.loc.T("posterior.trace_alt", name),
		X: chart.Axis{
			Label:   f.loc.T("posterior.step"),
			Range:   chart.Range{Min: 0, Max: float64(len(chains[0]))},
			Integer: true,
		},
		Y: chart.Axis{Label: name},
	}
	for i, draws := range chains {
		line := chart.Line{
			Style: chart.Style{Role: chart.SeriesRole(i), Label: f.loc.T("posterior.chain", strconv.Itoa(i+1))},
		}
		line.Weight = chart.Fine
		for step, x := range draws {
			line.Points = append(line.Points, chart.Point{X: float64(step + 1), Y: x})
		}
		panel.Layers = append(panel.Layers, line)
	}
	return panel
}
