package posterior

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/chart"
)

func (s viewer) computeFit(ctx context.Context, p *Picture, level float64) error {
	column := s.Data[p.Column].Numbers
	p.Curve.X = floats.Span(make([]float64, 61), slices.Min(column), slices.Max(column))
	curve, fault := s.CurveOf(p.Picks[0].Name, p.Column, p.Curve.X)
	if fault != nil {
		return fault
	}
	points, err := s.Points(ctx)
	if err != nil {
		return err
	}
	points = inference.Thinned(points, 2*inference.CloudSize)
	for i := range points {
		for j := range curve.Uniforms { // the multiples of irrational numbers fill the unit cube evenly
			_, uniform := math.Modf(float64(i+1) * math.Sqrt(float64(4*j+2)))
			points[i] = append(slices.Clip(points[i]), uniform)
		}
	}
	draws, err := inference.EvaluateAll(ctx, points, curve.Node)
	if err != nil {
		return err
	}
	centres := draws
	if curve.Law != nil && curve.Law.Family != nil {
		centre := autodiff.Apply(model.Moment(curve.Law.Family, model.Centre), curve.Law.Arguments()...)
		if centres, err = inference.EvaluateAll(ctx, points, centre); err != nil {
			return err
		}
	}
	for i := range draws {
		p.Curve.Y = append(p.Curve.Y, stat.Mean(centres[i], nil))
		slices.Sort(draws[i])
		p.Low = append(p.Low, stat.Quantile((1-level)/2, stat.Empirical, draws[i], nil))
		p.High = append(p.High, stat.Quantile((1+level)/2, stat.Empirical, draws[i], nil))
	}
	p.IsRandom = curve.Uniforms > 0
	s.addData(p, curve.Law == nil)
	return nil
}

// addData adds the observations that go with the column: those that the quantity is or feeds, or else the first that depend on the column.
// Under a formula that is a chance, binomial counts are shown as shares.
func (s viewer) addData(p *Picture, isFormula bool) {
	column, name := s.Data[p.Column].Numbers, p.Picks[0].Name
	candidates := []*model.Statement{s.Observation(name)}
	for _, needed := range []string{name, p.Column} {
		for _, candidate := range s.Statements {
			if candidate.Role == model.Observed && !candidate.IsIncrement() && s.DependsOn(candidate, needed) {
				candidates = append(candidates, candidate)
			}
		}
	}
	at := slices.IndexFunc(candidates, func(c *model.Statement) bool {
		return c != nil && s.Values[c].Size == len(column)
	})
	if at < 0 {
		return
	}
	observed := candidates[at]
	data := s.Values[observed].Node
	p.Observed = observed.Name
	if l := s.Laws[observed]; isFormula && observed.Law.Name == "binomial" && l.Parameters[0].Constant != nil &&
		slices.Min(p.Low) >= 0 && slices.Max(p.High) <= 1 {
		data = autodiff.Call("/", data, l.Parameters[0].Node)
		p.Observed = name
	}
	p.Points = XY{column, data.Constant}
}

func (f Figure) fitPanel(p Picture) chart.Panel {
	name := p.Picks[0].Name
	style := f.distribution(model.Derived)
	if p.IsRandom {
		style = f.distribution(model.Prediction)
	}
	xs, label := p.Curve.X, f.t("posterior.fit", name)
	low, high := interpolation(xs, p.Low), interpolation(xs, p.High)
	panel := chart.Panel{
		Description: f.t("posterior.fit_alt", name, p.Column),
		X:           chart.Axis{Label: p.Column},
		Y:           chart.Axis{Label: cmp.Or(p.Observed, name)},
		Layers: []chart.Layer{
			line(labelled(style, label), xs, p.Curve.Y),
			chart.Band{Style: f.interval(style), Over: chart.Span(xs...), Low: low, High: high},
		},
	}
	if p.Points.X != nil {
		panel.Layers = append(panel.Layers, f.dataDots(p.Points))
	}
	return panel
}
