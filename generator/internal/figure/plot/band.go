package plot

import (
	"cmp"
	"math"

	"urok/generator/internal/figure/chart"
)

// band is a layer whose edges may be functions.
type band struct {
	*chart.Band
	functions []*function
}

// readBand reads band(low, high), whose edges are functions of x, or heights for the rows of x=.
func readBand(c *call) {
	b := band{Band: &chart.Band{Over: chart.Range{Min: -math.MaxFloat64, Max: math.MaxFloat64}}}
	var edges [2]func(float64) float64
	for i, name := range []string{"low", "high"} {
		switch y := c.operand(c.args[name], name, false, "x"); {
		case !y.ok || y.isList && !c.overRows(y):
			return
		case y.isList:
			rows := byX(chart.Zip(c.place(&c.x, *c.xColumn), c.place(&c.y, y)))
			edges[i], b.Corners = interpolated(rows), append(b.Corners, xsOf(rows)...)
			b.Over = chart.Span(b.Corners...)
			c.x.suggest(c.xColumn.column)
		default:
			f := newFunction(y)
			edges[i], b.functions = f.at, append(b.functions, f)
			c.needsRange = true
			if y.varies {
				c.x.numeric = cmp.Or(c.x.numeric, &y.node)
			}
		}
	}
	b.Low, b.High = edges[0], edges[1]
	c.bands, c.hasHeights = append(c.bands, b), true
	c.add(bandLayer, b.Band)
}

// focus finds the narrow detail of the edges, once the range of x is known.
func (b band) focus(domain chart.Range) {
	for _, f := range b.functions {
		b.Focus = append(b.Focus, f.focus(domain)...)
	}
}

func xsOf(points []chart.Point) []float64 {
	xs := make([]float64, len(points))
	for i, p := range points {
		xs[i] = p.X
	}
	return xs
}
