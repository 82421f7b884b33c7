package directive

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/chart"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive/syntax"
)

var plotSpec = &spec{
	name:    "plot",
	summary: "your own curves, or the columns of a CSV file",
	example: `<<plot y=["normal(x,0,s)"] x=[-4,4] s=1 shade=[-1,1]>>`,
	parameters: []parameter{
		{name: "y", example: `["x^2"]`, doc: "expressions in x, or with data= columns"},
		{name: "x", example: "[-4,4]", doc: "the ends of the axis, or with data= a column"},
		{name: "data", example: "FILE.csv", optional: true, doc: "a CSV file to draw"},
		encodingParameter,
		{name: "shade", example: "[-1,1]", optional: true, doc: "where to shade and measure the area under the first curve"},
		{name: "labels", example: `["…"]`, optional: true, translated: true, doc: "a name for each curve"},
		{name: "keys", example: "[prior,post]", optional: true, doc: "a linked term for each curve; post, lik, prior and ev have fixed colours"},
		{name: "xlabel", example: `"…"`, optional: true, translated: true, doc: "the name of the horizontal axis"},
		{name: "ylabel", example: `"…"`, optional: true, translated: true, doc: "the name of the vertical axis"},
		{name: "ylim", example: "[0,1]", optional: true, doc: "the ends of the vertical axis"},
		{name: "log", example: "y", optional: true, doc: "which axes are logarithmic: x, y or xy"},
		{name: "style", example: "line", optional: true, doc: "line, points or bars; line by default, but points for data whose x is not in order"},
	},
	openEnded:  true,
	values:     []string{"area"},
	valuesNeed: "shade",
	compute:    computePlot,
}

// graph is what a plot directive draws.
type graph struct {
	x, y    chart.Axis // y has no range unless the author gave one
	style   string
	curves  []curve
	shade   chart.Range
	shading bool
}

// curve is a function or a column. A function has points only if it is drawn as points or bars.
type curve struct {
	chart.Style
	f      func(float64) float64
	points []chart.Point // by increasing x
	drawn  []chart.Point // those of them that can be told apart
}

func computePlot(a *arguments) result {
	g := &graph{x: chart.Axis{Label: "x"}, y: chart.Axis{Range: chart.Span()}}
	if a.has("log") {
		log := a.choice("log", "x", "y", "xy")
		g.x.Log, g.y.Log = strings.Contains(log, "x"), strings.Contains(log, "y")
	}
	if a.has("style") {
		g.style = a.choice("style", "line", "points", "bars")
	}
	if a.has("ylim") {
		g.y.Range = a.ends("ylim", g.y.Log, false)
	}
	if a.has("data") {
		g.readColumns(a)
	} else {
		g.readFunctions(a)
	}
	g.readNames(a)
	if g.shading = a.has("shade"); g.shading {
		g.shade = a.ends("shade", false, true)
	}
	if a.failed() {
		return result{}
	}
	r := result{draw: func() []chart.Panel { return g.draw(a.loc) }, curves: g.tabulated, fixedCurves: a.has("data") && a.swept != "x" && a.swept != "y"}
	if g.shading {
		r.values = []value{maybe("area", g.area())}
	}
	return r
}

// ends reads [from,to].
func (a *arguments) ends(name string, log, mayMeet bool) chart.Range {
	xs, n := a.numbers(name, anyNumber), a.get(name)
	switch {
	case xs == nil:
	case len(xs) != 2:
		fix := ""
		if len(xs) > 2 {
			fix = "write decimals with a point: a comma separates numbers"
		}
		a.fail(n.Offset, fix, "%s must be two numbers, [from,to], not %s", name, shown(n))
	case xs[0] > xs[1] || xs[0] == xs[1] && !mayMeet:
		a.fail(n.Offset, "", "%s must go from a lesser number to a greater, not %s", name, shown(n))
	case log && xs[0] <= 0:
		a.fail(n.Offset, "", "on a logarithmic axis, %s must start above 0, not at %s", name, syntax.FormatNumber(xs[0]))
	default:
		return chart.Range{Min: xs[0], Max: xs[1]}
	}
	return chart.Range{Min: 1, Max: 2}
}

func (g *graph) readNames(a *arguments) {
	each := func(name string, read func(c *curve, n syntax.Node)) {
		if !a.has(name) {
			return
		}
		items := a.series(name)
		if len(items) != len(g.curves) && len(items) > 0 && len(g.curves) > 0 {
			a.fail(a.get(name).Offset, "", "the lists are of unequal length: y has %s and %s has %d", diag.Plural(len(g.curves), "curve"), name, len(items))
		}
		for i, item := range items[:min(len(items), len(g.curves))] {
			read(&g.curves[i], item)
		}
	}
	each("labels", func(c *curve, n syntax.Node) { c.Label = a.textAt(n, "a label") })
	each("keys", func(c *curve, n syntax.Node) {
		if n.Kind == syntax.String && n.Text == "" {
			return
		}
		c.Key = a.idAt(n, "a key")
		if role := chart.Role(syntax.Fold(c.Key)); slices.Contains([]chart.Role{chart.Posterior, chart.Likelihood, chart.Prior, chart.Evidence}, role) {
			c.Role, c.Key = role, string(role)
		}
	})
	if a.has("xlabel") {
		g.x.Label = a.text("xlabel")
	}
	if a.has("ylabel") {
		g.y.Label = a.text("ylabel")
	}
}

// tabulated gives the curves as numbers, for the CSV file.
func (g *graph) tabulated() (lines []chart.Line) {
	for i, c := range g.curves {
		line := chart.Line{Style: c.Style, Points: c.points}
		if line.Label == "" {
			line.Label = "y" + strconv.Itoa(i+1)
		}
		if c.points == nil {
			line.Points = tabulate(c.f, evenly(g.x, 100))
		}
		lines = append(lines, line)
	}
	return lines
}

func tabulate(f func(float64) float64, xs []float64) []chart.Point {
	ps := make([]chart.Point, len(xs))
	for i, x := range xs {
		ps[i] = chart.Point{X: x, Y: f(x)}
	}
	return ps
}

// evenly cuts an axis into equal steps, at numbers short enough to be the same on every processor.
func evenly(axis chart.Axis, steps int) []float64 {
	xs := make([]float64, steps+1)
	for i := range xs {
		share := float64(i) / float64(steps)
		x := axis.At(share)
		if axis.Log {
			x = math.Exp(chart.Range{Min: math.Log(axis.Min), Max: math.Log(axis.Max)}.At(share))
		} else if math.Abs(x) < 1e-13*(axis.Max/2-axis.Min/2) {
			x = 0
		}
		xs[i] = shortened(x)
	}
	return xs
}
