package directive

import (
	"cmp"
	"math"
	"slices"

	"urok/generator/internal/chart"
	"urok/generator/internal/diag"
	"urok/generator/internal/directive/syntax"
	"urok/generator/internal/expression"
)

// readFunctions reads y=["…"] x=[from,to], and the parameters that the expressions use.
func (g *graph) readFunctions(a *arguments) {
	a.exclude("a plot of expressions", "encoding")
	g.x.Range, g.style = a.ends("x", g.x.Log, false), cmp.Or(g.style, "line")
	used := map[string]bool{}
	sources := a.series("y")
	compiled := len(sources) > 0
	for i, source := range sources {
		c := curve{Style: chart.Style{Role: chart.Series(i)}, f: a.function(source, used)}
		if len(sources) > 1 {
			c.Label = source.Text
		}
		if compiled = compiled && c.f != nil; c.f != nil && g.style != "line" {
			c.points = tabulate(c.f, g.discrete())
			c.drawn = c.points
		}
		g.curves = append(g.curves, c)
	}
	if compiled {
		a.rejectUnused(used)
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
func (a *arguments) function(source syntax.Node, used map[string]bool) func(float64) float64 {
	text, start := a.textAt(source, "an expression"), cmp.Or(source.Start, source.Offset)
	if source.Kind == syntax.Invalid || a.blamed[source.Offset] {
		return nil
	}
	expr, err := expression.Compile(text, func(name string) bool { return name == "x" || slices.Contains(a.extra, name) })
	if err != nil {
		if _, reserved := a.spec.parameter(syntax.Fold(err.Unknown)); reserved {
			err.Fix = "that is an argument of plot: give the parameter another name"
		} else if err.Unknown != "" {
			err.Fix = cmp.Or(diag.DidYouMean(err.Unknown, a.extra), "the variable is x; give a parameter its value as an argument: "+syntax.Shorten(err.Unknown)+"=1")
		}
		a.fail(start+err.Offset, err.Fix, "%s", err.Message)
		return nil
	}
	variables := expr.Variables()
	numbers, slot := make([]float64, len(variables)), -1
	for i, variable := range variables {
		if used[variable.Name] = true; variable.Name == "x" {
			slot = i
		} else {
			numbers[i] = a.number(variable.Name, anyNumber)
		}
	}
	return func(x float64) float64 {
		numbers := slices.Clone(numbers) // a page and a file may be drawn at once
		if slot >= 0 {
			numbers[slot] = x
		}
		return expr.Eval(numbers)
	}
}

// rejectUnused reports the parameters that no expression reads, which are mostly mistyped arguments.
func (a *arguments) rejectUnused(used map[string]bool) {
	for _, name := range a.extra {
		if !used[name] {
			fix := cmp.Or(diag.DidYouMean(name, a.spec.parameterNames()), "use it in y, or remove it")
			a.fail(a.given[name].Offset, fix, "%s is not an argument of plot, and no expression uses it", syntax.Quote(name))
		}
	}
}

// readColumns reads data=FILE x=COLUMN y=[COLUMN,…].
func (g *graph) readColumns(a *arguments) {
	a.rejectUnused(nil)
	read := func(n syntax.Node, what string, log bool) (string, []float64) {
		name, numbers := a.column(a.findColumn(n, what))
		if i := slices.IndexFunc(numbers, func(x float64) bool { return x <= 0 }); log && i >= 0 {
			a.fail(n.Offset, "", "the column %s holds %s, which a logarithmic axis cannot show", syntax.Quote(name), syntax.FormatNumber(numbers[i]))
		}
		return name, numbers
	}
	var xs []float64
	g.x.Label, xs = read(a.get("x"), "x", g.x.Log)
	g.x.Range = chart.Span(xs...)
	g.x.Integer = !slices.ContainsFunc(xs, func(x float64) bool { return x != math.Trunc(x) })
	if g.style == "" {
		if g.style = "points"; inOrder(xs) {
			g.style = "line"
		}
	}
	columns := a.series("y")
	for i, column := range columns {
		c := curve{Style: chart.Style{Role: chart.Series(i)}}
		name, ys := read(column, "y", g.y.Log)
		if len(columns) == 1 {
			g.y.Label = name
		} else {
			c.Label = name
		}
		if xs != nil && ys != nil {
			known, pair := a.dataFile().curves, [2]string{g.x.Label, name}
			if known[pair] == nil {
				known[pair] = g.columnCurve(xs, ys)
			}
			c.points, c.drawn = known[pair].points, known[pair].drawn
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
