package catalogue

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/chart"
	"urok/generator/internal/locale"
)

// area is under the first curve, over the shade: the integral of a function, that of the line through
// a column's points, or for bars their heights times their spacing.
func (g *graph) area() estimator.Maybe[float64] {
	first := g.curves[0]
	if g.style != "bars" && first.f != nil {
		area, _ := estimator.Integrate(first.f, g.shade.Min, g.shade.Max) // the ends are finite and in order
		return area
	}
	var area float64
	width := first.spacing()
	for i, p := range first.points {
		switch {
		case g.style == "bars":
			if g.shade.Min <= p.X && p.X <= g.shade.Max {
				area += p.Y * width
			}
		case i > 0:
			if from, to := max(first.points[i-1].X, g.shade.Min), min(p.X, g.shade.Max); from < to {
				area += (to - from) * between(first.points[i-1], p, from/2+to/2)
			}
		}
	}
	return estimator.Maybe[float64]{Value: area}
}

// interpolated is the line through the curve's points.
func (c curve) interpolated() func(float64) float64 {
	return func(x float64) float64 {
		i, found := slices.BinarySearchFunc(c.points, x, func(p chart.Point, x float64) int { return cmp.Compare(p.X, x) })
		switch {
		case found:
			return c.points[i].Y
		case i == 0 || i == len(c.points):
			return math.NaN()
		}
		return between(c.points[i-1], c.points[i], x)
	}
}

func between(left, right chart.Point, x float64) float64 {
	return chart.Range{Min: left.Y, Max: right.Y}.At((x - left.X) / (right.X - left.X))
}

// spacing is the least distance between the curve's points, or 1 if they have none.
func (c curve) spacing() float64 {
	least := math.Inf(1)
	for i := 1; i < len(c.points); i++ {
		if gap := c.points[i].X - c.points[i-1].X; gap > 0 {
			least = min(least, gap)
		}
	}
	if math.IsInf(least, 1) {
		return 1
	}
	return least
}

func (g *graph) draw(loc *locale.Locale) []chart.Panel {
	panel := chart.Panel{X: g.x, Y: g.y}
	panel.Y.FromZero = g.shading
	var names []string
	for i, c := range g.curves {
		if i == 0 && g.shading {
			panel.Layers = append(panel.Layers, g.shaded(c))
		}
		panel.Layers = append(panel.Layers, g.layer(c, i))
		if c.Label != "" {
			names = append(names, c.Label)
		}
	}
	if g.style != "line" {
		panel.X.Range = g.x.Padded(0.03)
	}
	if half := 0.6 * g.curves[0].spacing(); g.style == "bars" && !g.x.Log {
		panel.X.Range = g.x.Union(chart.Span(g.x.Min-half, g.x.Max+half))
	}
	panel.Description = loc.T("plot.alt", cmp.Or(strings.Join(names, loc.Separator()), g.y.Label, "y"), cmp.Or(g.x.Label, "x"))
	return []chart.Panel{panel}
}

func (g *graph) layer(c curve, i int) chart.Layer {
	switch {
	case g.style == "bars":
		return chart.Bars{Style: c.Style, Points: c.drawn, Slot: i, Slots: len(g.curves)}
	case g.style == "points":
		return chart.Dots{Style: c.Style, Points: c.drawn}
	case c.f != nil:
		return chart.Curve{Style: c.Style, F: c.f}
	default:
		return chart.Line{Style: c.Style, Points: c.drawn, Marked: len(c.points) <= 25}
	}
}

func (g *graph) shaded(c curve) chart.Layer {
	band := chart.Band{Style: chart.Style{Role: c.Role, Key: c.Key}, High: c.f, Over: g.shade}
	switch {
	case g.style == "bars": // a stripe behind the bars that count
		half := c.spacing() / 2
		stripe := chart.Stripe{Style: band.Style, Over: chart.Span()}
		for _, p := range c.points {
			if g.shade.Min <= p.X && p.X <= g.shade.Max {
				stripe.Over = stripe.Over.Union(chart.Span(p.X-half, p.X+half))
			}
		}
		return stripe
	case c.f == nil:
		band.High, band.Over = c.interpolated(), chart.Range{Min: max(g.shade.Min, g.x.Min), Max: min(g.shade.Max, g.x.Max)}
	}
	return band
}
