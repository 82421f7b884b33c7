package catalogue

import (
	"math"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/chart"
)

// scatter is the observations as a figure shows them.
type scatter struct {
	points []chart.Point
	xs, ys chart.Range
}

func newScatter(x, y []float64) scatter {
	s := scatter{xs: chart.Span(x...), ys: chart.Span(y...)}
	s.points = chart.Thin(chart.Zip(x, y), chart.Axis{Range: s.xs}, chart.Axis{Range: s.ys})
	return s
}

func (d *design) observations(loc *locale.Locale) chart.Layer {
	return chart.Dots{
		Style:  chart.Style{Role: chart.Data, Label: loc.T("legend.data")},
		Points: d.scatter().points,
		All:    func() []chart.Point { return chart.Zip(d.x, d.y) },
	}
}

// inputs is the range of x, which has some length even if all the inputs are equal.
func (d *design) inputs() chart.Range {
	r := d.scatter().xs
	if reach := max(math.Abs(r.Min)/2, 1); r.Min == r.Max {
		return chart.Range{Min: r.Min - reach, Max: r.Max + reach}
	}
	return r
}

// weightAxis has a category for each weight.
func (d *design) weightAxis(loc *locale.Locale) chart.Axis {
	return chart.Axis{Names: d.names, Label: d.weights(loc).Title}
}

// heights is the range of f over xs.
func heights(f func(float64) float64, xs chart.Range) chart.Range {
	const steps = 40
	ys := make([]float64, steps+1)
	for i := range ys {
		ys[i] = f(xs.At(float64(i) / steps))
	}
	return chart.Span(ys...)
}
