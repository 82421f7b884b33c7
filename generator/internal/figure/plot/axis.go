package plot

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"urok/generator/internal/base/locale"
	"urok/generator/internal/calc/dataset"
	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// axis is what the arguments and the layers have said of one direction.
type axis struct {
	chart.Axis        // its range is zero unless the author gave the ends
	name       string // x or y
	dataRange  chart.Range
	fractional bool // some of the data are not whole
	places     map[string]int
	calendar   *dataset.Calendar // nil unless it has dates
	numeric    *syntax.Node      // the first layer that puts numbers here, which do not go with categories
	marks      []placedMark
	columns    []string // whose numbers it shows
	titled     bool     // by the author
	titleKey   string   // of the string that names what it measures, such as a count
}

func (x *axis) hasEnds() bool { return x.Range != chart.Range{} }

// hasNumbers is false of an axis of categories or dates.
func (x *axis) hasNumbers() bool { return x.Names == nil && x.calendar == nil }

// domain is where functions are evaluated.
func (x *axis) domain() chart.Range {
	if x.hasEnds() {
		return x.Range
	}
	return x.dataRange
}

// suggest offers the name of a column as the title.
func (x *axis) suggest(column string) {
	if column != "" && !slices.Contains(x.columns, column) {
		x.columns = append(x.columns, column)
	}
}

// chartAxis has the author's title. Without one, and unless it is bare, it has that of its titleKey, or of its only
// column, or the fallback.
func (x *axis) chartAxis(loc *locale.Locale, bare bool) chart.Axis {
	shown := x.Axis
	switch {
	case x.titled:
	case bare:
		shown.Label = ""
	case x.titleKey != "":
		shown.Label = loc.T(x.titleKey)
	case len(x.columns) == 1:
		shown.Label = x.columns[0]
	}
	return shown
}

// readEnds reads [from,to], each by a reader.
func readEnds(a *bind.Arguments, n syntax.Node, name string, end bind.Reader[float64]) chart.Range {
	switch xs := bind.Numbers(end)(a, n, name); {
	case xs == nil:
	case len(xs) != 2:
		fix := ""
		if len(xs) > 2 {
			fix = "write decimals with a point: a comma separates numbers"
		}
		a.Fail(n.Offset, fix, "%s must be two numbers, [from,to], not %s", name, n.Brief())
	case xs[0] > xs[1] || xs[0] == xs[1] && (name != "shade" || !finite(xs[0])): // a shade may hold one bar
		a.Fail(n.Offset, "", "%s must go from a lesser number to a greater, not %s", name, n.Brief())
	default:
		return chart.Range{Min: xs[0], Max: xs[1]}
	}
	return chart.Range{Min: 1, Max: 2}
}

// setEnds reads the ends of an axis.
func (x *axis) setEnds(a *bind.Arguments, n syntax.Node, name string) {
	x.Range = readEnds(a, n, name, bind.Number)
	if x.Log && x.Min <= 0 {
		a.Fail(n.Offset, "", "on a logarithmic axis, %s must start above 0, not at %s", name, syntax.FormatNumber(x.Min))
		x.Range = chart.Range{Min: 1, Max: 2}
	}
}

func (r *reader) readAxes() {
	r.x = axis{name: "x", dataRange: chart.Span(), Axis: chart.Axis{Log: strings.Contains(r.log, "x")}}
	r.y = axis{name: "y", dataRange: chart.Span(), Axis: chart.Axis{Log: strings.Contains(r.log, "y")}}
	if slices.Contains(r.axes, "equal") && r.x.Log != r.y.Log {
		r.a.Exclude("one logarithmic axis", "axes")
	}
	if r.a.Has("ylim") {
		r.y.setEnds(r.a, r.a.Node("ylim"), "ylim")
	}
	if !r.a.Has("x") && (r.a.Has("layers") || r.a.Has("y") && !r.a.Has("data")) {
		return
	}
	switch n := r.a.Node("x"); {
	case n.Kind == syntax.List && !r.hasCategories(n), n.Kind != syntax.List && !r.a.Has("data") && !isName(n):
		r.x.setEnds(r.a, n, "x")
	default:
		column := r.columnOrOperand(n, "x", true)
		r.xColumn = &column
		if column.ok && !column.isList {
			r.a.Fail(n.Offset, "", "x must be two numbers, [from,to], or a column, not %s", n.Brief())
		}
		if column.texts != nil {
			r.placeDates(&r.x, column) // so that marks can name dates
		}
	}
}

// hasCategories tells x=["a","b"] from ends that are arithmetic, or mistyped.
func (r *reader) hasCategories(n syntax.Node) bool {
	if len(n.Items) != 2 {
		return r.isTextList(n)
	}
	return !slices.ContainsFunc(n.Items, func(item syntax.Argument) bool {
		return !isName(item.Value) || r.compiled(item.Value, nil) != nil
	})
}

func (r *reader) readTitles() {
	for _, x := range []*axis{&r.x, &r.y} {
		if name := x.name + "label"; r.a.Has(name) {
			x.Label, x.titled = r.label(r.a.Node(name), name), true
		}
	}
}

// place puts data on an axis, and returns their coordinates: the numbers themselves, or the places of dates or categories.
func (r *reader) place(x *axis, o operand) []float64 {
	const mostCategories = 10_000
	if o.texts == nil {
		if i := slices.IndexFunc(o.numbers, func(v float64) bool { return v <= 0 }); x.Log && i >= 0 {
			r.a.Fail(o.node.Offset, "", "%s holds %s, which a logarithmic axis cannot show", o.title(),
				syntax.FormatNumber(o.numbers[i]))
		}
		x.dataRange, x.numeric = x.dataRange.Union(chart.Span(o.numbers...)), cmp.Or(x.numeric, &o.node)
		x.fractional = x.fractional || slices.ContainsFunc(o.numbers, func(v float64) bool { return v != math.Trunc(v) })
		return o.numbers
	}
	if x.Log || x.hasEnds() {
		r.a.Fail(o.node.Offset, "remove log=, and the ends of that axis",
			"%s is text, so its axis has categories or dates, and neither ends nor logarithms", o.title())
	}
	if days := r.placeDates(x, o); days != nil {
		return days
	}
	if x.places == nil {
		x.places = map[string]int{}
	}
	places := make([]float64, len(o.texts))
	for i, text := range o.texts {
		place, known := x.places[text]
		if !known {
			place, x.places[text], x.Names = len(x.Names), len(x.Names), append(x.Names, text)
		}
		places[i] = float64(place)
	}
	if len(x.Names) > mostCategories {
		r.a.Fail(o.node.Offset, "", "the axis has %d categories, and the limit is %d", len(x.Names), mostCategories)
	}
	return places
}

// settleAxes decides what the layers have left open, and reports whether they can be drawn.
func (r *reader) settleAxes() bool {
	for _, x := range []*axis{&r.x, &r.y} {
		switch {
		case x.numeric == nil:
		case x.Names != nil:
			r.a.Fail(x.numeric.Offset, "draw it in a plot of its own",
				"this layer needs numbers on the %s axis, where another has categories", x.name)
		case x.calendar != nil:
			r.a.Fail(x.numeric.Offset, "add a column that counts the days, and draw over that",
				"this layer needs numbers on the %s axis, where another has dates", x.name)
		}
	}
	if r.x.calendar != nil && slices.Contains(r.axes, "equal") {
		r.a.Exclude("an axis of dates", "axes")
	}
	if r.xColumn != nil && r.xColumn.texts == nil {
		r.x.dataRange = r.x.dataRange.Union(chart.Span(r.xColumn.numbers...))
	}
	domain := r.x.domain()
	if r.x.Names == nil && (domain.Min > domain.Max || r.needsRange && domain.Min == domain.Max) {
		r.a.Fail(0, "add it, as in x=[-4,4]", "plot needs x: the ends of the axis, which no layer's data give")
	}
	r.x.Integer = !r.x.hasEnds() && !r.x.fractional
	if !r.x.titled && r.x.hasNumbers() && r.needsRange {
		r.x.Label = "x"
	}
	if r.x.calendar != nil && domain.Min == domain.Max {
		r.x.Range = chart.Range{Min: domain.Min - 1, Max: domain.Max + 1}
	} else if r.xColumn != nil && r.x.Names == nil && r.onlyLines() {
		r.x.Range = domain
	}
	if r.planar && !r.y.hasEnds() && !r.hasHeights {
		r.y.Range = domain.Union(r.y.dataRange)
		if r.y.Log && domain.Min <= 0 {
			r.a.Fail(0, "add it, as in ylim=[0.1,10]", "plot needs ylim: the ends of the logarithmic axis")
		}
	}
	if r.planar && !r.y.titled {
		r.y.Label = "y"
	}
	return !r.a.Failed()
}

// onlyLines reports whether the layers are lines through rows, which need no margin at their ends.
func (r *reader) onlyLines() bool {
	return len(r.series) == len(r.layers) && !slices.ContainsFunc(r.series, func(s *series) bool {
		return s.form != asLine
	})
}
