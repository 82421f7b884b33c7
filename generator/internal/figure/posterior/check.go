package posterior

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"urok/generator/estimator"
	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/inference"
	"urok/generator/internal/calc/model"
	"urok/generator/internal/figure/chart"
)

// Check is the data of an observed statement against replicates that the fitted model draws (Gelman, Meng and Stern 1996).
// Data and its replicates are set side by side in one of four forms.
type Check struct {
	Form CheckForm
	// Data is a number for each place: its X is 0, a row, a count or a point of a density.
	Data XY
	// Medians and Intervals describe the replicates at those places, for ByRow and ByCount.
	Medians   []chart.Point
	Intervals []chart.Range
	// Densities are those of a few replicates at those places, for ByDensity.
	Densities [][]float64
}

// CheckForm is what a check compares.
type CheckForm int

// The forms of a check.
const (
	ByNumber CheckForm = iota // one number, or a statistic of the data: the picture's curve is its distribution
	ByRow                     // a few rows
	ByCount                   // how often each whole number comes
	ByDensity
)

// statistics are what a check can compare in place of the data.
var statistics = map[string]func(sorted []float64) float64{
	"mean":   func(xs []float64) float64 { return stat.Mean(xs, nil) },
	"sd":     func(xs []float64) float64 { return stat.StdDev(xs, nil) },
	"median": func(xs []float64) float64 { return xs[(len(xs)-1)/2]/2 + xs[len(xs)/2]/2 },
	"min":    func(xs []float64) float64 { return xs[0] },
	"max":    func(xs []float64) float64 { return xs[len(xs)-1] },
}

// checked finds the observed statements of a check, with all their data. Those of y include y[0], y[t] and each step of that.
func (s viewer) checked(view View) (statements []*model.Statement, data []float64, fault *diag.Fault) {
	observed := slices.DeleteFunc(s.Observations(), (*model.Statement).IsIncrement)
	name := checkedName(view)
	for _, other := range observed {
		if side := leftSide(other); strings.HasPrefix(side, name+"[") || side == strings.ReplaceAll(name, " ", "") {
			statements, data = append(statements, other), append(data, s.Values[other].Constant...)
		}
	}
	switch {
	case len(observed) == 0:
		fault = diag.Faultf(0, "the model gives no data a distribution, so there is nothing to check")
	case statements == nil:
		fault = diag.Faultf(0, "check takes data that stand before a ~, and %s does not", name).
			WithFix("write check(" + leftSide(observed[0]) + ")")
	case len(view.Picks) == 1:
	case len(view.Picks) > 2 || statistics[view.Picks[1].Name] == nil:
		fault = diag.Faultf(0, "after the data, check takes one of mean, sd, median, min and max")
	case len(data) < 2:
		fault = diag.Faultf(0, "%s is one number, so it has no %s", name, view.Picks[1].Name).
			WithFix("write check(" + name + ")")
	}
	return statements, data, fault
}

func checkedName(view View) string {
	if element := view.Picks[0].Element; element != "" {
		return view.Picks[0].Name + "[" + element + "]"
	}
	return view.Picks[0].Name
}

// leftSide is that of an observed statement as typed, without its step.
func leftSide(observed *model.Statement) string {
	side, _, _ := strings.Cut(observed.Name, " at ")
	return side
}

func (s viewer) computeCheck(ctx context.Context, p *Picture, level float64) error {
	const mostRows, mostCounts = 20, 40
	statements, data, _ := s.checked(p.View) // checkViews has passed it
	replicates, err := s.replicates(ctx, statements)
	if err != nil {
		return err
	}
	if p.Observed = leftSide(statements[0]); len(statements) > 1 {
		p.Observed = checkedName(p.View)
	}
	switch low, high := slices.Min(data), slices.Max(data); {
	case len(p.Picks) > 1 || len(data) == 1:
		of := statistics["min"]
		if len(p.Picks) > 1 {
			of, p.Observed = statistics[p.Picks[1].Name], p.Picks[1].Name+"("+p.Observed+")"
		}
		var values []float64
		for _, replicate := range replicates {
			values = append(values, of(slices.Sorted(slices.Values(replicate))))
		}
		p.setDistribution(values)
		p.Check = &Check{Form: ByNumber, Data: XY{[]float64{of(slices.Sorted(slices.Values(data)))}, []float64{0}}}
	case len(data) <= mostRows:
		p.Check = &Check{Form: ByRow, Data: XY{steps(0, float64(len(data)-1)), data}}
		p.Check.describe(replicates, level)
	case s.Laws[statements[0]].IsWhole && high-low < mostCounts:
		from, to := reach(data, replicates)
		counts := steps(max(math.Floor(from), low-mostCounts/2), min(math.Ceil(to), high+mostCounts/2))
		for i, replicate := range replicates {
			replicates[i] = frequencies(replicate, counts)
		}
		p.Check = &Check{Form: ByCount, Data: XY{counts, frequencies(data, counts)}}
		p.Check.describe(replicates, level)
	default:
		p.Check = byDensity(data, replicates)
	}
	return nil
}

// replicates draws the data anew, each time with other unknowns from the posterior. Of many rows it draws fewer.
func (s viewer) replicates(ctx context.Context, statements []*model.Statement) ([][]float64, error) {
	const most, fewest, numbers = 4000, 100, 400_000
	all, err := s.Points(ctx)
	if err != nil {
		return nil, err
	}
	node, uniforms := s.Replicate(statements...)
	random := rand.New(rand.NewPCG(1, 1))
	points := make([][]float64, min(max(numbers/node.Size, fewest), most))
	for i, at := range random.Perm(max(len(all), len(points)))[:len(points)] {
		points[i] = slices.Clone(all[at%len(all)])
		for range uniforms {
			points[i] = append(points[i], estimator.OpenUniform(random))
		}
	}
	byRow, err := inference.EvaluateAll(ctx, points, node)
	if err != nil {
		return nil, err
	}
	replicates := make([][]float64, len(points))
	for _, row := range byRow {
		for i, x := range row {
			replicates[i] = append(replicates[i], x)
		}
	}
	return replicates, nil
}

// describe finds the median and the interval of the replicates' numbers at each place.
func (c *Check) describe(replicates [][]float64, level float64) {
	for place, x := range c.Data.X {
		var values []float64
		for _, replicate := range replicates {
			values = append(values, replicate[place])
		}
		slices.Sort(values)
		quantile := func(p float64) float64 { return values[int(math.Round(p*float64(len(values)-1)))] }
		c.Medians = append(c.Medians, chart.Point{X: x, Y: quantile(0.5)})
		c.Intervals = append(c.Intervals, chart.Range{Min: quantile((1 - level) / 2), Max: quantile((1 + level) / 2)})
	}
}

// reach holds all the data, and what is worth showing of the first replicates.
func reach(data []float64, replicates [][]float64) (from, to float64) {
	from, to = window(quantilesOf(finiteInOrder(append(slices.Concat(replicates[:shownReplicates]...), data...))))
	return min(from, slices.Min(data)), max(to, slices.Max(data))
}

const shownReplicates = 30

// byDensity smooths the data and the replicates alike, with Silverman's width for the data.
func byDensity(data []float64, replicates [][]float64) *Check {
	const points = 121
	from, to := reach(data, replicates)
	if from == to {
		from, to = from-1, to+1
	}
	sorted, n := slices.Sorted(slices.Values(data)), len(data)
	spread := min(stat.StdDev(data, nil), (sorted[n*3/4]-sorted[n/4])/1.34)
	width := max(0.9*spread*math.Pow(float64(n), -0.2), (to-from)/points)
	xs := floats.Span(make([]float64, points), from, to)
	density := func(values []float64) (ys []float64) {
		values = slices.Sorted(slices.Values(values))
		for _, x := range xs {
			ys = append(ys, kernelDensity(values, width, x))
		}
		return ys
	}
	c := &Check{Form: ByDensity, Data: XY{xs, density(data)}}
	for _, replicate := range replicates[:shownReplicates] {
		c.Densities = append(c.Densities, density(replicate))
	}
	return c
}

// checkPanel draws the data over what the model predicts in their place.
func (f Figure) checkPanel(p Picture) chart.Panel {
	c, name := p.Check, p.Observed
	predicted := chart.Term(chart.Evidence, f.t("posterior.replicates"))
	data := f.dataDots(c.Data)
	whiskers := chart.Intervals{Style: f.interval(predicted), Points: c.Medians, Ranges: c.Intervals}
	panel := chart.Panel{
		Description: f.t("posterior.check_alt", name),
		X:           chart.Axis{Label: name},
		Y:           chart.Axis{Label: f.t("posterior.density"), FromZero: true},
	}
	switch curve := chart.Zip(p.Curve.X, p.Curve.Y); c.Form {
	case ByNumber:
		panel.Layers = []chart.Layer{chart.Line{Style: predicted, Points: curve}}
		if p.IsMass {
			panel.X.Integer, panel.Y.Label = true, f.t("axis.probability")
			panel.Layers[0] = chart.Bars{Style: predicted, Points: curve, Step: 1}
		}
		label := f.t("posterior.observed", f.Locale.Given(c.Data.X[0]))
		panel.Layers = append(panel.Layers, chart.Rule{Style: labelled(data.Style, label), At: c.Data.X[0]})
	case ByRow:
		panel.X, panel.Y = chart.Axis{Label: f.t("posterior.row"), Integer: true}, chart.Axis{Label: name}
		data.Large = true
		panel.Layers = []chart.Layer{whiskers, data}
	case ByCount:
		panel.X.Integer, panel.Y.Label = true, f.t("axis.count")
		edges := steps(c.Data.X[0]-0.5, slices.Max(c.Data.X)+0.5)
		panel.Layers = []chart.Layer{chart.Histogram{Style: data.Style, Edges: edges, Heights: c.Data.Y}, whiskers}
	case ByDensity:
		panel.X.Range, predicted.Weight = chart.Span(c.Data.X...), chart.Faint
		for _, density := range c.Densities {
			panel.Layers = append(panel.Layers, line(predicted, c.Data.X, density))
		}
		panel.Layers = append(panel.Layers, chart.Line{Style: data.Style, Points: data.Points})
	}
	return panel
}
