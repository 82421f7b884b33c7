package posterior

import (
	"slices"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/chart"
)

// Figure presents a solved model, as values and as panels.
type Figure struct {
	*Viewed
	Request Request
	// ShowsShortest puts the shortest intervals in place of those with equal tails.
	ShowsShortest bool
	Locale        *locale.Locale
}

// t is the string of a key in the figure's language.
func (f Figure) t(key string, arguments ...string) string { return f.Locale.T(key, arguments...) }

// percent writes a probability as a number of them.
func (f Figure) percent(p float64) string { return f.Locale.Number(100*p, 10) }

// Panels draws the pictures.
func (f Figure) Panels() (panels []chart.Panel) {
	for _, p := range f.Pictures {
		switch p.Kind {
		case DensityView, LaplaceView:
			panels = append(panels, f.densityPanel(p))
		case JointView:
			panels = append(panels, f.jointPanel(p))
		case IntervalsView:
			panels = append(panels, f.intervalsPanel(p))
		case FitView:
			panels = append(panels, f.fitPanel(p))
		case CheckView:
			panels = append(panels, f.checkPanel(p))
		case GraphView:
			panels = append(panels, f.graphPanel(p.Structure))
		case TraceView:
			for i := range p.Shown {
				panels = append(panels, f.tracePanel(p.Shown[i], p.Traces[i]))
			}
		}
	}
	for i, panel := range panels {
		if panel.Diagram {
			continue
		}
		panels[i].Typeset = chart.Typeset{}
		for _, name := range append([]string{panel.X.Label, panel.Y.Label}, panel.Y.Names...) {
			panels[i].Typeset[name] = chart.Symbol(name)
		}
	}
	return panels
}

// describe gives a shown number's name, as in theta[A], and its summary.
func (f Figure) describe(shown Shown) (label string, element inference.Element, role model.Role) {
	q := f.Quantities[slices.IndexFunc(f.Quantities, func(q inference.Quantity) bool { return q.Name == shown.Name })]
	if label = q.Name; q.IsList() {
		label += "[" + q.Subscript(shown.Element) + "]"
	}
	return label, q.Elements[shown.Element], q.Role
}

// interval is the style of the interval of a distribution.
func (f Figure) interval(of chart.Style) chart.Style {
	label := "legend.interval"
	if of.Role == chart.Evidence {
		label = "posterior.predictive_interval"
	}
	return labelled(of, f.t(label, f.percent(f.Request.Level)))
}

// distribution is the style of a quantity's own distribution, which is a posterior only if there are data.
func (f Figure) distribution(role model.Role) chart.Style {
	switch {
	case !f.HasData:
		return chart.Term(chart.Prior, f.t("legend.prior"))
	case role == model.Prediction:
		return chart.Term(chart.Evidence, f.t("posterior.predictive"))
	}
	return chart.Term(chart.Posterior, f.t("legend.posterior"))
}

func labelled(style chart.Style, label string) chart.Style {
	style.Label = label
	return style
}

func line(style chart.Style, xs, ys []float64) chart.Line {
	return chart.Line{Style: style, Points: chart.Zip(xs, ys)}
}

func (f Figure) dataDots(data XY) chart.Dots {
	return chart.Dots{Style: chart.Style{Role: chart.Data, Label: f.t("legend.data")}, Points: chart.Zip(data.X, data.Y)}
}

// interpolation joins the points of a curve by straight lines, and is level beyond its ends.
func interpolation(xs, ys []float64) func(float64) float64 {
	return func(x float64) float64 {
		i, _ := slices.BinarySearch(xs, x)
		if i == 0 || i == len(xs) {
			return ys[min(i, len(xs)-1)]
		}
		return ys[i-1] + (ys[i]-ys[i-1])*(x-xs[i-1])/(xs[i]-xs[i-1])
	}
}
