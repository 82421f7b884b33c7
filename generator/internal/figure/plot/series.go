package plot

import (
	"cmp"
	"math"
	"slices"

	"urok/generator/internal/calc/syntax"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
)

// form is how a series is drawn.
type form string

const (
	asAuto   form = "" // a line, unless the series calls for another form
	asLine   form = "line"
	asPoints form = "points"
	asBars   form = "bars"
)

// series is heights over x: those of a function, or of rows. It is what curve, points, bars and y= draw.
type series struct {
	*layer
	node     syntax.Node
	form     form
	function *function            // nil for rows
	points   func() []chart.Point // by increasing x; nil for a function drawn as a curve
	drawn    []chart.Point        // those of them that can be told apart
	focus    []chart.Range        // of a curve
	errors   []chart.Range
	sideways bool // the errors are of x

	total       int // the points of all the classes
	slot, slots int // among the bars
	step        float64
	classStep   float64 // between the bars of all the classes; 0 without classes
}

func (r *reader) addSeries(l layer, s series) {
	s.layer, r.hasHeights = &l, true
	r.layers, r.series = append(r.layers, &l), append(r.series, &s)
}

func readCurve(c *call) {
	y := c.operand(c.args["f"], "a curve", false, "x")
	c.addGraph(layer{Style: c.style, nature: functionLayer}, y, asAuto)
}

// addGraph adds a function of x, or a height for each row of the column that x= names.
func (r *reader) addGraph(l layer, y operand, f form) {
	switch {
	case !y.ok || r.xColumn != nil && !r.xColumn.ok:
	case !y.isList:
		r.x.numeric, r.needsRange = cmp.Or(r.x.numeric, &y.node), true
		r.addSeries(l, series{node: y.node, form: f, function: newFunction(y)})
	case r.overRows(y):
		xs, ys := r.place(&r.x, *r.xColumn), r.place(&r.y, y)
		r.x.suggest(r.xColumn.column)
		const mostBars = 31
		switch {
		case f == asAuto && l.nature == shorthandLayer && !strictlyMonotone(xs) && (len(xs) > 1 || r.xColumn.texts == nil):
			f = asPoints
		case f == asAuto && l.nature == shorthandLayer && r.x.Names != nil && len(xs) <= mostBars:
			f = asBars
		case f == asAuto || f == asLine:
			f = asLine
			r.noteLoop(y.node, xs, ys)
		}
		r.addRows(l, series{node: y.node, form: f}, xs, ys)
	}
}

// overRows reports whether a list has a height for each row of x=, and fails if not.
func (r *reader) overRows(y operand) bool {
	if r.xColumn == nil {
		r.a.Fail(y.node.Offset, "name the column of their x, as in x=year, or draw path(x, y)",
			"%s is a list of heights, and they have no x", y.title())
		return false
	}
	return r.sameLength(r.xColumn, &y)
}

// noteLoop tells of rows that go back and forth in x. A line joins them by x, which is right only for shuffled points of a graph.
func (r *reader) noteLoop(n syntax.Node, xs, ys []float64) {
	if slices.IsSorted(xs) || slices.IsSortedFunc(xs, func(a, b float64) int { return cmp.Compare(b, a) }) {
		return
	}
	width, height := chart.Span(xs...), chart.Span(ys...)
	length := func(line []chart.Point) (sum float64) {
		for i := 1; i < len(line); i++ {
			sum += math.Hypot((line[i].X-line[i-1].X)/(width.Max-width.Min), (line[i].Y-line[i-1].Y)/(height.Max-height.Min))
		}
		return sum
	}
	inFile := chart.Zip(xs, ys)
	if inFile[0] == inFile[len(inFile)-1] || length(byX(slices.Clone(inFile))) > 0.75*length(inFile) {
		r.a.Note(n.Offset,
			"to join them in the file's order, draw layers=[path(x, y)] with your columns; or write style=points",
			"the rows go back and forth in x, and a line that joins them by x is a sawtooth")
	}
}

func byX(points []chart.Point) []chart.Point {
	slices.SortStableFunc(points, func(p, q chart.Point) int { return cmp.Compare(p.X, q.X) })
	return points
}

// strictlyMonotone reports whether xs has several numbers, which only rise or only fall.
func strictlyMonotone(xs []float64) bool {
	for i := 1; i < len(xs); i++ {
		if xs[i] == xs[i-1] || xs[i] > xs[i-1] != (xs[1] > xs[0]) {
			return false
		}
	}
	return len(xs) > 1
}

// addRows adds a series of points. It keeps only those that can be told apart, which the frames of a sweep share.
func (r *reader) addRows(l layer, s series, xs, ys []float64) {
	s.points = func() []chart.Point { return byX(chart.Zip(xs, ys)) }
	s.drawn = bind.Shared(r.a, len(r.layers), r.changesLayers(), func() []chart.Point {
		switch {
		case s.errors != nil || s.form == asBars:
			return s.points()
		case s.form == asPoints:
			return chart.Thin(chart.Zip(xs, ys), r.x.over(xs), r.y.over(ys))
		}
		return chart.Thin(s.points(), r.x.over(xs), r.y.over(ys))
	})
	for i := 1; i < len(s.drawn) && s.form == asBars; i++ {
		if s.drawn[i].X == s.drawn[i-1].X {
			r.a.Warn(s.node.Offset, "give each bar one row; to count rows draw histogram(…), and to part classes add by=",
				"several rows have the same x, so their bars hide one another")
			break
		}
	}
	r.addSeries(l, s)
}

// over is the axis as it would be for these numbers alone.
func (x *axis) over(numbers []float64) chart.Axis {
	alone := x.Axis
	if !x.hasEnds() {
		alone.Range = chart.Span(numbers...)
	}
	return alone
}

// arrangeSeries samples the functions that are drawn at separate points, and stands the bars side by side.
func (r *reader) arrangeSeries() {
	var bars []*series
	domain, step := r.x, math.Inf(1)
	for _, s := range r.series {
		if s.function != nil {
			s.sample(&domain)
		}
		if s.function != nil && s.points != nil {
			r.x.Integer = r.x.Integer || s.function.lattice.whole()
		}
		if s.form == asBars {
			bars = append(bars, s)
			step = min(step, s.spacing())
		}
		if s.function != nil && s.form == asPoints && r.x.hasEnds() {
			r.x.Range = r.x.Union(domain.Padded(0.03))
		}
	}
	if r.x.Names != nil {
		step = 1
	}
	for i, s := range bars {
		s.slot, s.slots, s.step = i, len(bars), step
		if s.function != nil && domain.hasEnds() && !r.x.Log {
			r.x.Range = r.x.Union(chart.Span(domain.Min-0.6*step, domain.Max+0.6*step))
		}
	}
	for _, s := range r.series {
		s.parts = []chart.Layer{s.chartLayer()}
	}
	r.asGiven = domain.domain()
	r.y.FromZero = bars != nil
}

func (s *series) spacing() float64 {
	if s.function != nil && s.function.lattice.step > 0 {
		return s.function.lattice.step
	}
	return cmp.Or(s.classStep, chart.Spacing(s.drawn))
}

func (s *series) chartLayer() chart.Layer {
	const mostMarked = 25
	switch {
	case s.form == asBars:
		return chart.Bars{Points: s.drawn, Errors: s.errors, Slot: s.slot, Slots: s.slots, Step: s.step}
	case s.errors != nil:
		return chart.Intervals{Points: s.drawn, Ranges: s.errors, Horizontal: s.sideways}
	case s.form == asPoints:
		return chart.Dots{Points: s.drawn, All: s.points, Total: s.total}
	case s.points == nil:
		return chart.Curve{F: s.function.at, Focus: s.focus}
	}
	marked := len(s.drawn) <= mostMarked && (s.nature == shorthandLayer || s.function != nil)
	return chart.Line{Points: s.drawn, All: s.points, Marked: marked}
}
