package plot

import (
	"cmp"
	"slices"

	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/chart"
)

// readPairs reads points(x, y) or bars(x, y). If x is the axis itself, y is a function to draw in that form.
func readPairs(c *call) {
	f := form(c.node.Text)
	if n := c.args["x"]; n.Text == "x" && n.Kind != syntax.Call && c.xColumn == nil && !c.hasColumn("x") {
		for _, name := range []string{"by", "error"} {
			if c.has(name) {
				c.a.Fail(c.args[name].Offset, "", "%s is for data, and this is a function of x", name)
			}
		}
		c.addGraph(layer{Style: c.style, nature: functionLayer}, c.operand(c.args["y"], "y", false, "x"), f)
		return
	}
	x := c.operand(c.args["x"], "x", true)
	y := c.operand(c.args["y"], "y", f == asPoints && x.texts == nil)
	parts, spread := []*operand{&x, &y}, operand{}
	if c.has("error") {
		spread, parts = c.operand(c.args["error"], "error", false), append(parts, &spread)
		if i := slices.IndexFunc(spread.numbers, func(e float64) bool { return e < 0 }); i >= 0 {
			c.a.Fail(spread.node.Offset, "give the distance from a point to each end of its bar",
				"error holds %s, and cannot be negative", syntax.FormatNumber(spread.numbers[i]))
		}
	}
	by, ok := c.readBy(parts...)
	if !ok {
		return
	}
	xs, ys, sideways := c.place(&c.x, x), c.place(&c.y, y), y.texts != nil
	c.x.suggest(x.column)
	c.y.suggest(y.column)

	classes, step := c.classes(by, len(xs)), 0.0
	if f == asBars && len(classes) > 1 { // the bars of one class may stand between those of another
		step = chart.Spacing(byX(chart.Zip(xs, ys)))
	}
	for i, group := range classes {
		if c.has("error") { // errors go with their points, which go by x
			slices.SortStableFunc(group.rows, func(a, b int) int { return cmp.Compare(xs[a], xs[b]) })
		}
		s := series{node: c.node, form: f, total: len(xs), sideways: sideways, classStep: step}
		groupXs, groupYs := picked(xs, group.rows), picked(ys, group.rows)
		along, across := groupYs, groupXs
		if sideways {
			along, across = groupXs, groupYs
		}
		for j, row := range group.rows {
			if c.has("error") {
				s.errors = append(s.errors, chart.Range{Min: along[j] - spread.numbers[row], Max: along[j] + spread.numbers[row]})
			}
			if f == asPoints && (sideways || c.x.Names != nil) { // classes stand side by side within a category
				across[j] += (float64(i) - float64(len(classes)-1)/2) * min(0.2, 0.7/float64(len(classes)))
			}
		}
		c.addRows(group.layer, s, groupXs, groupYs)
	}
}

func picked(xs []float64, rows []int) []float64 {
	some := make([]float64, len(rows))
	for i, row := range rows {
		some[i] = xs[row]
	}
	return some
}
