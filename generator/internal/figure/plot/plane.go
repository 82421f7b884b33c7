package plot

import (
	"cmp"
	"math"
	"regexp"

	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/chart"
)

const maxLevels = 30

// planeFunction reads an expression in x and y. It is nil after an error. Its cost is in operations.
func (c *call) planeFunction(name, what string) (f func(x, y float64) float64, cost int) {
	o := c.operand(c.args[name], what, false, "x", "y")
	if o.ok && !o.varies {
		c.a.Fail(o.node.Offset, "the horizontal axis is x, and the vertical one y", "%s must depend on x or y", what)
	}
	if !o.ok || !o.varies {
		return nil, 0
	}
	c.planar, c.needsRange = true, true
	c.x.numeric, c.y.numeric = cmp.Or(c.x.numeric, &o.node), cmp.Or(c.y.numeric, &o.node)
	return func(x, y float64) float64 { return o.bound.At(x, y) }, o.bound.Cost
}

// readContour reads contour(f). Its levels are a list, or one level, but a whole number above 1 is how many to choose.
func readContour(c *call) {
	f, cost := c.planeFunction("f", "a contour's function")
	contours := &chart.Contours{F: f, Cost: cost}
	if c.has("levels") {
		levels := c.operand(c.args["levels"], "levels", false)
		contours.Levels = levels.numbers
		if n := levels.node; n.Kind == syntax.Number && n.Number > 1 && n.Number == math.Trunc(n.Number) {
			contours.Levels, contours.Count = nil, int(min(n.Number, maxLevels+1))
		}
		if max(len(contours.Levels), contours.Count) > maxLevels {
			c.a.Fail(levels.node.Offset, "for one level, write it in brackets: levels=[100]", "a contour has at most %d levels",
				maxLevels)
		}
	}
	c.add(functionLayer, contours)
}

// An equation has an area only if a side of it goes in steps.
var (
	equation     = regexp.MustCompile(`^[^<>=!]*==[^<>=!]*$`)
	stepFunction = regexp.MustCompile(`floor|ceil|round|sign|sgn|min|max|abs`)
)

func readRegion(c *call) {
	f, cost := c.planeFunction("condition", "a region's condition")
	if f == nil {
		return
	}
	// a condition is 0 or 1 anywhere, and a sum of some is whole
	for _, at := range []float64{0.3183, -0.5772, 2.718, 141.42} {
		if v := f(at, at*at/3); v != math.Trunc(v) && !math.IsNaN(v) {
			c.a.Fail(c.args["condition"].Offset, `compare it with something, as in "x^2 + y^2 <= 1"`,
				"a region needs a condition, and this is a number")
		}
	}
	if n := c.args["condition"]; equation.MatchString(n.Text) && !stepFunction.MatchString(n.Text) {
		c.a.Warn(n.Offset, `draw its line as contour("left - right", levels=[0])`,
			"an equation holds only on a line, so its region has nothing to fill")
	}
	c.add(functionLayer, &chart.Region{Holds: func(x, y float64) bool { return f(x, y) > 0 }, Cost: cost})
}
