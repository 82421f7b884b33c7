package plot

import (
	"math"
	"slices"

	"urok/generator/internal/base/diag"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

const maxBins = 1000

func readHistogram(c *call) {
	values := c.operand(c.args["values"], "values", true)
	switch {
	case values.texts != nil:
		c.a.Fail(values.node.Offset, "draw categories with bars(x, y)", "%s is text, and a histogram needs numbers",
			values.title())
		return
	case values.ok && !values.isList:
		c.a.Fail(values.node.Offset, "", "a histogram needs a column or a list, and this is one number")
		return
	}
	density := c.has("density") && bind.Choice("true", "false")(c.a, c.args["density"], "density") == "true"
	by, ok := c.readBy(&values)
	if !ok {
		return
	}
	xs := c.place(&c.x, values)
	edges := c.binEdges(xs)
	if c.a.Failed() {
		return
	}
	c.x.suggest(values.column)
	c.x.dataRange, c.hasHeights = c.x.dataRange.Union(chart.Span(edges...)), true
	c.y.titleKey = "axis.count"
	if density {
		c.y.titleKey = "axis.density"
	}
	for _, group := range c.classes(by, len(xs)) {
		group.layer.parts = []chart.Layer{chart.NewHistogram(picked(xs, group.rows), edges, density)}
		c.layers = append(c.layers, &group.layer)
	}
}

// binEdges reads bins=, which is their number or their edges. On a logarithmic axis equal bins look equal.
func (c *call) binEdges(values []float64) []float64 {
	n, bins := c.args["bins"], 0
	if c.has("bins") && n.Kind != syntax.Number {
		if given := c.operand(n, "bins", false); given.isList {
			c.checkEdges(given, values)
			return given.numbers
		}
	}
	if c.has("bins") {
		bins = max(bind.Int(1, maxBins)(c.a, n, "bins"), 0)
	}
	if !c.x.Log || c.a.Failed() {
		return chart.BinEdges(values, bins)
	}
	logs := make([]float64, len(values))
	for i, x := range values {
		logs[i] = math.Log10(x)
	}
	edges := chart.BinEdges(logs, bins)
	for i, edge := range edges {
		edges[i] = math.Pow(10, edge)
	}
	edges[0], edges[len(edges)-1] = min(edges[0], slices.Min(values)), max(edges[len(edges)-1], slices.Max(values))
	return edges
}

func (c *call) checkEdges(given operand, values []float64) {
	switch n, edges := given.node, given.numbers; {
	case !given.ok:
	case len(edges) < 2 || len(edges) > maxBins+1 || !strictlyMonotone(edges) || edges[0] > edges[1]:
		c.a.Fail(n.Offset, "write their number, as in bins=20, or their edges, as in bins=[0,10,20]",
			"the edges of bins must be from 2 to %d numbers that rise", maxBins+1)
	default:
		c.place(&c.x, given)
		beyond := slices.DeleteFunc(slices.Clone(values), func(x float64) bool {
			return edges[0] <= x && x <= edges[len(edges)-1]
		})
		if len(beyond) > 0 {
			c.a.Warn(n.Offset, "add an edge beyond them", "the bins leave out %s of %d", diag.Plural(len(beyond), "value"),
				len(values))
		}
	}
}
