package plot

import (
	"cmp"
	"math"

	"urok/generator/internal/figure/chart"
)

// readBand reads band(low, high), whose edges are functions of x, or heights for the rows of x=.
func readBand(c *call) {
	over := chart.Range{Min: -math.MaxFloat64, Max: math.MaxFloat64}
	var functions []*function
	var edges [2]func(float64) float64
	var rows [2][]chart.Point
	for i, name := range []string{"low", "high"} {
		switch y := c.operand(c.args[name], name, false, "x"); {
		case !y.ok || y.isList && !c.overRows(y):
			return
		case y.isList:
			rows[i] = byX(chart.Zip(c.place(&c.x, *c.xColumn), c.place(&c.y, y)))
			edges[i], over = interpolated(rows[i]), chart.Range{Min: rows[i][0].X, Max: rows[i][len(rows[i])-1].X}
			c.x.suggest(c.xColumn.column)
		default:
			f := newFunction(y)
			edges[i], functions = f.at, append(functions, f)
			c.needsRange = true
			if y.varies {
				c.x.numeric = cmp.Or(c.x.numeric, &y.node)
			}
		}
	}
	c.hasHeights = true
	corners := append(xsOf(rows[0]), xsOf(rows[1])...)
	c.add(layer{Style: c.style, nature: margin, draw: func(style chart.Style) []chart.Layer {
		band := chart.Band{Style: style, Low: edges[0], High: edges[1], Over: over, Corners: corners}
		for _, f := range functions {
			band.Focus = append(band.Focus, f.focus(c.x.domain())...)
		}
		return []chart.Layer{band}
	}})
}

func xsOf(points []chart.Point) []float64 {
	xs := make([]float64, len(points))
	for i, p := range points {
		xs[i] = p.X
	}
	return xs
}
