package plot

import (
	"slices"

	"urok/generator/internal/figure/chart"
)

// readPath reads path(x, y): two lists in their own order or, with t=, two expressions in t.
func readPath(c *call) {
	const steps = 4000
	var t axis
	switch {
	case c.has("t"):
		t.setEnds(c.a, c.args["t"], "t")
	case slices.Contains(c.a.Scope.Own, "t"): // it is the author's own name, for a number or a list, unless it is two ends
		if in, ok := c.a.Scope.Lookup("t", c.node.Offset); ok && len(in.Numbers) == 2 {
			t.setEnds(c.a, c.a.Node("t"), "t")
		}
	case slices.ContainsFunc([]string{"x", "y"}, func(name string) bool {
		return c.compiled(c.args[name], nil) == nil && c.compiled(c.args[name], []string{"t"}) != nil
	}):
		c.a.Fail(c.node.Offset, "add them, as in t=[0, 2*pi]", "a path in t needs the ends of t")
		return
	}
	var free []string
	if t.hasEnds() {
		free = []string{"t"}
	}
	x, y := c.operand(c.args["x"], "x", false, free...), c.operand(c.args["y"], "y", false, free...)
	if !x.ok || !y.ok {
		return
	}
	switch {
	case (x.varies || y.varies) && !x.isList && !y.isList:
		path := chart.NewPath(func(t float64) float64 { return x.bound.At(t) },
			func(t float64) float64 { return y.bound.At(t) }, evenly(&t, steps))
		c.add(functionLayer, path)
		c.x.dataRange, c.x.fractional, c.x.numeric = c.x.dataRange.Union(path.Reach.X), true, &x.node
		if !slices.ContainsFunc(path.Points, func(p chart.Point) bool { return finite(p.X) && finite(p.Y) }) {
			c.a.Fail(c.node.Offset, "", "the path is undefined for every t")
		}
	case x.varies || y.varies || !x.isList && !y.isList:
		c.a.Fail(c.node.Offset, `write it as path("cos(t)", "sin(t)", t=[0, 2*pi])`,
			"a path needs two columns or lists, or two expressions in t")
		return
	case !c.sameLength(&x, &y):
		return
	default:
		c.add(functionLayer, chart.Line{Points: chart.Zip(c.place(&c.x, x), c.place(&c.y, y))})
		c.x.suggest(x.column)
		c.y.suggest(y.column)
	}
	c.hasHeights = true
}
