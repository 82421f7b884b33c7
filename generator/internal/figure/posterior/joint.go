package posterior

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"urok/generator/internal/calc/autodiff"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/chart"
)

// regionShares are the probabilities of the regions of a joint view, from the outside in.
var regionShares = []float64{0.99, 0.9, 0.5}

// Regions are the likeliest regions of two unknowns.
type Regions struct {
	// Mesh is the log density on a grid, which leans as the posterior does.
	Mesh chart.Mesh
	// Levels has the log density that bounds each of [regionShares].
	Levels []float64
}

func (s viewer) computeJoint(ctx context.Context, p *Picture) error {
	pair := autodiff.Concat(s.nodeOf(p.Shown[0]), s.nodeOf(p.Shown[1]))
	points, err := s.Points(ctx)
	if err != nil {
		return err
	}
	density := s.jointDensity(p.Shown)
	if density == nil {
		if points, err = s.Scatter(ctx, points); err != nil {
			return err
		}
	}
	values, err := inference.EvaluateAll(ctx, points, pair)
	if err != nil {
		return err
	}
	switch all := (XY{values[0], values[1]}); {
	case density == nil:
		p.Points = all
	case s.Posterior(nil).IsCostly():
		p.Regions = regionsOf(all, density, 45)
	default:
		p.Regions = regionsOf(all, density, 91)
	}
	return ctx.Err()
}

// jointDensity is the log posterior of two numbers that are all the unknowns of an integrated model. Otherwise it is nil.
func (s viewer) jointDensity(shown []Shown) func(x, y float64) float64 {
	g, fault := s.Build(s.Data, model.GraphOptions{Unknowns: s.Unknowns, Unbounded: true})
	if s.Integrated == nil || fault != nil || len(g.Coordinates) != 2 {
		return nil
	}
	var places [2]int
	for i, one := range shown {
		if places[i] = g.CoordinateOf(s.Named[one.Name]); places[i] >= 0 {
			places[i] += one.Element
		}
	}
	if places != [2]int{0, 1} && places != [2]int{1, 0} {
		return nil
	}
	density := g.Posterior(nil).LogDensity
	return func(x, y float64) float64 {
		var input [2]float64
		input[places[0]], input[places[1]] = x, y
		return density(input[:], nil)
	}
}

// regionsOf takes points that are spread as the density. The share of them above a level is the probability of that region.
func regionsOf(points XY, logDensity func(x, y float64) float64, size int) *Regions {
	logs := make([]float64, len(points.X))
	for i := range logs {
		if logs[i] = logDensity(points.X[i], points.Y[i]); math.IsNaN(logs[i]) {
			logs[i] = math.Inf(-1)
		}
	}
	sorted := slices.Sorted(slices.Values(logs))
	var levels []float64
	for _, share := range regionShares {
		// On a plateau every point is at the level, and rounding must not cut it up.
		levels = append(levels, max(sorted[int((1-share)*float64(len(sorted)))], sorted[len(sorted)/2]-100)-1e-9)
	}
	var inner XY
	for i, log := range logs {
		if log >= levels[0] {
			inner.X, inner.Y = append(inner.X, points.X[i]), append(inner.Y, points.Y[i])
		}
	}
	_, lean := stat.LinearRegression(inner.X, inner.Y, nil, false)
	// A slight lean gains nothing, and would make an edge of the support ragged.
	if !(math.Abs(stat.Correlation(inner.X, inner.Y, nil)) > 0.8) {
		lean = 0
	}
	for i, x := range inner.X {
		inner.Y[i] -= lean * x
	}
	across := func(values []float64, i int) float64 {
		low, high := slices.Min(values), slices.Max(values)
		return low + (high-low)*(1.3*float64(i)/float64(size-1)-0.15)
	}
	offsets := make([]float64, size)
	for j := range offsets {
		offsets[j] = across(inner.Y, j)
	}
	var mesh chart.Mesh
	for i := range size {
		x, row, rowLogs := across(inner.X, i), make([]chart.Point, size), make([]float64, size)
		for j, offset := range offsets {
			row[j] = chart.Point{X: x, Y: offset + lean*x}
			log, floor := logDensity(x, row[j].Y), levels[0]-20
			if !(log > floor) {
				log = floor
			}
			rowLogs[j] = min(log, math.MaxFloat32)
		}
		mesh.Points, mesh.Values = append(mesh.Points, row), append(mesh.Values, rowLogs)
	}
	return &Regions{mesh, levels}
}

func (f Figure) jointPanel(p Picture) chart.Panel {
	xName, x, _ := f.describe(p.Shown[0])
	yName, y, _ := f.describe(p.Shown[1])
	panel := chart.Panel{
		Description: f.t("posterior.joint_alt", xName, yName),
		X:           chart.Axis{Label: xName},
		Y:           chart.Axis{Label: yName},
	}
	// Two quantities of like place and spread, such as the rates of an A/B test, are of one kind.
	if ratio := (x.High.Value - x.Low.Value) / (y.High.Value - y.Low.Value); ratio > 0.5 && ratio < 2 &&
		x.Low.Value < y.High.Value && y.Low.Value < x.High.Value {
		panel.Aspect = chart.SameScale
	}
	style := f.distribution(model.Unknown)
	if p.Regions == nil {
		panel.X.Range, panel.Y.Range = withoutOutliers(p.Points.X), withoutOutliers(p.Points.Y)
		panel.Layers = []chart.Layer{
			chart.Dots{Style: labelled(style, f.t("posterior.draws")), Points: chart.Zip(p.Points.X, p.Points.Y)},
		}
	} else {
		behind := 0.0
		for i, level := range p.Regions.Levels {
			label := f.t("posterior.region", f.percent(regionShares[i]))
			region := chart.Polygon{Style: labelled(style, label), Rings: p.Regions.Mesh.Above(level), Round: true}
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
	return chart.Span(values...).Intersect(body).Pad(0.04)
}
