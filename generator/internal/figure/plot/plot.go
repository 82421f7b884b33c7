// Package plot is the plot directive: the language of layers, and the area under a curve.
//
// Reading a plot turns each call in layers=[…], and each item of the shorthand y=, into [layer]s. They get their
// colours, and functions their ranges, only when all have been read, since those depend on the other layers.
package plot

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"urok/generator/estimator"
	"urok/generator/internal/base/locale"
	"urok/generator/internal/figure/bind"
	"urok/generator/internal/figure/chart"
	"urok/generator/internal/figure/result"
)

// Plot is a plot directive, at one frame of its sweep.
type Plot struct {
	x, y    axis
	log     string
	measure string   // "" unless the author says
	axes    []string // the words of axes=
	layers  []*layer
	typeset chart.Typeset
	area    *estimator.Maybe[float64] // nil without shade=
}

// Parameters implements [bind.Declarer].
func (p *Plot) Parameters() []bind.Parameter {
	return []bind.Parameter{
		bind.Required("y", `["x^2"]`, "expressions in x, or with data= columns; short for a layer each", nil),
		bind.Required("x", "[-4,4]", "the ends of the axis, or with data= a column", nil),
		bind.Optional("layers", "[…]", "what to draw, with or without y: "+bind.Listed(kindNames(), "and"), nil),
		bind.Optional("data", "FILE.csv", "a data file, or the id of a figure", nil),
		bind.Optional("shade", "[-1,1]", "where to shade and measure the area under the first curve", nil),
		bind.Optional("measure", "sum", "sum or integral: what the shaded area is, where the plot does not say",
			bind.Into(&p.measure, bind.Choice(bySum, byIntegral))),
		bind.Words("labels", `["…"]`, "a name for each curve of y"),
		bind.Optional("keys", "[prior,post]", "a linked term for each curve of y; post, lik, prior and ev have fixed colours",
			nil),
		bind.Words("xlabel", `"…"`, "the name of the horizontal axis"),
		bind.Words("ylabel", `"…"`, "the name of the vertical axis"),
		bind.Optional("ylim", "[0,1]", "the ends of the vertical axis", nil),
		bind.Optional("log", "y", "which axes are logarithmic: x, y or xy", bind.Into(&p.log, bind.Choice("x", "y", "xy"))),
		bind.Optional("axes", "equal",
			"equal, for one scale on both axes; none, to leave out the axes and the grid; or both in a list",
			bind.Into(&p.axes, bind.List(bind.Choice("equal", "none", "auto")))),
		bind.Optional("style", "line", "line, points or bars, for y; by default what suits the function or the data", nil),
	}
}

// reader reads one plot.
type reader struct {
	*Plot
	a          *bind.Arguments
	xColumn    *operand // what x= names, if it is not the ends of the axis
	series     []*series
	bands      []band
	repetition *repetition // of the layer that is being read

	asGiven    chart.Range // of x, before bars and points widened it
	needsRange bool        // a layer is a function of x
	planar     bool        // a layer is a function of x and y
	hasHeights bool        // a layer has data or a curve, which give the vertical axis a range
}

// Check implements [bind.Checker].
func (p *Plot) Check(a *bind.Arguments) {
	r := &reader{Plot: p, a: a}
	p.typeset = chart.Typeset{}
	r.readAxes()
	faults := a.Errors()
	if a.Has("y") || !a.Has("layers") {
		r.readShorthand()
	} else {
		a.Exclude("layers= alone: it is for the curves of y=", "style", "labels", "keys")
	}
	if a.Has("layers") {
		r.readLayers()
	}
	if a.Errors() == faults { // or else a name may be unused only because its expression is wrong
		a.Scope.RejectUnused("an expression")
	}
	if !a.Frame.Sweeps(r.changesLayers()...) { // a swept mark may pass through the picture
		r.warnOfLostMarks(&r.x)
		r.warnOfLostMarks(&r.y)
	}
	r.readTitles()
	var shade chart.Range
	if a.Has("shade") {
		shade = readEnds(a, a.Node("shade"), "shade", endOfShade)
	} else {
		a.Exclude("a plot without shade=", "measure")
	}
	if a.Failed() || !r.settleAxes() {
		return
	}
	var shaded *series
	if a.Has("shade") {
		shaded = r.shaded()
	}
	r.arrangeSeries()
	for _, b := range r.bands {
		b.focus(r.x.domain())
	}
	r.chooseRoles()
	if shaded != nil {
		r.shade(shaded, shade)
	}
}

// changesLayers lists the arguments in which a sweep gives each frame other layers.
func (r *reader) changesLayers() []string {
	return append([]string{"x", "y", "layers"}, r.a.Scope.Own...)
}

// Result is the plot's figure and its area.
func (p *Plot) Result(loc *locale.Locale) result.Result {
	for _, l := range p.layers {
		if l.class != nil {
			l.Label = p.joined(l.Label, " = ", loc.Exact(*l.class))
		}
	}
	r := result.Result{Draw: func() []chart.Panel { return []chart.Panel{p.panel(loc)} }}
	if p.area != nil {
		r.Values = []result.Value{result.Maybe("area", *p.area)}
	}
	return r
}

func (p *Plot) panel(loc *locale.Locale) chart.Panel {
	bare := slices.Contains(p.axes, "none")
	panel := chart.Panel{X: p.x.chartAxis(loc, bare), Y: p.y.chartAxis(loc, bare), Bare: bare, Typeset: p.typeset}
	if slices.Contains(p.axes, "equal") {
		panel.Aspect = chart.SameScaleAndRanges
	}
	var names []string
	var style chart.Style
	count := 0
	for _, l := range p.layers {
		if !l.repeats {
			style, count = l.Style, count+1
			style.Name = cmp.Or(l.Label, l.text, "y"+strconv.Itoa(count))
		}
		if l.shade != nil {
			shade := chart.Style{Role: style.Role, Key: style.Key, Name: "shade"}
			panel.Layers = append(panel.Layers, chart.WithStyle(l.shade, shade))
		}
		for _, part := range l.parts {
			panel.Layers = append(panel.Layers, chart.WithStyle(part, style))
		}
		if name := p.plain(cmp.Or(l.Label, l.text)); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	panel.Description = loc.T("plot.alt", cmp.Or(strings.Join(names, loc.Separator()), p.plain(panel.Y.Label), "y"),
		cmp.Or(p.plain(panel.X.Label), "x"))
	return panel
}
