package catalogue

import (
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"urok/generator/internal/chart"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive/bind"
	"urok/generator/internal/directive/result"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/typed"
)

var plotSpec = &Spec{
	Name:       "plot",
	Summary:    "your own curves, or the columns of a CSV file",
	Example:    `<<plot y=["normal(x,0,s)"] x=[-4,4] s=1 shade=[-1,1]>>`,
	OpenEnded:  true,
	Values:     []string{"area"},
	ValuesNeed: "shade",
	New:        func() Directive { return &graph{x: chart.Axis{Label: "x"}, y: chart.Axis{Range: chart.Span()}} },
}

// graph is what a plot directive draws.
type graph struct {
	x, y       chart.Axis // y has no range unless the author gave one
	log, style string
	curves     []curve
	shade      chart.Range
	shading    bool
	fixed      bool // no sweep changes the curves
}

func (g *graph) Parameters() []bind.Parameter {
	return []bind.Parameter{
		{Name: "y", Example: `["x^2"]`, Doc: "expressions in x, or with data= columns"},
		{Name: "x", Example: "[-4,4]", Doc: "the ends of the axis, or with data= a column"},
		{Name: "data", Example: "FILE.csv", Optional: true, Doc: "a CSV file to draw"},
		bind.Encoding,
		{Name: "shade", Example: "[-1,1]", Optional: true, Doc: "where to shade and measure the area under the first curve", Read: bind.Into(&g.shade, ends(false, true))},
		{Name: "labels", Example: `["…"]`, Optional: true, Translated: true, Doc: "a name for each curve"},
		{Name: "keys", Example: "[prior,post]", Optional: true, Doc: "a linked term for each curve; post, lik, prior and ev have fixed colours"},
		{Name: "xlabel", Example: `"…"`, Optional: true, Translated: true, Doc: "the name of the horizontal axis"},
		{Name: "ylabel", Example: `"…"`, Optional: true, Translated: true, Doc: "the name of the vertical axis"},
		{Name: "ylim", Example: "[0,1]", Optional: true, Doc: "the ends of the vertical axis"},
		{Name: "log", Example: "y", Optional: true, Doc: "which axes are logarithmic: x, y or xy", Read: bind.Into(&g.log, bind.Choice("x", "y", "xy"))},
		{Name: "style", Example: "line", Optional: true, Doc: "line, points or bars; line by default, but points for data whose x is not in order", Read: bind.Into(&g.style, bind.Choice("line", "points", "bars"))},
	}
}

// curve is a function or a column. A function has points only if it is drawn as points or bars.
type curve struct {
	chart.Style
	f      func(float64) float64
	points []chart.Point // by increasing x
	drawn  []chart.Point // those of them that can be told apart
}

// Check reads the curves, which are expressions or columns, and what depends on them or on log=.
func (g *graph) Check(a *bind.Arguments) {
	g.x.Log, g.y.Log, g.shading = strings.Contains(g.log, "x"), strings.Contains(g.log, "y"), a.Has("shade")
	if a.Has("ylim") {
		g.y.Range = bind.Read(a, "ylim", ends(g.y.Log, false))
	}
	if a.Has("data") {
		g.readColumns(a)
	} else {
		g.readFunctions(a)
	}
	g.readNames(a)
}

func (g *graph) Compute(_ context.Context, env Env) (result.Result, error) {
	r := result.Result{Draw: func() []chart.Panel { return g.draw(env.Locale) }, Curves: g.tabulated, FixedCurves: g.fixed}
	if g.shading {
		r.Values = []result.Value{result.Maybe("area", g.area())}
	}
	return r, nil
}

// ends reads [from,to].
func ends(log, mayMeet bool) bind.Reader[chart.Range] {
	return func(a *bind.Arguments, n syntax.Node, name string) chart.Range {
		switch xs := bind.Numbers(bind.Number)(a, n, name); {
		case xs == nil:
		case len(xs) != 2:
			fix := ""
			if len(xs) > 2 {
				fix = "write decimals with a point: a comma separates numbers"
			}
			a.Fail(n.Offset, fix, "%s must be two numbers, [from,to], not %s", name, n.Brief())
		case xs[0] > xs[1] || xs[0] == xs[1] && !mayMeet:
			a.Fail(n.Offset, "", "%s must go from a lesser number to a greater, not %s", name, n.Brief())
		case log && xs[0] <= 0:
			a.Fail(n.Offset, "", "on a logarithmic axis, %s must start above 0, not at %s", name, syntax.FormatNumber(xs[0]))
		default:
			return chart.Range{Min: xs[0], Max: xs[1]}
		}
		return chart.Range{Min: 1, Max: 2}
	}
}

func (g *graph) readNames(a *bind.Arguments) {
	each := func(name string, read func(c *curve, n syntax.Node)) {
		if !a.Has(name) {
			return
		}
		items := bind.Read(a, name, bind.Series(bind.Raw))
		if len(items) != len(g.curves) && len(items) > 0 && len(g.curves) > 0 {
			a.Fail(a.Node(name).Offset, "", "the lists are of unequal length: y has %s and %s has %d", diag.Plural(len(g.curves), "curve"), name, len(items))
		}
		for i, item := range items[:min(len(items), len(g.curves))] {
			read(&g.curves[i], item)
		}
	}
	each("labels", func(c *curve, n syntax.Node) { c.Label = bind.Text(a, n, "a label") })
	each("keys", func(c *curve, n syntax.Node) {
		if n.Kind == syntax.String && n.Text == "" {
			return
		}
		c.Key = bind.ID(a, n, "a key")
		if role := chart.Role(typed.Keyword(c.Key)); slices.Contains([]chart.Role{chart.Posterior, chart.Likelihood, chart.Prior, chart.Evidence}, role) {
			c.Role, c.Key = role, string(role)
		}
	})
	if a.Has("xlabel") {
		g.x.Label = bind.Read(a, "xlabel", bind.Text)
	}
	if a.Has("ylabel") {
		g.y.Label = bind.Read(a, "ylabel", bind.Text)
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
		xs[i] = result.Shortened(x)
	}
	return xs
}
