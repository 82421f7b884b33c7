package plot

import (
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/chart"
)

// addMark adds a layer whose label stands beside it, and not in the legend.
func (c *call) addMark(parts ...chart.Layer) {
	l := &layer{Style: c.style, nature: markLayer, text: c.style.Label, parts: parts}
	l.Label = ""
	c.layers = append(c.layers, l)
}

// coordinate reads a mark's place on an axis: a number, or a category or a date as an earlier layer has them.
func (c *call) coordinate(x *axis, name string) float64 {
	n := c.args[name]
	if x.calendar != nil && n.Kind != syntax.List {
		return c.placeDates(x, dated(n))[0]
	}
	if place, ok := x.places[n.Text]; ok && n.Kind != syntax.Number {
		return float64(place)
	}
	at, ok := c.number(n, name)
	if ok {
		c.include(x, n, at)
	}
	return at
}

// placedMark is a mark's place on one axis, where the author gave it as a number.
type placedMark struct {
	layer  string
	offset int
	at     float64
}

// include makes an axis show a mark, unless its ends are given or it has categories.
func (c *call) include(x *axis, n syntax.Node, at float64) {
	if x.Log && at <= 0 {
		c.a.Fail(n.Offset, "", "%s is %s, which a logarithmic axis cannot show", x.name, syntax.FormatNumber(at))
		return
	}
	x.dataRange, x.fractional = x.dataRange.Union(chart.Span(at)), true
	x.marks = append(x.marks, placedMark{c.node.Text, n.Offset, at})
}

// warnOfLostMarks runs when all the layers are read, since any of them may add categories.
func (r *reader) warnOfLostMarks(x *axis) {
	for _, m := range x.marks {
		fix := "widen the axis"
		if x.Names != nil {
			fix = "name a category in quotes: a number is a position, from 0"
		}
		if ends := x.Ends(); ends != (chart.Range{}) && (m.at < ends.Min || m.at > ends.Max) {
			r.a.Warn(m.offset, fix, "%s lies beyond the axis, at %s = %.4g", m.layer, x.name, m.at)
		}
	}
}

func (c *call) point(x, y string) chart.Point {
	return chart.Point{X: c.coordinate(&c.x, x), Y: c.coordinate(&c.y, y)}
}

// readPin reads point(x, y), and text(x, y, "…"), which has no marker.
func readPin(c *call) {
	c.addMark(chart.Pin{At: c.point("x", "y"), Text: c.style.Label, Bare: c.node.Text == "text"})
}

func readArrow(c *call) {
	c.addMark(chart.Arrow{From: c.point("x0", "y0"), To: c.point("x1", "y1"), Text: c.style.Label})
}

// readRules reads vline or hline at a number, or at each number of a list, of which the first has the label.
func readRules(c *call) {
	x := &c.x
	if c.has("y") {
		x = &c.y
	}
	n := c.args[x.name]
	var places []float64
	if _, isCategory := x.places[n.Text]; isCategory {
		places = []float64{c.coordinate(x, x.name)}
	} else if x.calendar != nil {
		places = c.placeDates(x, dated(n))
	} else {
		places = c.operand(n, x.name, false).numbers
	}
	if len(places) > maxLayers {
		c.a.Fail(n.Offset, "take one number, as in mean(…)", "%s has %d places, and the limit is %d", c.node.Text,
			len(places), maxLayers)
		return
	}
	var rules []chart.Layer
	text := c.style.Label
	for _, at := range places {
		c.include(x, n, at)
		rules, text = append(rules, chart.Rule{At: at, Horizontal: x.name == "y", Text: text}), ""
	}
	c.addMark(rules...)
}
