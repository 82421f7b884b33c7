package posterior

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"urok/generator/estimator"
	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/family"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

const curvePoints = 241

func (s viewer) computeDensity(ctx context.Context, p *Picture) error {
	subject := s.Named[p.Shown[0].Name]
	if first := s.CoordinateOf(subject); first >= 0 && s.Integrated != nil {
		s.computeMarginal(p, s.Integrated.Marginals[first+p.Shown[0].Element])
		return nil
	}
	values, err := s.SpreadOf(ctx, s.nodeOf(p.Shown[0]))
	if err != nil {
		return err
	}
	if p.setDistribution(values); !p.IsMass && p.Curve.X != nil {
		s.addPriorAndLikelihood(p)
	}
	return nil
}

func (s viewer) computeMarginal(p *Picture, m *estimator.Marginal) {
	quantile := func(p float64) float64 {
		x, _ := m.Quantile(p)
		return x
	}
	from, to := window(quantile)
	margin := (to - from) / 8
	if s.isLoneUnknown(p) { // there is room to see how the prior and the likelihood differ from it
		margin = (to - from) / 3
	}
	domain := m.Support()
	p.From, p.To = max(from-margin, domain.Low), min(to+margin, domain.High)
	if p.To-p.From > (domain.High-domain.Low)/3 {
		p.From, p.To = domain.Low, domain.High
	}
	xs := floats.Span(make([]float64, curvePoints), p.From, p.To)
	step := xs[1] - xs[0]
	for i := range 40 { // so that no narrow mode falls between two points
		xs = append(xs, quantile((float64(i)+0.5)/40))
	}
	// The curves go on, ever more coarsely, for a sweep whose other frames need a wider axis.
	for distance := step; distance < 3000*step; distance = 1.06*distance + step {
		xs = append(xs, p.From-distance, p.To+distance)
	}
	// A pole at an end is drawn only as far as two steps from it.
	first, last := domain.Low+step/1000, domain.High-step/1000
	if m.LogDensity(first) > m.LogDensity(first+step)+0.5 {
		first += 2 * step
	}
	if m.LogDensity(last) > m.LogDensity(last-step)+0.5 {
		last -= 2 * step
	}
	for i, x := range xs {
		xs[i] = min(max(x, first), last)
	}
	slices.Sort(xs)
	p.Curve.X = slices.Compact(xs)
	for _, x := range p.Curve.X {
		p.Curve.Y = append(p.Curve.Y, math.Exp(m.LogDensity(x)))
	}
	s.addPriorAndLikelihood(p)
}

func (s viewer) isLoneUnknown(p *Picture) bool {
	return len(s.Coordinates) == 1 && s.CoordinateOf(s.Named[p.Shown[0].Name]) == 0 && s.Observes()
}

// addPriorAndLikelihood serves a lone unknown. The likelihood is scaled to the height of the posterior, as it has no scale of its own.
func (s viewer) addPriorAndLikelihood(p *Picture) {
	if !s.isLoneUnknown(p) {
		return
	}
	logs := func(terms []*autodiff.Node) (logs []float64) {
		density := s.Target(nil, terms).LogDensity
		for _, x := range p.Curve.X {
			logs = append(logs, density([]float64{x}, nil))
		}
		return logs
	}
	exp := func(logs []float64, shift float64) []float64 {
		for i, log := range logs {
			logs[i] = math.Exp(log + shift)
		}
		return logs
	}
	if !s.Laws[s.Unknowns[0]].IsFlat {
		p.Prior = exp(logs(s.Prior), 0)
	}
	likelihood := logs(s.Likelihood)
	peak := floats.MaxIdx(likelihood)
	p.Likelihood = exp(likelihood, math.Log(floats.Max(p.Curve.Y))-likelihood[peak])
	// Where the prior and the data pull apart, the picture should show it.
	if x, width := p.Curve.X[peak], p.To-p.From; x > p.From-2*width && x < p.To+2*width && (x < p.From || x > p.To) {
		p.From, p.To = max(min(p.From, x-width/3), p.Curve.X[0]), min(max(p.To, x+width/3), p.Curve.X[len(p.Curve.X)-1])
	}
}

func (f Figure) densityPanel(p Picture) chart.Panel {
	name, element, role := f.describe(p.Shown[0])
	style := f.distribution(role)
	panel := chart.Panel{
		Description: f.t("posterior.density_alt", name),
		X:           chart.Axis{Label: name},
		Y:           chart.Axis{Label: f.t("posterior.density"), FromZero: true},
	}
	points := chart.Zip(p.Curve.X, p.Curve.Y)
	if element.Masses != nil {
		panel.Y.Label, panel.Layers = f.t("axis.probability"), []chart.Layer{massBars(style, element.Masses)}
		isFraction := func(m inference.Mass) bool { return family.Whole.Excludes(m.Value) }
		panel.X.Integer = !slices.ContainsFunc(element.Masses, isFraction)
		return panel
	}
	if p.IsMass || len(points) < 2 {
		panel.X.Integer, panel.Y.Label = true, f.t("axis.probability")
		panel.Layers = []chart.Layer{chart.Bars{Style: style, Points: points, Slots: 1, Step: 1}}
		return panel
	}
	height, top := interpolation(p.Curve.X, p.Curve.Y), slices.Max(p.Curve.Y)
	panel.X.Range = chart.Span(p.From, p.To)
	if p.Prior != nil {
		panel.Layers = append(panel.Layers, line(chart.Term(chart.Prior, f.t("legend.prior")), p.Curve.X, p.Prior))
		for i, x := range p.Curve.X {
			if x > p.From && x < p.To && p.Prior[i] < 1.5*slices.Max(p.Curve.Y) {
				top = max(top, p.Prior[i])
			}
		}
	}
	if p.Likelihood != nil {
		scaled := chart.Term(chart.Likelihood, f.t("posterior.scaled_likelihood"))
		panel.Layers = append(panel.Layers, line(scaled, p.Curve.X, p.Likelihood))
	}
	band := chart.Band{Style: f.interval(style), High: height, Over: f.intervalOf(element).Intersect(panel.X.Range)}
	if f.ShowsShortest {
		band.Style = labelled(style, f.t("posterior.shortest", f.percent(f.Request.Level)))
	}
	panel.Layers = append(panel.Layers, chart.Line{Style: style, Points: points}, band)
	normal, err := estimator.NewNormal(result.OrNaN(element.MAP), result.OrNaN(element.LaplaceSD))
	if p.Kind == LaplaceView && err == nil {
		mode, sd := normal.Moments()
		panel.X.Range = panel.X.Union(chart.Range{Min: mode - 3*sd, Max: mode + 3*sd})
		density := func(x float64) float64 { return math.Exp(normal.LogDensity(x)) }
		approximate := chart.Style{Role: chart.Evidence, Label: f.t("posterior.laplace")}
		panel.Layers, top = append(panel.Layers, chart.Curve{Style: approximate, F: density}), max(top, density(mode))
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
