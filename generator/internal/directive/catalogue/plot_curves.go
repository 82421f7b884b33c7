package catalogue

import (
	"cmp"
	"math"
	"slices"

	"urok/generator/internal/chart"
	"urok/generator/internal/directive/bind"
	"urok/generator/internal/directive/syntax"
)

// readFunctions reads y=["…"] x=[from,to], and the parameters that the expressions use.
func (g *graph) readFunctions(a *bind.Arguments) {
	a.Exclude("a plot of expressions", "encoding")
	g.x.Range, g.style = bind.Read(a, "x", ends(g.x.Log, false)), cmp.Or(g.style, "line")
	sources := bind.Read(a, "y", bind.Series(bind.Raw))
	compiled := len(sources) > 0
	for i, source := range sources {
		c := curve{Style: chart.Style{Role: chart.Series(i)}, f: function(a, source)}
		if len(sources) > 1 {
			c.Label = bind.Code(a, source, "y").Text
		}
		if compiled = compiled && c.f != nil; c.f != nil && g.style != "line" {
			c.points = tabulate(c.f, g.discrete())
			c.drawn = c.points
		}
		g.curves = append(g.curves, c)
	}
	if compiled {
		a.RejectUnused("y")
	}
}

// discrete is where to evaluate a function for points or bars: at the whole numbers, which suits
// a probability mass, if the axis has a fair number of them.
func (g *graph) discrete() []float64 {
	first := math.Ceil(g.x.Min)
	n := math.Floor(g.x.Max) - first + 1
	if g.x.Integer = 4 <= n && n <= maxTrials+1 && !g.x.Log; !g.x.Integer {
		return evenly(g.x, 20)
	}
	xs := upTo(int(n))
	for i := range xs {
		xs[i] += first
	}
	return xs
}

// function compiles an expression in x. It returns nil after an error.
func function(a *bind.Arguments, source syntax.Node) func(float64) float64 {
	e := a.Expression(source, "x")
	if e == nil {
		return nil
	}
	f, fault := e.Function()
	if fault != nil {
		a.Add(fault)
		return nil
	}
	return func(x float64) float64 { return f.At(x) }
}

// readColumns reads data=FILE x=COLUMN y=[COLUMN,…].
func (g *graph) readColumns(a *bind.Arguments) {
	defer a.RejectUnused("y")
	read := func(n syntax.Node, what string, log bool) (string, []float64) {
		column := bind.NumberColumn(a, n, what)
		name, numbers := column.Name, column.Numbers
		if i := slices.IndexFunc(numbers, func(x float64) bool { return x <= 0 }); log && i >= 0 {
			a.Fail(n.Offset, "", "the column %s holds %s, which a logarithmic axis cannot show", syntax.Quote(name), syntax.FormatNumber(numbers[i]))
		}
		return name, numbers
	}
	swept, _ := a.Swept()
	g.fixed = swept != "x" && swept != "y"
	var xs []float64
	g.x.Label, xs = read(a.Node("x"), "x", g.x.Log)
	g.x.Range = chart.Span(xs...)
	g.x.Integer = !slices.ContainsFunc(xs, func(x float64) bool { return x != math.Trunc(x) })
	if g.style == "" {
		if g.style = "points"; inOrder(xs) {
			g.style = "line"
		}
	}
	columns := bind.Read(a, "y", bind.Series(bind.Raw))
	for i, column := range columns {
		c := curve{Style: chart.Style{Role: chart.Series(i)}}
		name, ys := read(column, "y", g.y.Log)
		if len(columns) == 1 {
			g.y.Label = name
		} else {
			c.Label = name
		}
		if xs != nil && ys != nil {
			known := bind.Shared(a, [2]string{g.x.Label, name}, nil, func() *curve { return g.columnCurve(xs, ys) })
			c.points, c.drawn = known.points, known.drawn
		}
		g.curves = append(g.curves, c)
	}
}

func (g *graph) columnCurve(xs, ys []float64) *curve {
	all, y := points(xs, ys), g.y
	slices.SortStableFunc(all, func(p, q chart.Point) int { return cmp.Compare(p.X, q.X) })
	if y.Min > y.Max {
		y.Range = chart.Span(ys...)
	}
	return &curve{points: all, drawn: chart.Thin(all, g.x, y)}
}

// inOrder reports whether xs has several numbers, which only rise or only fall.
func inOrder(xs []float64) bool {
	for i := 1; i < len(xs); i++ {
		if xs[i] == xs[i-1] || xs[i] > xs[i-1] != (xs[1] > xs[0]) {
			return false
		}
	}
	return len(xs) > 1
}
